// Documents over the years: a small picture for the outline, and a chart whose bars filter.
import { button, el } from "./dom.js";
import { arrowKeys, setTabStop } from "./keys.js";
import { countIn } from "./model/groups.js";
import { filtering } from "./model/state.js";
import { counted, formatted, percent } from "./wording.js";

const YEAR_LABELS = 7;

function countsOver(periods, members) {
  return periods.map(({ documents }) => (members ? countIn(documents, members) : documents.length));
}

export function sparkline(periods, members) {
  const counts = countsOver(periods, members);
  const bars = counts.map((count) => el("i", { "--height": count / Math.max(1, ...counts) }));
  return el("span", { class: "sparkline" }, bars);
}

function periodBar(app, period, heights, description) {
  const current = app.state.filters.get("year");
  const pressed = current?.min === period.filter.min && current?.max === period.filter.max;
  const onclick = () => app.update(filtering(app.state, "year", pressed ? null : period.filter));
  const labels = { title: description, "aria-label": description, "aria-pressed": pressed };
  return button({ "data-key": `year ${period.label}`, ...labels, ...heights, onclick });
}

/** Return the chart of the view's topic, or of all documents. The part of a bar that passes the filters is solid. */
export function trendChart(app, periods, { scope, listed }) {
  const [counts, passing] = [countsOver(periods, scope), countsOver(periods, new Set(listed))];
  const peak = Math.max(...counts);
  if (peak <= 0) return null;
  const bars = periods.map((period, i) => {
    const share = scope && counts[i] ? `, ${percent(counts[i], period.documents.length)} of all from then` : "";
    const heights = { "--height": counts[i] / peak, "--passing": passing[i] / peak };
    return periodBar(app, period, heights, `${period.label}: ${counted(counts[i], "document")}${share}`);
  });
  const every = Math.ceil(periods.length / YEAR_LABELS);
  for (let i = periods.length - 1; i >= 0; i -= every) {
    bars[i].append(el("span", { class: "year" }, periods[i].filter.max));
  }
  bars[counts.lastIndexOf(peak)].append(el("span", { class: "peak" }, formatted(peak)));
  setTabStop(bars);
  const attributes = { class: "trend", role: "group", "aria-label": "Documents over the years" };
  return el("div", { ...attributes, onkeydown: arrowKeys(() => bars) }, bars);
}
