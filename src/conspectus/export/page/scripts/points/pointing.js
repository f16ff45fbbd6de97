// What the reader points at: the lasso's line, and a ring and a label at one document.
import { el, setChildren, svg } from "../dom.js";
import { remembering } from "../model/view.js";
import { topicName } from "../topics/marks.js";
import { shortened } from "../wording.js";
import { settingOf } from "../writing.js";
import { clamped } from "./camera.js";

const TIP_LETTERS = 160;
const [TIP_GAP, TIP_EDGE] = [14, 4];

/** Return the document of those `{doc, x, y}` that is nearest to a place on the screen, a lit one before a pale one. */
export function nearestDocument(located, lit, camera, place, reach) {
  const [{ x, y }, farthest] = [camera.inPlane(place), (reach / camera.scale()) ** 2];
  const squared = (point) => (point.x - x) ** 2 + (point.y - y) ** 2;
  const near = located.filter((point) => squared(point) < farthest).sort((a, b) => squared(a) - squared(b));
  return (near.find(({ doc }) => lit.has(doc)) ?? near[0])?.doc;
}

export function outlinePath(corners, camera) {
  const places = corners.map(camera.onScreen).map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`);
  return places.length > 0 ? `M${places.join("L")}Z` : "";
}

export function createPointing(points, camera) {
  const [outline, tip] = [svg("path", { class: "lasso" }), el("div", { class: "tip", role: "tooltip", hidden: "" })];
  const rings = [svg("path", { class: "ring picked" }), svg("path", { class: "ring" })];
  const writeTip = remembering((doc, topic) =>
    setChildren(
      tip,
      el("p", settingOf(doc.heading, doc.language), shortened(doc.heading, TIP_LETTERS)),
      topic && el("small", { "--hue": topic.hue }, topicName(topic)),
    ),
  );
  const placeOf = (doc) => camera.onScreen(points.get(doc.id));
  const label = (doc, topic) => {
    const { x, y } = placeOf(doc);
    tip.hidden = x < 0 || y < 0 || x > camera.width || y > camera.height;
    const { offsetWidth: width, offsetHeight: height } = writeTip(doc, topic);
    const left = clamped(x - width / 2, TIP_EDGE, camera.width - width - TIP_EDGE);
    const top = y - TIP_GAP - height > TIP_EDGE ? y - TIP_GAP - height : y + TIP_GAP;
    tip.style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
  };
  const paint = ({ corners, picked, hovered, mains }) => {
    outline.setAttribute("d", outlinePath(corners, camera));
    for (const [i, doc] of [picked, hovered].entries()) {
      const place = doc && placeOf(doc);
      rings[i].setAttribute("d", place ? `M${place.x - 8} ${place.y}a8 8 0 1 0 16 0a8 8 0 1 0-16 0` : "");
    }
    const labelled = hovered ?? picked;
    if (labelled) label(labelled, mains.get(labelled));
    else tip.hidden = true;
  };
  return { nodes: [svg("svg", { "aria-hidden": "true" }, outline, rings), tip], paint };
}
