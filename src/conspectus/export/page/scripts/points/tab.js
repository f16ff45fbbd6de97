// The documents as points. Zoom and pan belong to the camera, and are no part of the state.
import { el, keepChildren } from "../dom.js";
import { isLasso, lassoCorners, lassoed, lassoText } from "../model/lasso.js";
import { NO_SELECTION } from "../model/state.js";
import { remembering } from "../model/view.js";
import { counted, formatted } from "../wording.js";
import { createCamera } from "./camera.js";
import { layersOf, mainsAt } from "./colours.js";
import { createDots } from "./dots.js";
import { sceneOf } from "./figure.js";
import { followGestures } from "./gestures.js";
import { createNames } from "./names.js";
import { createPointing, nearestDocument } from "./pointing.js";
import { createTitles } from "./titles.js";
import { cameraKeys, createPointTools } from "./tools.js";

const LASSO_TOLERANCE = 1.5; // Pixels.
const KEYS_HELP = "Points. Arrow keys move, plus and minus zoom, 0 shows all, and Enter lists the documents in sight.";

function pointsDescription(map, { chosen, places }) {
  const lit = chosen.length < map.documents.length ? ` Highlighted: ${formatted(chosen.length)}.` : "";
  const what = `${counted(map.documents.length, "document")} as points, coloured by ${counted(places.length, "topic")}.`;
  return `${what} Similar ones lie close together.${lit} The Outline has all topics as text.`;
}

/** Return the change that lists one document, or ends that. A topic that does not hold it is no longer selected. */
function picking({ picked, scope }, doc) {
  if (!doc || doc === picked) return { document: "" };
  return { document: doc.id, ...(scope && !scope.has(doc) && NO_SELECTION) };
}

function createPlot(app, points) {
  const { map } = app;
  const darkness = matchMedia("(prefers-color-scheme: dark)");
  const [mainsFor, layersFor, litFor] = [mainsAt, layersOf, (chosen) => new Set(chosen)].map(remembering);
  let [view, hovered, traced, seen, waiting] = [null, undefined, null, null, 0];
  const located = map.documents.map((doc) => ({ doc, x: points.get(doc.id).x, y: points.get(doc.id).y }));
  const camera = createCamera(located, app.cameras.get(map.path), (pose) => {
    app.cameras.set(map.path, pose);
    hovered = undefined;
    if (!waiting) waiting = requestAnimationFrame(paint);
  });
  const [dots, names] = [createDots(camera), createNames(app, points, camera)];
  const [titles, pointing] = [createTitles(points, camera), createPointing(points, camera)];
  const mains = () => mainsFor(map, view.state.shown);
  const layers = (isDark) => layersFor(map, located, mains(), litFor(view.chosen), view.topic, isDark);
  const corners = () => traced ?? lassoCorners(view.state.lasso);
  const point = () => {
    frame.classList.toggle("pointing", Boolean(hovered));
    pointing.paint({ corners: corners(), picked: view.picked, hovered, mains: mains() });
  };
  const paint = () => {
    waiting = 0;
    const isVisible = frame.clientWidth > 0 && frame.clientHeight > 0;
    darkness.onchange = isVisible ? paint : null; // A lasting listener would keep a replaced map in memory.
    if (!isVisible) return;
    camera.resize(frame.clientWidth, frame.clientHeight);
    dots.paint(layers(darkness.matches));
    const [focused, named] = [frame.querySelector(":focus"), names.paint(view)];
    if (focused && !focused.isConnected) frame.focus({ preventScroll: true });
    seen = { names: named, titles: titles.paint(view, named) };
    point();
  };
  const documentAt = (place, reach) => nearestDocument(located, litFor(view.chosen), camera, place, reach);
  const lasso = (line) => {
    const text = lassoText(line, LASSO_TOLERANCE / camera.scale());
    if (!isLasso(text) || lassoed(map.documents, text, points).length === 0) return;
    tools.arm(false);
    app.update({ lasso: text });
  };
  const selectSight = () => {
    const { width, height } = camera;
    lasso(
      [
        { x: 0, y: 0 },
        { x: width, y: 0 },
        { x: width, y: height },
        { x: 0, y: height },
      ].map(camera.inPlane),
    );
  };
  const tools = createPointTools(app, camera, () =>
    sceneOf(map, view, camera, { ...seen, layers: layers(false), corners: corners() }),
  );
  const attributes = { class: "plot", tabindex: 0, role: "application", "aria-label": KEYS_HELP };
  const frame = el("div", attributes, dots.node, titles.node, names.node, pointing.nodes);
  followGestures(frame, camera, {
    isArmed: tools.isArmed,
    lasso,
    pick: (place, reach) => app.update(picking(view, documentAt(place, reach))),
    hover(place, reach) {
      hovered = place && documentAt(place, reach);
      point();
    },
    trace(line) {
      [traced, hovered] = [line, undefined];
      point();
    },
  });
  new ResizeObserver(paint).observe(frame);
  const draw = (next) => {
    view = next;
    dots.node.setAttribute("aria-label", pointsDescription(map, view));
    paint();
  };
  return { node: el("div", { onkeydown: cameraKeys(camera, selectSight) }, frame, tools.node), draw };
}

export function createPoints(app) {
  const [node, note] = [el("div", { class: "points" }), el("p", { class: "nothing", "aria-live": "polite" })];
  let plot = null;
  const draw = (view) => {
    if (view.points && app.map.documents.length > 0) plot ??= createPlot(app, view.points);
    note.textContent = view.points === undefined ? "Placing the documents…" : "There are no points to show.";
    keepChildren(node, [plot?.node ?? note]);
    plot?.draw(view);
  };
  return { node, draw };
}
