// Text search: every word, or "quoted phrase", must begin a word of the document. Case and accents do not count.
import { asText } from "../wording.js";

const searchable = new WeakMap();

export function folded(text) {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .replaceAll("−", "-")
    .toLowerCase();
}

/** Return the pattern that finds just this text. */
export function literal(text) {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

function searchableText(doc) {
  if (!searchable.has(doc)) {
    const parts = [doc.title, doc.text, doc.summary, doc.keyphrases, doc.record.get("authors"), doc.record.get("doi")];
    // A formula is found as it is shown and as it was typed.
    const typed = ["title", "text"].filter((key) => doc[key] !== asText(doc.record.get(key)).trim());
    searchable.set(doc, folded(asText([parts, typed.map((key) => doc.record.get(key))])));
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

/** Return the function that turns a position in the folded text into one in the text. Ask in rising order. */
function unfolder(text) {
  let [at, foldedAt] = [0, 0];
  return (position) => {
    while (at < text.length) {
      const code = text.codePointAt(at);
      const length = code < 128 ? 1 : folded(String.fromCodePoint(code)).length;
      if (foldedAt >= position && length > 0) break;
      [at, foldedAt] = [at + (code > 0xffff ? 2 : 1), foldedAt + length];
    }
    return at;
  };
}

/** Split a text so that the pieces at odd positions are what the query finds: "co2" finds "CO₂". */
export function splitAtHits(text, query) {
  const patterns = patternsOf(folded(query));
  if (patterns.length === 0) return [text];
  const hits = [...folded(text).matchAll(new RegExp(patterns.join("|"), "g"))];
  const edges = [0, ...hits.flatMap((hit) => [hit.index, hit.index + hit[0].length]).map(unfolder(text))];
  return edges.map((edge, i) => text.slice(edge, edges[i + 1]));
}

export function samePhrase(a, b) {
  return a.toLowerCase() === b.toLowerCase();
}
