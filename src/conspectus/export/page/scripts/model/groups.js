// Splitting documents by a field. A group is `{label, filter, documents}`; its filter finds just these documents.
import { byValue } from "./fields.js";

const YEAR_STEPS = [1, 2, 5, 10, 20, 50, 100];

function rangeGroup(min, max, documents) {
  const label = min === max ? `${min}` : `${min}–${max}`.replace(/(\d)–(\d{4}-)/, "$1 – $2");
  return { label, filter: { min: `${min}`, max: `${max}` }, documents: [...new Set(documents)] };
}

function inOrder(documents, field) {
  return byValue(documents, field.values).sort(([a], [b]) => (a < b ? -1 : 1));
}

/** Return at most `most` ranges with about as many documents each. */
function evenRanges(entries, most) {
  const groups = [];
  let left = entries.reduce((sum, [, documents]) => sum + documents.length, 0);
  let [start, size] = [0, 0];
  for (const [i, [value, documents]] of entries.entries()) {
    size += documents.length;
    const free = most - groups.length;
    if (size < left / free && entries.length - i > free) continue;
    const members = entries.slice(start, i + 1).flatMap((entry) => entry[1]);
    groups.push(rangeGroup(entries[start][0], value, members));
    [left, start, size] = [left - size, i + 1, 0];
  }
  return groups;
}

/** Return at most `most` groups: the commonest values of a text, or ranges of a number or date. */
export function groupsOf(documents, field, most) {
  if (field.kind !== "text") return evenRanges(inOrder(documents, field), most);
  const commonest = byValue(documents, field.values).slice(0, most);
  return commonest.map(([value, members]) => ({
    label: field.shown(value),
    filter: { values: [value] },
    documents: members,
  }));
}

/** Return at most `most` equal periods up to the last year, empty ones too; none if there are not two years. */
export function periodsOf(map, most) {
  const field = map.fields.get("year");
  const entries = field?.kind === "number" ? inOrder(map.documents, field) : [];
  if (entries.length < 2) return [];
  const [first, last] = [entries[0][0], entries.at(-1)[0]];
  const span = last - first + 1;
  const step = YEAR_STEPS.find((years) => span / years <= most) ?? Math.ceil(span / most);
  return Array.from({ length: Math.ceil(span / step) }, (_, back) => {
    const [from, to] = [Math.max(first, last - (back + 1) * step + 1), last - back * step];
    const members = entries.filter(([year]) => year >= from && year <= to).flatMap((entry) => entry[1]);
    return rangeGroup(from, to, members);
  }).reverse();
}

export function countIn(documents, members) {
  let count = 0;
  for (const doc of documents) if (members.has(doc)) count++;
  return count;
}
