// The map as an indented list with each topic's size and trend: a tree for keyboards, screen readers and phones.
import { el, inRow, keepChildren, setChildren, whenChanged } from "../dom.js";
import { setTabStop } from "../keys.js";
import { groupsOf, inRuns } from "../model/groups.js";
import { toggling } from "../model/state.js";
import { sparkline } from "../trend.js";
import { markTopic, topicName, treeKeys } from "./marks.js";

const SPARKLINE_BARS = 31;

function outlineRow(app, topic) {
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

/** Return the part that draws a view's `places` as a tree. `rowOf(place)` is a place's element. */
export function createTree(app, label) {
  const rows = new Map();
  const rowOf = ({ topic }) => rows.get(topic) ?? rows.set(topic, outlineRow(app, topic)).get(topic);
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
  return { node: tree, draw, rowOf };
}

export function createOutline(app) {
  const [tree, trendHeading] = [createTree(app, "Topics"), el("span", { class: "sparkline" })];
  const head = el(
    "div",
    { class: "row head", "aria-hidden": "true" },
    el("span", { class: "label" }, "Topic"),
    el("span", { class: "count" }, "Documents"),
    el("span", { class: "bar" }),
    trendHeading,
  );
  const redrawTrends = ({ places, time, period }) => {
    const groups = time ? groupsOf(app.map, time, period) : [];
    const periods = groups.length > 1 ? inRuns(groups, SPARKLINE_BARS) : [];
    trendHeading.hidden = periods.length === 0;
    const unit = periods.length < groups.length ? "Over time" : `By ${period}`;
    trendHeading.textContent = period === "year" ? inRuns(groups, 1)[0]?.label : unit;
    for (const place of places) {
      const row = tree.rowOf(place);
      row.querySelector(".sparkline")?.remove();
      if (periods.length > 0) row.append(sparkline(periods, place.topic.documents));
    }
  };
  const drawTrends = whenChanged(({ places, time, period }) => [places, time, period], redrawTrends);
  const draw = (view) => {
    tree.draw(view);
    drawTrends(view);
  };
  return { node: el("div", { class: "outline" }, head, tree.node), draw };
}
