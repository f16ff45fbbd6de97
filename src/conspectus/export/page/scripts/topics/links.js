// The curves from broader to narrower topics in the graph.
import { keepChildren, svg } from "../dom.js";
import { INDENT } from "./layout.js";
import { relationTo } from "./marks.js";

function curve(from, to) {
  const [x1, y1, x2, y2] = [from.x + from.width, from.y + from.height / 2, to.x, to.y + to.height / 2];
  const middle = (x1 + x2) / 2;
  return `M${x1} ${y1}C${middle} ${y1} ${middle} ${y2} ${x2} ${y2}`;
}

function elbow(from, to) {
  const [x, y] = [from.x + INDENT / 2, to.y + to.height / 2];
  return `M${x} ${from.y + from.height}V${y - INDENT / 3}Q${x} ${y} ${x + INDENT / 3} ${y}H${to.x}`;
}

export function createLinks(weights) {
  const node = svg("svg", { class: "links", "aria-hidden": "true" });
  const paths = new Map();
  const pathFor = ({ topic: upper }, { topic }) => {
    const key = `${upper.position} ${topic.position}`;
    if (!paths.has(key)) paths.set(key, svg("path", { "--hue": upper.hue, "--weight": weights[topic.position] }));
    return paths.get(key);
  };
  const linksOf = (places) => places.flatMap((place) => place.broader.map((upper) => [upper, place]));
  const place = (places, boxOf) => {
    const drawn = linksOf(places).map(([upper, lower]) => {
      const path = pathFor(upper, lower);
      const [from, to, first] = [boxOf.get(upper), boxOf.get(lower), upper === lower.parent];
      path.setAttribute("d", (first && from.hangs ? elbow : curve)(from, to));
      path.classList.toggle("second", !first);
      path.classList.toggle("shared", first && to.follows); // The link to the row's first box serves it too.
      return path;
    });
    keepChildren(node, drawn);
  };
  const mark = ({ places, topic }) => {
    for (const [upper, lower] of linksOf(places)) {
      const [from, to] = [relationTo(topic, upper.topic), relationTo(topic, lower.topic)];
      pathFor(upper, lower).classList.toggle("faint", from === "other" || to === "other");
      pathFor(upper, lower).classList.toggle("chosen", from === "selected" || to === "selected");
    }
  };
  return { node, place, mark };
}
