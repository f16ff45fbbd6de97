// The documents' fields, as answers/columns.py. Each is a number, a date or text, and gives a list of values for a
// document. `shown(value)` is a value as people read it.
import { asText } from "../wording.js";
import { datesOf, plainDates } from "./dates.js";
import { LANGUAGE_FIELDS, languageName } from "./languages.js";

const NOT_FIELDS = new Set(["id", "title", "text", "doi", "url", "urls", "organizations", "main_topic"]);
const KEPT_TAG = /^(ris|bibtex|endnote|refworks|ovid|cochrane|medline|wos|csl):/;
const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?$/i;
const NO_VALUE = /^(n\/?a|nan|null|none|-+)$/i;

function spaced(text) {
  return text.replace(/\p{White_Space}+/gu, " ").trim();
}

/** Return what two texts have in common that are one category, as they differ only in letter case or spaces. */
export function categoryKey(text) {
  return spaced(text).toLowerCase();
}

function textsOf(doc, name) {
  return [doc.record.get(name)]
    .flat()
    .map((value) => spaced(asText(value)))
    .filter(Boolean);
}

function filledTexts(doc, name) {
  return textsOf(doc, name).filter((text) => !NO_VALUE.test(text));
}

function createField(name, kind, own) {
  const words = name.replaceAll("_", " ");
  const shown = LANGUAGE_FIELDS.includes(name.toLowerCase()) ? languageName : String;
  return { name, kind, label: words.charAt(0).toUpperCase() + words.slice(1), shown, ...own };
}

/** Return a field of numbers or of text, or nothing if no document has a value. */
function undatedField(documents, name) {
  if (!documents.some((doc) => filledTexts(doc, name).length > 0)) return [];
  return documents.every((doc) => filledTexts(doc, name).every((text) => NUMBER.test(text)))
    ? createField(name, "number", { values: (doc) => filledTexts(doc, name).map(Number) })
    : createField(name, "text", { values: (doc) => textsOf(doc, name) });
}

/** Return whether a key holds what a card shows in a place of its own. A table's column of that name may not. */
function isDescription(doc, name) {
  const isDescribed = Array.isArray(doc.record.get("keyphrases"));
  return (name === "keyphrases" && isDescribed) || (name === "summary" && (doc.summary || isDescribed));
}

function fieldNames(documents) {
  const names = new Set(["year"]);
  for (const doc of documents) {
    for (const name of doc.record.keys()) {
      if (!NOT_FIELDS.has(name) && !KEPT_TAG.test(name) && !isDescription(doc, name)) names.add(name);
    }
  }
  return [...names];
}

/** Return the fields by name, with the dates first. `given` are the dates that the host has read, if it has. */
export function findFields(documents, given) {
  const names = fieldNames(documents);
  const cellsOf = (name) => documents.map((doc) => filledTexts(doc, name));
  const dates = given ?? names.flatMap((name) => plainDates(name, cellsOf(name)));
  const undated = names.filter((name) => !dates.some((one) => one.name === name));
  const fields = [
    ...dates.map((one) => createField(one.name, "date", datesOf(one, documents))),
    ...undated.flatMap((name) => undatedField(documents, name)),
  ];
  return new Map(fields.map((field) => [field.name, field]));
}
