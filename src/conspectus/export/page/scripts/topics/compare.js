// The topics against the values of a field, as a table of shares.
import { button, el, isolate, setChildren, whenChanged } from "../dom.js";
import { arrowKeys, setTabStop } from "../keys.js";
import { countIn, groupsOf } from "../model/groups.js";
import { filtering, selecting, toggling } from "../model/state.js";
import { counted, formatted, percent } from "../wording.js";
import { topicName } from "./marks.js";

const MOST_COLUMNS = 7;

function groupHeading({ label, documents }) {
  return el("th", { scope: "col" }, isolate(label), el("small", {}, formatted(documents.length)));
}

function shareCell(app, field, topic, group, heat) {
  const count = countIn(group.documents, topic.documents);
  const attributes = {
    "data-key": `cell ${topic.id} ${group.label}`,
    "--heat": count / group.documents.length / heat,
    class: count ? "share" : "share empty",
    title: `${formatted(count)} of ${counted(group.documents.length, "document")}`,
    onclick: () => app.update({ ...selecting(app.state, topic), ...filtering(app.state, field.name, group.filter) }),
  };
  return el("td", {}, button(attributes, percent(count, group.documents.length)));
}

function compareRow(app, view, field, groups, heat, { topic, depth }) {
  const onclick = () => app.update(toggling(app.state, topic));
  const name = button(
    { "data-key": `row ${topic.id}`, "aria-pressed": topic === view.topic, onclick },
    topicName(topic),
  );
  return el(
    "tr",
    { "--hue": topic.hue, "--depth": depth, class: depth ? null : "top" },
    el("th", { scope: "row" }, name),
    groups.map((group) => shareCell(app, field, topic, group, heat)),
  );
}

function compareTable(app, view, field, groups) {
  const shares = view.places.flatMap(({ topic }) =>
    groups.map(({ documents }) => countIn(documents, topic.documents) / documents.length),
  );
  const heat = Math.max(...shares) || 1;
  const rows = view.places.map((place) => compareRow(app, view, field, groups, heat, place));
  const body = el("tbody", {}, rows);
  const cells = [...body.querySelectorAll("button")];
  const vertical = (at) => ({ ArrowUp: cells[at - groups.length - 1], ArrowDown: cells[at + groups.length + 1] });
  setTabStop(cells);
  return el(
    "table",
    { "aria-label": `Topics by ${field.label}`, onkeydown: arrowKeys(() => cells, vertical) },
    el("thead", {}, el("tr", {}, el("th", { scope: "col" }, "Topic"), groups.map(groupHeading))),
    body,
  );
}

/** Return the first field that splits the documents into a few groups worth comparing, or else the first of all. */
function likelyField(map) {
  const fields = [...map.fields.values()];
  const splits = (field) => {
    const groups = groupsOf(map.documents, field, MOST_COLUMNS);
    return groups.length > 1 && groups.flatMap((group) => group.documents).length >= map.documents.length / 2;
  };
  return fields.find(splits) ?? fields[0];
}

export function createCompare(app) {
  const { fields, documents } = app.map;
  const options = [...fields.values()].map((field) => el("option", { value: field.name }, field.label));
  const choice = el("select", { onchange: () => app.update({ compare: choice.value }) }, options);
  const [note, holder] = [el("p"), el("div", { class: "table" })];
  const node = el("div", { class: "compare" }, el("div", {}, el("label", {}, "Compare by ", choice), note), holder);
  const redraw = (view) => {
    const field = fields.get(view.state.compare) ?? likelyField(app.map);
    const groups = groupsOf(documents, field, MOST_COLUMNS);
    const left = documents.length - new Set(groups.flatMap((group) => group.documents)).size;
    choice.value = field.name;
    note.textContent = "Each topic’s share of the column’s documents.";
    if (left) note.append(` In no column: ${counted(left, "document")}.`);
    setChildren(holder, compareTable(app, view, field, groups));
  };
  return { node, draw: whenChanged((view) => [view.places, view.topic, view.state.compare], redraw) };
}
