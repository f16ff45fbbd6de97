// Text search: every word, or "quoted phrase", must begin a word of the document. Case and accents do not count.
import { asText } from "../wording.js";

const searchable = new WeakMap();

export function folded(text) {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
}

/** Return the pattern that finds just this text. */
export function literal(text) {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

function searchableText(doc) {
  if (!searchable.has(doc)) {
    const parts = [doc.title, doc.text, doc.summary, doc.keyphrases, doc.record.get("authors"), doc.record.get("doi")];
    searchable.set(doc, folded(asText(parts)));
  }
  return searchable.get(doc);
}

function patternsOf(query) {
  const terms = [...query.matchAll(/["“„]([^"“”]+)["”“]?|[^\s"“”„]+/g)].map((match) => (match[1] ?? match[0]).trim());
  return terms.filter(Boolean).map((term) => {
    const pattern = literal(term).replace(/[\s-]+/g, "[\\s-]+");
    // Scripts without spaces have no word starts to hold to.
    return /^\w/.test(term) ? `\\b${pattern}` : pattern;
  });
}

export function searchTest(query) {
  const patterns = patternsOf(folded(query)).map((pattern) => new RegExp(pattern));
  return (doc) => patterns.every((pattern) => pattern.test(searchableText(doc)));
}

/** Split a text so that the pieces at odd positions are what the query finds. */
export function splitAtHits(text, query) {
  const patterns = patternsOf(query);
  return patterns.length ? text.split(new RegExp(`(${patterns.join("|")})`, "i")) : [text];
}

export function samePhrase(a, b) {
  return a.toLowerCase() === b.toLowerCase();
}
