// The points in sight as a figure for paper. One list of shapes is written as SVG, or painted as PNG.
import { el, svg } from "../dom.js";
import { counted, formatted } from "../wording.js";
import { inkOf } from "./colours.js";
import { sizedLayers } from "./dots.js";
import { LINE_HEIGHT, lettered, pageFont } from "./lettering.js";
import { NAME_PARTS } from "./names.js";
import { outlinePath } from "./pointing.js";

const PAPER = { ground: "#ffffff", ink: "#191e28", muted: "#626b7b", doubt: "#8a5a00", lasso: "#2a5bc0" };
const [CAPTION_MARGIN, HALO, BASELINE, PNG_DENSITY] = [12, 3.5, 0.35, 3];
const NOT_IN_XML = /[\p{Cs}\ufffe\uffff]/gu;

/** A dot is the round end of a short line, so that a topic's dots are one shape to an editor. */
function dotStroke({ colour, points, radius }, camera) {
  const isSeen = ({ x, y }) => x > -radius && y > -radius && x < camera.width + radius && y < camera.height + radius;
  const dots = points
    .map(camera.onScreen)
    .filter(isSeen)
    .map(({ x, y }) => `M${x.toFixed(1)} ${y.toFixed(1)}h.01`);
  return { path: dots.join(""), colour: `rgb(${colour})`, width: 2 * radius };
}

/** Return a text for each line. `x` is its middle, since the start and the end depend on the direction. */
function textLines({ lines, size, weight, setting, width }, left, top, colour) {
  const y = (i) => top + ((i + 0.5) * LINE_HEIGHT + BASELINE) * size;
  return lines.map((text, i) => ({
    text: text.replace(NOT_IN_XML, ""),
    x: left + width / 2,
    y: y(i),
    size,
    weight,
    colour,
    ...setting,
  }));
}

function unwrapped(text, size, weight, widest = Infinity) {
  return lettered(text, undefined, { size, weight, wrapAt: Infinity, widest });
}

function nameTexts({ topic, outer, hue, lettering, count, isPale, left, top, height }) {
  const beside = (part, x, colour) =>
    textLines(part, left + NAME_PARTS.padding + x, top + (height - part.height) / 2, colour);
  const marked = lettering.width + (topic.doubtful ? NAME_PARTS.mark : 0);
  return [
    beside(lettering, 0, isPale ? PAPER.muted : inkOf(hue)),
    topic.doubtful ? beside(unwrapped("?", lettering.size, 700), lettering.width + 3, PAPER.doubt) : [],
    outer ? [] : beside(unwrapped(formatted(count), NAME_PARTS.count, 400), marked + 3, PAPER.muted),
  ].flat();
}

function captionOf(map, { chosen }, names, widest) {
  const some = chosen.length < map.documents.length ? `, of which ${formatted(chosen.length)} are highlighted` : "";
  const notes = [
    `${counted(map.documents.length, "document")}${some}`,
    names.some(({ topic }) => topic.doubtful) && "? marks a doubtful name",
    "Similar documents lie close together",
  ];
  return [
    unwrapped(map.title, 13, 700, widest),
    ...notes.filter(Boolean).map((note) => unwrapped(note, 11, 400, widest)),
  ];
}

/** Return `{width, height, strokes, texts}`. The strokes end at `bottom`, where the caption starts. */
export function sceneOf(map, view, camera, { layers, names, titles, corners }) {
  const { width, height: bottom } = camera;
  const isWhole = (box) =>
    box.left >= -1 && box.top >= -1 && box.left + box.width <= width + 1 && box.top + box.height <= bottom + 1;
  const texts = [
    ...titles.filter(isWhole).flatMap(({ lettering, left, top }) => textLines(lettering, left, top, PAPER.muted)),
    ...names.filter(isWhole).flatMap(nameTexts),
  ];
  let top = bottom + CAPTION_MARGIN;
  for (const [i, line] of captionOf(map, view, names, width - 2 * CAPTION_MARGIN).entries()) {
    texts.push(...textLines(line, CAPTION_MARGIN, top, i ? PAPER.muted : PAPER.ink));
    top += line.height + 2;
  }
  const lasso = { path: outlinePath(corners, camera), colour: PAPER.lasso, width: 1.2 };
  const strokes = [...sizedLayers(layers, camera).map((layer) => dotStroke(layer, camera)), lasso].filter(
    ({ path }) => path,
  );
  return { width, bottom, height: Math.ceil(top + CAPTION_MARGIN), strokes, texts };
}

function asSvg({ width, bottom, height, strokes, texts }) {
  const line = ({ text, x, y, size, weight, dir, lang }, fill) => {
    const type = { "font-size": size, "font-weight": weight, direction: dir, lang };
    return svg("text", { x: x.toFixed(1), y: y.toFixed(1), fill, ...type }, text);
  };
  const paths = strokes.map(({ path, colour, width }) =>
    svg("path", { d: path, stroke: colour, "stroke-width": width.toFixed(2) }),
  );
  // The halos are texts of their own, since not every editor knows `paint-order`.
  const halos = { stroke: PAPER.ground, "stroke-width": HALO, "stroke-linejoin": "round", "aria-hidden": "true" };
  const sheet = svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": pageFont(), "text-anchor": "middle" },
    svg("rect", { width, height, fill: PAPER.ground }),
    svg("svg", { id: "points", width, height: bottom, fill: "none", "stroke-linecap": "round" }, paths),
    svg(
      "g",
      { id: "halos", ...halos },
      texts.map((text) => line(text, PAPER.ground)),
    ),
    svg(
      "g",
      { id: "texts" },
      texts.map((text) => line(text, text.colour)),
    ),
  );
  return new XMLSerializer().serializeToString(sheet);
}

/** Painted anew, since a host's policy need not let an image be loaded from the SVG. */
function asPng({ width, bottom, height, strokes, texts }) {
  const canvas = el("canvas", { width: Math.round(width * PNG_DENSITY), height: height * PNG_DENSITY });
  const [pen, family] = [canvas.getContext("2d"), pageFont()];
  pen.scale(PNG_DENSITY, PNG_DENSITY);
  Object.assign(pen, { fillStyle: PAPER.ground, lineCap: "round", lineJoin: "round", textAlign: "center" });
  pen.fillRect(0, 0, width, height);
  for (const stroke of strokes)
    Object.assign(pen, { strokeStyle: stroke.colour, lineWidth: stroke.width }).stroke(new Path2D(stroke.path));
  pen.fillRect(0, bottom, width, height);
  Object.assign(pen, { strokeStyle: PAPER.ground, lineWidth: HALO });
  for (const write of ["strokeText", "fillText"]) {
    for (const { text, x, y, size, weight, colour, dir } of texts) {
      Object.assign(pen, { font: `${weight} ${size}px ${family}`, fillStyle: colour, direction: dir })[write](
        text,
        x,
        y,
      );
    }
  }
  return new Promise((resolve) => canvas.toBlob(resolve));
}

export const FIGURES = [
  { label: "SVG", type: "image/svg+xml", write: asSvg },
  { label: "PNG", type: "image/png", write: asPng },
];
