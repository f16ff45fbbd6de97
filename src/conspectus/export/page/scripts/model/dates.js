// The fields that hold dates. Python reads their spellings, and hands them over as dates.py packs them.
import { PERIODS, periodHolding, periodsAcross, spanLabel } from "./periods.js";

export const DATES = "conspectus:dates"; // As in dates.py.
const MOST_BY_DEFAULT = 31; // As in answers/periods.py.
const MOST_PERIODS = 371; // The days of a year's weeks. Beyond that, a bar is thinner than a pixel.
const ISO_DAY = /^\d{4}-\d\d-\d\d(?!\d)/;

function plainSpan(text) {
  const span = ISO_DAY.exec(text)?.[0] ?? `${text}-01-01/${text}-12-31`;
  return /^[12]/.test(span) && periodHolding(span, "year")?.startsWith(span.slice(0, 4)) ? span : undefined;
}

/** Return the dates of a plain saved map's field, from each document's texts, if these are years or ISO's days. */
export function plainDates(name, cells) {
  const [texts, pattern] = [cells.flat(), name === "year" ? /^\d{4}$/ : ISO_DAY];
  if (texts.length === 0 || !texts.every((text) => pattern.test(text))) return [];
  return [{ name, spans: cells.map(([text]) => text && plainSpan(text)), places: [...cells.keys()] }];
}

/** Return how many periods the dates cover, or 0 if most of them are too vague to lie in one. */
function periodCount(uses, period) {
  const held = [...uses].map(([span, count]) => [periodHolding(span, period), count]);
  const balance = held.reduce((sum, [own, count]) => sum + (own ? count : -count), 0);
  const spans = held.flatMap(([own]) => own ?? []);
  return balance < 0 ? 0 : periodsAcross(spans, period, MOST_PERIODS + 1).length;
}

/**
 * Return what a field of dates adds to a field. Its value for a document is a span.
 * `periods` are those that the reader may choose, `period` is the usual one, and `isSpread` says that there is a trend.
 */
export function datesOf({ spans, places, period, doubt }, documents) {
  const spanById = new Map(documents.map((doc, i) => [doc.id, spans[places[i]]]).filter(([, span]) => span));
  const uses = new Map();
  for (const span of spanById.values()) uses.set(span, (uses.get(span) ?? 0) + 1);
  const counts = new Map((doubt ? ["year"] : PERIODS).map((one) => [one, periodCount(uses, one)]));
  const telling = PERIODS.filter((one) => counts.get(one) > 1 && (counts.get(one) <= MOST_PERIODS || one === "year"));
  const usual = period ?? telling.find((one) => counts.get(one) <= MOST_BY_DEFAULT) ?? "year";
  return {
    values: (doc) => (spanById.has(doc.id) ? [spanById.get(doc.id)] : []),
    shown: spanLabel,
    doubt,
    period: usual,
    periods: PERIODS.filter((one) => one === usual || telling.includes(one)),
    isSpread: telling.length > 0,
    isYearly: Boolean(doubt) || [...uses.keys()].every((span) => periodHolding(span, "year") === span),
  };
}

/** Return the fields that a trend can follow, the documents' time first. One in doubt has its doubt to show. */
export function timesOf({ fields }) {
  return [...fields.values()].filter((field) => field.isSpread || field.doubt);
}

/** Return the reader's period, if a field's dates can be counted by it, and else their usual one. */
export function periodFor(field, state) {
  return field?.periods?.includes(state.period) ? state.period : field?.period;
}
