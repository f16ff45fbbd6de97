// Splitting documents by a field, as answers/groups.py.
// A group is `{label, filter, documents}`; its filter finds just these documents.
import { categoryKey } from "./fields.js";
import { firstDay, lastDay, periodHolding, periodLabel, periodsAcross } from "./periods.js";

const [MOST_NUMBERS, RANGES] = [12, 7];
const RUN_LENGTHS = [1, 2, 5, 10, 20, 50, 100];

function byValue(documents, values) {
  const groups = new Map();
  for (const doc of documents) {
    for (const value of new Set(values(doc))) {
      if (!groups.has(value)) groups.set(value, []);
      groups.get(value).push(doc);
    }
  }
  return groups;
}

/** Compare as Python does. By `<`, an emoji would come before a full-width letter. */
function byCodePoints(a, b) {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

function commonestSpelling(key, documents, field) {
  const uses = new Map();
  for (const text of documents.flatMap(field.values)) uses.set(text, (uses.get(text) ?? 0) + 1);
  const own = [...uses.keys()].filter((text) => categoryKey(text) === key);
  return own.sort((a, b) => uses.get(b) - uses.get(a) || byCodePoints(a, b))[0];
}

function categoryGroups(documents, field) {
  const entries = [...byValue(documents, (doc) => field.values(doc).map(categoryKey))];
  entries.sort(([a, own], [b, other]) => other.length - own.length || byCodePoints(a, b));
  return entries.map(([key, members]) => {
    const value = commonestSpelling(key, members, field);
    return { label: field.shown(value), filter: { values: [value] }, documents: members };
  });
}

/** Write a number as Python's ".15g" does. */
function numberLabel(number) {
  const [digits, power] = number.toExponential(14).split("e");
  if (power >= -4 && power < 15) return String(Number(number.toPrecision(15)));
  return `${Number(digits)}e${power[0]}${power.slice(1).padStart(2, "0")}`;
}

/** Return one group for several that follow each other. */
export function joinedGroups(groups) {
  const [first, last] = [groups[0], groups.at(-1)];
  const dash = /\d-[\dWQ]/.test(first.label) ? " – " : "–";
  return {
    label: first === last ? first.label : first.label + dash + last.label,
    filter: { min: first.filter.min, max: last.filter.max },
    documents: [...new Set(groups.flatMap((group) => group.documents))],
  };
}

/** Return each number, or else ranges with about as many documents each. */
function numberGroups(documents, field) {
  const singles = [...byValue(documents, field.values)]
    .sort(([a], [b]) => a - b)
    .map(([value, own]) => ({
      label: numberLabel(value),
      filter: { min: `${value}`, max: `${value}` },
      documents: own,
    }));
  if (singles.length <= MOST_NUMBERS) return singles;
  const groups = [];
  let [left, start, size] = [singles.reduce((sum, one) => sum + one.documents.length, 0), 0, 0];
  for (const [i, single] of singles.entries()) {
    size += single.documents.length;
    const free = RANGES - groups.length;
    if (size < left / free && singles.length - i > free) continue;
    groups.push(joinedGroups(singles.slice(start, i + 1)));
    [left, start, size] = [left - size, i + 1, 0];
  }
  return groups;
}

/** Return every period from the first date to the last. A date such as "2020" lies in no month. */
function periodGroups(documents, field, period) {
  const bySpan = byValue(documents, field.values);
  const held = byValue(bySpan.keys(), (span) => [periodHolding(span, period)].filter(Boolean));
  return periodsAcross([...held.keys()], period).map((span) => {
    const label = periodLabel(span, period);
    const [min, max] = period === "year" ? [label, label] : [firstDay(span), lastDay(span)];
    return { label, filter: { min, max }, documents: (held.get(span) ?? []).flatMap((own) => bySpan.get(own)) };
  });
}

/** Return the periods of a field of dates, the ranges of one of numbers, or else its categories, the commonest first. */
export function groupsOf(map, field, period = field.period) {
  const key = `${period} ${field.name}`;
  const split = { date: periodGroups, number: numberGroups, text: categoryGroups }[field.kind];
  if (!map.groups.has(key)) map.groups.set(key, split(map.documents, field, period));
  return map.groups.get(key);
}

/** Return at most `most` runs of equally many periods. Only the first may be shorter. */
export function inRuns(periods, most) {
  const { length } = periods;
  const step = RUN_LENGTHS.find((run) => length / run <= most) ?? Math.ceil(length / most);
  const runs = Array.from({ length: Math.ceil(length / step) }, (_, back) => length - back * step);
  return runs.reverse().map((end) => joinedGroups(periods.slice(Math.max(0, end - step), end)));
}

/** Return at most `count` of some items, evenly spread. */
export function sampleOf(items, count) {
  const stride = Math.ceil(items.length / count);
  return items.filter((_, i) => i % stride === 0);
}

export function countIn(documents, members) {
  let count = 0;
  for (const doc of documents) if (members.has(doc)) count++;
  return count;
}
