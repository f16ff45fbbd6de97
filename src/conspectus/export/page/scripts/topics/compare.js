// The topics against the values of a field, as a table of shares.
import { button, el, isolate, setChildren, whenChanged } from "../dom.js";
import { arrowKeys, scrollClear, setTabStop } from "../keys.js";
import { columnsOf, likelyField } from "../model/comparison.js";
import { periodFor } from "../model/dates.js";
import { sameFilter } from "../model/filters.js";
import { countIn } from "../model/groups.js";
import { filtering, selecting, toggling } from "../model/state.js";
import { doubtNote, periodChoice } from "../time.js";
import { counted, formatted, percent } from "../wording.js";
import { topicName } from "./marks.js";

const TELLING_SIZE = 10; // A smaller column reaches 100% by chance, and would leave all others pale.

function columnHeading({ label, documents, isOut }) {
  const attributes = { scope: "col", class: isOut ? "out" : null, title: label };
  return el("th", attributes, isolate(label), el("small", {}, formatted(documents.length)));
}

/** Return the share that gets the full colour. */
function fullHeat(places, columns) {
  const telling = columns.filter(({ documents }) => documents.length >= TELLING_SIZE);
  const highest = ({ documents }) =>
    Math.max(...places.map(({ topic }) => countIn(documents, topic.documents))) / documents.length;
  return Math.max(0, ...telling.map(highest)) || 1;
}

function shareCell(app, field, topic, { label, filter, documents, isOut }, heat) {
  const [count, size] = [countIn(documents, topic.documents), documents.length];
  const pressed = app.state.topic === topic.id && sameFilter(app.state.filters.get(field.name), filter);
  const change = () => filtering(app.state, field.name, pressed ? null : filter);
  const attributes = {
    "data-key": `cell ${topic.id} ${filter.values ?? label}`,
    "--heat": count && Math.min(1, count / size / heat),
    class: count ? "share" : "share empty",
    title: `${formatted(count)} of ${counted(size, "document")}`,
    "aria-pressed": pressed,
    onclick: () => app.update({ ...selecting(app.state, topic), ...change() }),
  };
  return el("td", { class: isOut ? "out" : null }, button(attributes, size ? percent(count, size) : "–"));
}

function compareRow(app, view, field, columns, heat, { topic, depth }) {
  const onclick = () => app.update(toggling(app.state, topic));
  const name = button(
    { "data-key": `row ${topic.id}`, "aria-pressed": topic === view.topic, onclick },
    topicName(topic),
  );
  return el(
    "tr",
    { "--hue": topic.hue, "--depth": depth, class: depth ? null : "top" },
    el("th", { scope: "row" }, name),
    columns.map((column) => shareCell(app, field, topic, column, heat)),
  );
}

function compareTable(app, view, field, columns) {
  const heat = fullHeat(view.places, columns);
  const rows = view.places.map((place) => compareRow(app, view, field, columns, heat, place));
  const [corner, body] = [el("th", { scope: "col" }, "Topic"), el("tbody", {}, rows)];
  const cells = [...body.querySelectorAll("button")];
  const vertical = (at) => ({ ArrowUp: cells[at - columns.length - 1], ArrowDown: cells[at + columns.length + 1] });
  const onfocusin = ({ target }) =>
    scrollClear(target.closest(".table"), target, corner, target.closest("td") && corner);
  setTabStop(cells, body.querySelector(".share[aria-pressed=true]"));
  return el(
    "table",
    { "aria-label": `Topics by ${field.label}`, onkeydown: arrowKeys(() => cells, vertical), onfocusin },
    el("thead", {}, el("tr", {}, corner, columns.map(columnHeading))),
    body,
  );
}

function compareNote(field, columns, { state, matchingBesides }) {
  const left = matchingBesides(field.name).size - new Set(columns.flatMap((column) => column.documents)).size;
  return [
    "Each topic’s share of the column’s documents.",
    left > 0 && ` In no column: ${counted(left, "document")}.`,
    columns.at(-1)?.filter.besides && " Tick a value under Filter to take it out of Other.",
    state.filters.has(field.name) && " Pale columns are filtered out of the list.",
  ];
}

export function createCompare(app) {
  const [{ fields }, likely] = [app.map, likelyField(app.map)];
  const fieldOf = (state) => fields.get(state.compare) ?? likely;
  const options = [...fields.values()].map((field) => el("option", { value: field.name }, field.label));
  const choice = el("select", { onchange: () => app.update({ compare: choice.value }) }, options);
  const [period, notes, holder] = [el("span"), el("div", { class: "remarks" }), el("div", { class: "table" })];
  const choices = el("div", { class: "choices" }, el("label", {}, "Compare by ", choice), period);
  // The notes stand below the table, so that it does not move when a click adds one.
  const node = el("div", { class: "compare" }, choices, holder, notes);
  const redraw = (view) => {
    const field = fieldOf(view.state);
    const columns = columnsOf(app.map, field, view);
    choice.value = field.name;
    setChildren(period, periodChoice(app, field, "table"));
    setChildren(notes, el("p", {}, compareNote(field, columns, view)), doubtNote(field));
    setChildren(holder, compareTable(app, view, field, columns));
  };
  const splitOf = ({ state }) => [fieldOf(state), periodFor(fieldOf(state), state)];
  const steps = [
    whenChanged((view) => [view.places, view.topic, view.matching, ...splitOf(view)], redraw),
    whenChanged(splitOf, () => holder.scrollTo({ left: 0 })),
  ];
  const draw = (view) => {
    for (const step of steps) step(view);
  };
  return { node, draw };
}
