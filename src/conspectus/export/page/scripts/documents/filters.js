// Filtering by any field: a range for numbers and dates, a choice of values for text.
import { button, el, isolate, setChildren, whenChanged } from "../dom.js";
import { categoryTest, describeFilter, inDays } from "../model/filters.js";
import { countIn, groupsOf } from "../model/groups.js";
import { mentions } from "../model/memberships.js";
import { partTest } from "../model/search.js";
import { filtering } from "../model/state.js";
import { formatted, shortened } from "../wording.js";
import { isolated } from "../writing.js";

const LISTED_VALUES = 50;
const CHIP_LENGTH = 60;

function rangeEditor(app, field) {
  const [groups, isDaily] = [groupsOf(app.map, field), field.kind === "date" && !field.isYearly];
  const oninput = ({ target }) =>
    app.update(filtering(app.state, field.name, { min: min.value, max: max.value }), target);
  const kind = isDaily ? { type: "date", max: "9999-12-31" } : { type: "number", step: "any" };
  const input = (placeholder) => el("input", { ...kind, placeholder, oninput });
  const [min, max] = [input(groups[0]?.filter.min), input(groups.at(-1)?.filter.max)];
  const write = (box, bound) => {
    if (box.value !== (bound ?? "")) box.value = bound ?? ""; // Writing in any case would wipe a half-typed date.
  };
  const draw = ({ state }) => {
    const filter = state.filters.get(field.name) ?? {};
    const bounds = isDaily ? inDays(filter) : filter;
    write(min, bounds.min);
    write(max, bounds.max);
  };
  return { node: el("div", { class: "range" }, el("label", {}, "From", min), el("label", {}, "To", max)), draw };
}

/** Return each value with the number of documents that a tick on it alone would list, the highest first. */
function valueCounts(map, field, { topic, scope, mentioning, matchingBesides }) {
  const matching = matchingBesides(field.name);
  const isListed = (doc) => matching.has(doc) && (!mentioning || mentions(doc, topic));
  const listed = new Set([...(scope ?? map.documents)].filter(isListed));
  const counts = groupsOf(map, field).map(({ label, filter, documents }) => {
    return { label, value: filter.values[0], count: countIn(documents, listed) };
  });
  return counts.sort((a, b) => b.count - a.count);
}

function valueChoice({ label, value, count }, isChosen) {
  const box = el("input", { type: "checkbox", value, checked: isChosen ? "" : null, "data-key": `value ${value}` });
  return el("label", {}, box, isolate(label), el("small", {}, formatted(count)));
}

function valuesEditor(app, field) {
  let entries = [];
  const chosen = () => app.state.filters.get(field.name)?.values ?? [];
  const onchange = ({ target: { value, checked } }) => {
    const isSame = categoryTest([value]);
    const values = checked ? [...chosen(), value] : chosen().filter((other) => !isSame(other));
    app.update(filtering(app.state, field.name, { values }));
  };
  const choices = el("div", { class: "values", onchange });
  const offer = () => {
    const [isChosen, isWanted] = [categoryTest(chosen()), partTest(finder.value)];
    const found = finder.value ? entries.filter(({ label }) => isWanted(label)) : entries;
    const offered = found.filter(({ value }, i) => i < LISTED_VALUES || isChosen(value));
    const boxes = offered.map((entry) => valueChoice(entry, isChosen(entry.value)));
    setChildren(choices, boxes, found.length === 0 && "No such value.");
  };
  const draw = (view) => {
    entries = valueCounts(app.map, field, view);
    offer();
  };
  const { length } = groupsOf(app.map, field);
  const label = `Find among ${formatted(length)} values`;
  const finder = el("input", { dir: "auto", placeholder: label, "aria-label": label, oninput: offer });
  return { node: el("div", {}, length > 6 && finder, choices), draw: whenChanged(({ listed }) => [listed], draw) };
}

/** Return the panel in which the reader picks a field and sets its filter. */
export function createFilterPanel(app) {
  let [editor, view] = [null, null];
  const options = [...app.map.fields.values()].map((field) => el("option", { value: field.name }, field.label));
  const holder = el("div");
  const edit = () => {
    const field = app.map.fields.get(choice.value);
    editor = (field.kind === "text" ? valuesEditor : rangeEditor)(app, field);
    setChildren(holder, editor.node);
    editor.draw(view);
  };
  const choice = el("select", { onchange: edit }, options);
  const node = el("div", { class: "filter" }, el("label", {}, "Filter by", choice), holder);
  const draw = (next) => {
    view = next;
    if (!node.hidden) editor.draw(view);
  };
  return { node, draw, open: edit };
}

/** Return the row of the filters in force, each of which a click removes. */
export function createActiveFilters(app) {
  const node = el("div", { class: "chips active" });
  const chip = (text, change) => {
    const attributes = { class: "keyphrase", "aria-label": `Remove the filter ${text}` };
    return button(
      { ...attributes, onclick: () => app.update(change()) },
      el("bdi", { dir: "ltr" }, shortened(text, CHIP_LENGTH)),
      " ✕",
    );
  };
  const fieldChip = ([name, filter]) => {
    const field = app.map.fields.get(name);
    return chip(`${isolated(field.label)}: ${describeFilter(field, filter)}`, () => filtering(app.state, name, null));
  };
  const redraw = ({ state, mentioning, picked }) =>
    setChildren(
      node,
      picked && chip("One document", () => ({ document: "" })),
      state.lasso && chip("Lasso", () => ({ lasso: "" })),
      mentioning && chip("Mentions the topic’s name", () => ({ mentioning: false })),
      state.query.trim() && chip(`Search: ${isolated(state.query)}`, () => ({ query: "" })),
      state.keyphrase && chip(`Keyphrase: ${isolated(state.keyphrase)}`, () => ({ keyphrase: "" })),
      [...state.filters].map(fieldChip),
    );
  return { node, draw: whenChanged(({ matching, mentioning, picked }) => [matching, mentioning, picked], redraw) };
}
