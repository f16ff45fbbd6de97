// The layered graph. A topic keeps its element from one slider position to the next, and glides to its new place.
import { button, el, keepChildren, whenChanged } from "../dom.js";
import { setTabStop } from "../keys.js";
import { toggling } from "../model/state.js";
import { formatted } from "../wording.js";
import { fitGraph } from "./fit.js";
import { createLinks } from "./links.js";
import { markTopic, topicName, treeKeys } from "./marks.js";

const MARGIN = { x: 22, y: 10 };

function topicNode(app, topic, weight) {
  const digits = formatted(topic.documents.size).length;
  const onclick = () => app.update(toggling(app.state, topic));
  return button(
    { class: "node", "--hue": topic.hue, "--weight": weight, "--digits": digits, onclick },
    topicName(topic),
    el("span", { class: "count" }),
  );
}

/** Return each topic's size from 0 to 1, by the square root, or one giant would leave all others alike. */
function weightsOf(topics) {
  const roots = topics.map((topic) => Math.sqrt(topic.documents.size));
  const [least, most] = [Math.min(...roots), Math.max(...roots)];
  return roots.map((root) => (root - least) / (Math.max(most - least, most / 2) || 1));
}

/** Scroll just enough to keep a box in sight. */
function keepInSight(frame, box) {
  const [least, most] = [box.y + box.height + MARGIN.y - frame.clientHeight, box.y - MARGIN.y];
  frame.scrollTop = Math.min(most, Math.max(least, frame.scrollTop));
}

export function createGraph(app) {
  const weights = weightsOf(app.map.topics);
  const nodes = app.map.topics.map((topic) => topicNode(app, topic, weights[topic.position]));
  const nodeOf = (place) => nodes[place.topic.position];
  const links = createLinks(weights);
  let view = null;
  const layer = el("div", { role: "group", "aria-label": "Topics", onkeydown: treeKeys(() => view.places, nodeOf) });
  const canvas = el("div", { class: "canvas" }, links.node, layer);
  const node = el("div", { class: "graph" }, canvas);

  const layOut = () => {
    if (!node.offsetWidth) return;
    const room = { width: node.clientWidth - 2 * MARGIN.x, height: node.clientHeight - 2 * MARGIN.y };
    const { boxOf, width, height, packed } = fitGraph(canvas, view.places, nodeOf, room);
    const [left, top] = [room.width - width, room.height - height].map((spare) => Math.max(0, Math.floor(spare / 2)));
    for (const box of boxOf.values()) {
      Object.assign(box, { x: box.x + left + MARGIN.x, y: box.y + top + MARGIN.y });
      box.node.classList.toggle("gliding", box.node.style.translate !== "");
      box.node.style.translate = `${box.x}px ${box.y}px`;
    }
    canvas.style.width = `${left + width + 2 * MARGIN.x}px`;
    canvas.style.height = `${top + height + 2 * MARGIN.y}px`;
    canvas.classList.toggle("packed", packed);
    links.place(view.places, boxOf);
    const selected = view.places.find((place) => place.topic === view.topic);
    if (selected) keepInSight(node, boxOf.get(selected));
  };
  const layOutIfChanged = whenChanged(({ places }) => [places], layOut);
  new ResizeObserver(layOut).observe(node, { box: "border-box" });

  const draw = (next) => {
    view = next;
    const shown = view.places.map(nodeOf);
    // A new topic has no place yet; styles/graph.css lets it fade in, and not travel.
    for (const arriving of shown) if (!arriving.isConnected) arriving.style.translate = "";
    keepChildren(layer, shown);
    for (const place of view.places) {
      markTopic(nodeOf(place), place, view);
      nodeOf(place).setAttribute("aria-pressed", place.topic === view.topic);
      nodeOf(place).dataset.depth = place.depth;
    }
    const selected = shown.find((topicButton) => topicButton === nodes[view.topic?.position]);
    setTabStop(shown, selected);
    layOutIfChanged(view);
    links.mark(view);
  };
  return { node, draw };
}
