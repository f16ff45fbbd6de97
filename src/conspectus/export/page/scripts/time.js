// The reader's choice of a date field and of a period, and the note on dates that can be read in two ways.
import { el, isolate } from "./dom.js";
import { periodFor, timesOf } from "./model/dates.js";

function choiceAmong(attributes, options, chosen, choose) {
  const option = ([value, text]) => el("option", { value, selected: value === chosen ? "" : null }, text);
  const onchange = ({ target }) => choose(target.value);
  return options.length > 1 && el("select", { ...attributes, onchange }, options.map(option));
}

/** Return the choice of a period, if the field offers one. `place` tells apart those on one page. */
export function periodChoice(app, field, place) {
  const attributes = { "aria-label": `Period of the ${place}`, "data-key": `period ${place}` };
  const options = (field.periods ?? []).map((period) => [period, `by ${period}`]);
  return choiceAmong(attributes, options, periodFor(field, app.state), (period) => app.update({ period }));
}

/** Return the choice of the date field that trends follow, if there are several. */
export function timeChoice(app, field) {
  const attributes = { "aria-label": "Date of the trend", "data-key": "time" };
  const options = timesOf(app.map).map(({ name, label }) => [name, label]);
  return choiceAmong(attributes, options, field.name, (time) => app.update({ time }));
}

export function doubtNote({ label, doubt }) {
  const remedy = "To count by day or month, write the dates as 2025-04-03 and make the map again.";
  return doubt && el("p", { class: "doubt" }, isolate(label), " counts only by year: ", isolate(doubt), `. ${remedy}`);
}
