// Documents over time: a small picture for the outline, and a chart whose bars filter.
import { button, el } from "./dom.js";
import { arrowKeys, setTabStop } from "./keys.js";
import { sameFilter } from "./model/filters.js";
import { countIn, groupsOf, inRuns } from "./model/groups.js";
import { filtering } from "./model/state.js";
import { doubtNote, periodChoice, timeChoice } from "./time.js";
import { counted, formatted, percent } from "./wording.js";

const MOST_YEARS = 60; // Bars. The reader can avoid too many of any other period, by choosing a longer one.
const AXIS_LETTERS = 44; // What fits under the chart on a phone.

function countsOver(periods, members) {
  return periods.map(({ documents }) => (members ? countIn(documents, members) : documents.length));
}

export function sparkline(periods, members) {
  const counts = countsOver(periods, members);
  const bars = counts.map((count) => el("i", { "--height": count / Math.max(1, ...counts) }));
  return el("span", { class: "sparkline" }, bars);
}

function periodBar(app, { name }, period, heights, description) {
  const pressed = sameFilter(app.state.filters.get(name), period.filter);
  const onclick = () => app.update(filtering(app.state, name, pressed ? null : period.filter));
  const labels = { title: description, "aria-label": description, "aria-pressed": pressed };
  return button({ "data-key": `bar ${period.label}`, ...labels, ...heights, onclick });
}

/** Return the highest count, and as many periods' names as fit, counted back from the last. */
function barLabels(periods, counts, peak) {
  const label = (kind, at, text) => {
    const place = { "--at": (at + 0.5) / periods.length, "--letters": text.length };
    return el("span", { class: kind, "aria-hidden": "true", ...place }, text);
  };
  const every = Math.ceil(periods.length / Math.floor(AXIS_LETTERS / (periods.at(-1).label.length + 2)));
  const ticks = periods.map((period, i) => (periods.length - 1 - i) % every === 0 && label("axis", i, period.label));
  return [label("peak", counts.lastIndexOf(peak), formatted(peak)), ticks];
}

/** The part of a bar that passes the filters is solid. */
function barChart(app, periods, counts, { time, period, scope, listed }) {
  const [passing, peak] = [countsOver(periods, new Set(listed)), Math.max(...counts)];
  const bars = periods.map((own, i) => {
    const share = scope && counts[i] ? `, ${percent(counts[i], own.documents.length)} of all from then` : "";
    const heights = { "--height": counts[i] / peak, "--passing": passing[i] / peak };
    return periodBar(app, time, own, heights, `${own.label}: ${counted(counts[i], "document")}${share}`);
  });
  setTabStop(bars);
  const attributes = { class: "trend", role: "group", "aria-label": `Documents by ${period}`, "--bars": bars.length };
  return el("div", { ...attributes, onkeydown: arrowKeys(() => bars) }, bars, barLabels(periods, counts, peak));
}

/** Return the chart of the view's topic, or of all documents, with the choices of its date and its period. */
export function trendChart(app, view) {
  const { time, period, scope } = view;
  if (!time) return null;
  const groups = groupsOf(app.map, time, period);
  const periods = period === "year" ? inRuns(groups, MOST_YEARS) : groups;
  const counts = countsOver(periods, scope);
  const all = scope?.size ?? app.map.documents.length;
  const left = counts.reduce((rest, count) => rest - count, all);
  const note = left > 0 && el("p", {}, `${counted(left, "document")} without a ${period}`);
  const choices = [note, timeChoice(app, time), periodChoice(app, time, "trend")];
  const chart = time.isSpread && left < all && barChart(app, periods, counts, view);
  return el("div", { class: "time" }, el("div", { class: "choices" }, choices), chart, doubtNote(time));
}
