// The map as an indented list with each topic's size and trend: a tree for keyboards, screen readers and phones.
import { el, inRow, keepChildren, setChildren } from "../dom.js";
import { setTabStop } from "../keys.js";
import { periodsOf } from "../model/groups.js";
import { toggling } from "../model/state.js";
import { sparkline } from "../trend.js";
import { markTopic, topicName, treeKeys } from "./marks.js";

const SPARKLINE_BARS = 16;

function outlineRow(app, topic, periods) {
  const toggle = () => app.update(toggling(app.state, topic));
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    toggle();
  };
  return el(
    "div",
    { class: "row", role: "treeitem", "--hue": topic.hue, onclick: toggle, onkeydown },
    el("span", { class: "label" }, topicName(topic), el("small")),
    el("span", { class: "count" }),
    el("span", { class: "bar" }),
    periods.length > 0 && sparkline(periods, topic.documents),
  );
}

function placeRow(row, place, places) {
  const siblings = place.parent?.children ?? places.filter((other) => !other.parent);
  const others = place.broader.filter((upper) => upper !== place.parent).map((upper) => upper.topic.name);
  row.style.setProperty("--depth", place.depth);
  row.setAttribute("aria-level", place.depth + 1);
  row.setAttribute("aria-posinset", siblings.indexOf(place) + 1);
  row.setAttribute("aria-setsize", siblings.length);
  setChildren(
    row.querySelector("small"),
    others.length > 0 && [" also under ", inRow(others, " and ", place.topic.language)],
  );
}

/** Return the part that draws a view's `places` as a tree. With `periods`, each row has its trend. */
export function createTree(app, label, periods) {
  const rows = new Map();
  const rowOf = ({ topic }) => rows.get(topic) ?? rows.set(topic, outlineRow(app, topic, periods)).get(topic);
  const largest = Math.max(1, ...app.map.topics.map((topic) => topic.documents.size));
  let places = [];
  const tree = el("div", { role: "tree", "aria-label": label, onkeydown: treeKeys(() => places, rowOf) });
  const draw = (view) => {
    places = view.places;
    keepChildren(tree, places.map(rowOf));
    for (const place of places) {
      const row = rowOf(place);
      placeRow(row, place, places);
      markTopic(row, place, view);
      row.setAttribute("aria-selected", place.topic === view.topic);
      row.style.setProperty("--share", view.counts.get(place.topic) / largest);
    }
    setTabStop(places.map(rowOf), tree.querySelector("[aria-selected=true]"));
  };
  return { node: tree, draw };
}

export function createOutline(app) {
  const periods = periodsOf(app.map, SPARKLINE_BARS);
  const tree = createTree(app, "Topics", periods);
  const head = el(
    "div",
    { class: "row head", "aria-hidden": "true" },
    el("span", { class: "label" }, "Topic"),
    el("span", { class: "count" }, "Documents"),
    el("span", { class: "bar" }),
    periods.length > 0 && el("span", { class: "sparkline" }, periodsOf(app.map, 1)[0].label),
  );
  return { node: el("div", { class: "outline" }, head, tree.node), draw: tree.draw };
}
