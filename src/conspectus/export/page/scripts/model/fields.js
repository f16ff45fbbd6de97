// The documents' fields. Each is a number, a date or text, and gives a list of values for a document.
// `shown(value)` is a value as people read it.
import { asText } from "../wording.js";
import { isolated } from "../writing.js";
import { LANGUAGE_FIELDS, languageName } from "./languages.js";

const NOT_FIELDS = new Set(["id", "title", "text", "doi", "url", "urls", "organizations"]);
const KEPT_TAG = /^(ris|bibtex|endnote|refworks|ovid|cochrane|medline|wos|csl):/;
const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const DATE = /^\d{4}-\d\d-\d\d(?!\d)/;
const NO_VALUE = /^(n\/?a|nan|null|none|-+)$/i;
const READ_AS = { number: Number, date: (text) => text.slice(0, 10), text: String };

function textsOf(doc, name) {
  return [doc.record.get(name)]
    .flat()
    .map((value) => asText(value).trim())
    .filter(Boolean);
}

function kindOf(documents, name) {
  const known = documents.flatMap((doc) => textsOf(doc, name)).filter((text) => !NO_VALUE.test(text));
  if (known.length === 0) return null;
  if (known.every((text) => NUMBER.test(text))) return "number";
  return known.every((text) => DATE.test(text)) ? "date" : "text";
}

function createField(name, kind) {
  const words = name.replaceAll("_", " ");
  const isValue = (text) => kind === "text" || !NO_VALUE.test(text);
  return {
    name,
    kind,
    label: words.charAt(0).toUpperCase() + words.slice(1),
    values: (doc) => textsOf(doc, name).filter(isValue).map(READ_AS[kind]),
    shown: LANGUAGE_FIELDS.includes(name.toLowerCase()) ? languageName : String,
  };
}

/** Return whether a key holds what a card shows in a place of its own. A table's column of that name may not. */
function isDescription(doc, name) {
  return (name === "keyphrases" && Array.isArray(doc.record.get(name))) || (name === "summary" && doc.summary);
}

/** Return the fields by name, with the year first. */
export function findFields(documents) {
  const names = new Set(["year"]);
  for (const doc of documents) {
    for (const name of doc.record.keys()) {
      if (!NOT_FIELDS.has(name) && !KEPT_TAG.test(name) && !isDescription(doc, name)) names.add(name);
    }
  }
  const fields = [...names].map((name) => createField(name, kindOf(documents, name)));
  return new Map(fields.filter((field) => field.kind).map((field) => [field.name, field]));
}

/** Return `[value, documents]` for each of a field's values, the commonest first. */
export function byValue(documents, values) {
  const groups = new Map();
  for (const doc of documents) {
    for (const value of new Set(values(doc))) {
      if (!groups.has(value)) groups.set(value, []);
      groups.get(value).push(doc);
    }
  }
  return [...groups].sort((a, b) => b[1].length - a[1].length);
}

/** Return the test for a filter, which is `{values}` for text and `{min, max}` for the other kinds. */
export function filterTest(field, { values, min, max }) {
  if (values) return (doc) => field.values(doc).some((value) => values.includes(String(value)));
  const read = READ_AS[field.kind];
  const within = (value) => (!min || value >= read(min)) && (!max || value <= read(max));
  return (doc) => field.values(doc).some(within);
}

export function describeFilter(field, { values, min, max }) {
  if (values) return values.map(field.shown).map(isolated).join(" or ");
  if (min && max) return min === max ? min : `${min} to ${max}`;
  return min ? `from ${min}` : `up to ${max}`;
}
