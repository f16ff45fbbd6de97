// A field's filter. For text it is `{values}`, or `{besides}` for all but these. For the other kinds it is `{min, max}`.
import { isolated } from "../writing.js";
import { categoryKey } from "./fields.js";
import { firstDay, lastDay, spanLabel } from "./periods.js";

export function isFilter(filter) {
  return Boolean(filter?.values?.length || filter?.besides?.length || filter?.min || filter?.max);
}

export function sameFilter(a, b) {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** Return the test for whether a category is among these. */
export function categoryTest(values = []) {
  const keys = new Set(values.map(categoryKey));
  return (value) => keys.has(categoryKey(value));
}

/** Return a filter of dates with days for its bounds, which may have been years or months. */
export function inDays({ min, max }) {
  const day = (bound, rest) => bound && bound.padStart(4, "0") + rest.slice(Math.max(0, bound.length - 4));
  return { min: day(min, "-01-01"), max: day(max, "-12-31") };
}

function valueTest({ kind }, filter) {
  if (filter.values) return categoryTest(filter.values);
  if (filter.besides) {
    const isNamed = categoryTest(filter.besides);
    return (value) => !isNamed(value);
  }
  const { min, max } = kind === "date" ? inDays(filter) : filter;
  if (kind === "date") return (span) => (!min || firstDay(span) >= min) && (!max || lastDay(span) <= max);
  return (value) => (!min || value >= Number(min)) && (!max || value <= Number(max));
}

export function filterTest(field, filter) {
  const test = valueTest(field, filter);
  return (doc) => field.values(doc).some(test);
}

export function describeFilter(field, { values, besides, min, max }) {
  if (values) return values.map(field.shown).map(isolated).join(" or ");
  if (besides) return "other";
  if (!min || !max) return min ? `from ${min}` : `up to ${max}`;
  if (min === max) return min;
  return (field.kind === "date" && spanLabel(`${min}/${max}`)) || `${min} to ${max}`;
}
