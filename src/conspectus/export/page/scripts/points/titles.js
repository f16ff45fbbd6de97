// The documents' titles, each under its point, once the points are far enough apart.
import { el, keepChildren } from "../dom.js";
import { shortened } from "../wording.js";
import { lettered, letteringElement } from "./lettering.js";
import { overlap } from "./placing.js";

const TITLED_SPACING = 130; // Pixels between evenly spread points.
const TITLE_TYPE = { size: 11, weight: 400, wrapAt: 130, widest: 170 };
const [MOST_TITLES, TITLE_LETTERS, TITLE_DROP, DOT_ROOM] = [200, 100, 8, 7];

/** Return `{node, paint(view, names)}`. That gives the titles that have found room, each with its box on the screen. */
export function createTitles(points, camera) {
  const [node, known] = [el("div", { class: "titles", "aria-hidden": "true" }), new Map()];
  const titleOf = (doc) => {
    if (!known.has(doc)) {
      const lettering = lettered(shortened(doc.heading, TITLE_LETTERS), doc.language, TITLE_TYPE);
      known.set(doc, { lettering, node: letteringElement(lettering) });
    }
    return known.get(doc);
  };
  const inSight = (documents) =>
    documents
      .map((doc) => [doc, camera.onScreen(points.get(doc.id))])
      .filter(([, { x, y }]) => x > 0 && y > 0 && x < camera.width && y < camera.height);
  const paint = ({ chosen }, names) => {
    const seen = camera.spacing() >= TITLED_SPACING ? inSight(chosen) : [];
    const dots = seen.map(([, { x, y }]) => ({
      left: x - DOT_ROOM,
      top: y - DOT_ROOM,
      width: 2 * DOT_ROOM,
      height: 2 * DOT_ROOM,
    }));
    const [taken, titles] = [[...names, ...dots], []];
    for (const [doc, { x, y }] of seen.slice(0, MOST_TITLES)) {
      const title = titleOf(doc);
      const { width, height } = title.lettering;
      const boxes = [y + TITLE_DROP, y - TITLE_DROP - height].map((top) => ({
        left: x - width / 2,
        top,
        width,
        height,
      }));
      const box = boxes.find((one) => !taken.some((other) => overlap(one, other)));
      if (!box) continue;
      taken.push({ ...box, left: box.left - DOT_ROOM, width: width + 2 * DOT_ROOM });
      titles.push({ ...title, ...box });
      title.node.style.translate = `${Math.round(box.left)}px ${Math.round(box.top)}px`;
    }
    keepChildren(
      node,
      titles.map((title) => title.node),
    );
    return titles;
  };
  return { node, paint };
}
