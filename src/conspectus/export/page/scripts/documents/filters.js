// Filtering by any field: a range for numbers and dates, a choice of values for text.
import { button, el, isolate, setChildren, whenChanged } from "../dom.js";
import { byValue, describeFilter } from "../model/fields.js";
import { groupsOf } from "../model/groups.js";
import { partTest } from "../model/search.js";
import { filtering } from "../model/state.js";
import { formatted, shortened } from "../wording.js";
import { isolated } from "../writing.js";

const LISTED_VALUES = 50;
const CHIP_LENGTH = 60;

function rangeEditor(app, field) {
  const [{ filter: whole }] = groupsOf(app.map.documents, field, 1);
  const oninput = () => app.update(filtering(app.state, field.name, { min: min.value, max: max.value }));
  const input = (placeholder) => el("input", { type: field.kind, step: "any", placeholder, oninput });
  const [min, max] = [input(whole.min), input(whole.max)];
  const draw = ({ min: from, max: to } = {}) => {
    // Writing to the box in use would wipe a half-typed date.
    if (min !== document.activeElement) min.value = from ?? "";
    if (max !== document.activeElement) max.value = to ?? "";
  };
  return { node: el("div", { class: "range" }, el("label", {}, "From", min), el("label", {}, "To", max)), draw };
}

function valuesEditor(app, field) {
  const entries = byValue(app.map.documents, field.values);
  const chosen = () => app.state.filters.get(field.name)?.values ?? [];
  const onchange = ({ target: { value, checked } }) => {
    const values = checked ? [...chosen(), value] : chosen().filter((other) => other !== value);
    app.update(filtering(app.state, field.name, { values }));
  };
  const choices = el("div", { class: "values", onchange });
  const draw = () => {
    for (const box of choices.querySelectorAll("input")) box.checked = chosen().includes(box.value);
  };
  const choiceOf = ([value, { length }]) =>
    el(
      "label",
      {},
      el("input", { type: "checkbox", value }),
      isolate(field.shown(value)),
      el("small", {}, formatted(length)),
    );
  const offer = (part) => {
    const found = entries.filter(([value]) => partTest(part)(field.shown(value)));
    setChildren(choices, found.slice(0, LISTED_VALUES).map(choiceOf), found.length === 0 && "No such value.");
    draw();
  };
  offer("");
  const label = `Find among ${formatted(entries.length)} values`;
  const finder = el("input", {
    dir: "auto",
    placeholder: label,
    "aria-label": label,
    oninput: () => offer(finder.value),
  });
  return { node: el("div", {}, entries.length > 6 && finder, choices), draw };
}

/** Return the panel in which the reader picks a field and sets its filter. */
export function createFilterPanel(app) {
  let editor = null;
  const options = [...app.map.fields.values()].map((field) => el("option", { value: field.name }, field.label));
  const holder = el("div");
  const draw = () => editor?.draw(app.state.filters.get(choice.value));
  const edit = () => {
    const field = app.map.fields.get(choice.value);
    editor = (field.kind === "text" ? valuesEditor : rangeEditor)(app, field);
    setChildren(holder, editor.node);
    draw();
  };
  const choice = el("select", { onchange: edit }, options);
  return { node: el("div", { class: "filter" }, el("label", {}, "Filter by", choice), holder), draw, open: edit };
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
  const redraw = ({ state, mentioning }) =>
    setChildren(
      node,
      mentioning && chip("Mentions the topic’s name", () => ({ mentioning: false })),
      state.query.trim() && chip(`Search: ${isolated(state.query)}`, () => ({ query: "" })),
      state.keyphrase && chip(`Keyphrase: ${isolated(state.keyphrase)}`, () => ({ keyphrase: "" })),
      [...state.filters].map(fieldChip),
    );
  return { node, draw: whenChanged(({ matching, mentioning }) => [matching, mentioning], redraw) };
}
