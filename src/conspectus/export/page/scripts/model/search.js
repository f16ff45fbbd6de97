// Text search: every word, or "quoted phrase", must begin a word of the document. Case and accents do not count.
// search.py does the same for a host that keeps the texts.
import { asText } from "../wording.js";

const searchable = new WeakMap();

// Accents, Hebrew and Arabic vowel marks, hamza above and below a letter, tatweel, and marks of direction.
const IGNORED = /[\u0300-\u036f]|[\u0591-\u05bd]|[\u05c1\u05c2]|[\u064b-\u065f]|\u0670|[\u0640\u061c\u200e\u200f]/g;
const SAME_LETTERS = {
  "−": "-",
  "\u0671": "\u0627",
  "\u0649": "\u064a",
  "\u06cc": "\u064a",
  "\u06a9": "\u0643",
  "\u0629": "\u0647",
};
const VARIANT_LETTER = new RegExp(`[${Object.keys(SAME_LETTERS).join("")}]`, "g");
const ARABIC_DIGIT = /[\u0660-\u0669\u06f0-\u06f9]/g;
// Arabic joins "and", "with", "like", "for" and "the" to the next word. A word may itself begin like "the".
const ARTICLE = /(?<![ء-ي])[وف]?(?:[بك]?ال|لل)(?=[ء-ي]{3})/g;
const PREFIXES = "[وف]?(?:لل|[بكل])?(?:ال){0,2}";
// Folding takes voiced kana and Hangul apart. A hit must not end before such a syllable's last part.
const WHOLE_SYLLABLE = "(?![\\u3099\\u309a\\u11a8-\\u11ff])";

export function folded(text) {
  return text
    .normalize("NFKD")
    .replace(IGNORED, "")
    .replace(VARIANT_LETTER, (letter) => SAME_LETTERS[letter])
    .replace(ARABIC_DIGIT, (digit) => digit.charCodeAt(0) % 16)
    .toLowerCase();
}

/** Return a test for whether a name in a list has what was typed, anywhere. */
export function partTest(typed) {
  return (name) => folded(name).includes(folded(typed));
}

/** Scripts without spaces have no word starts to hold to, and nor has Hebrew, with its many prefixes. */
function wordStart(term) {
  if (/^\w/.test(term)) return "\\b";
  return /^[а-яء-ي]/.test(term) ? "(?<![а-яء-ي])" : "";
}

/** Return the pattern that finds a folded word or phrase. */
export function patternOf(term) {
  const words = term.replace(ARTICLE, "").split(/[\s-]+/);
  const patterns = words.map(
    (word) => (/^[ء-ي]/.test(word) ? PREFIXES : "") + word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"),
  );
  return wordStart(term) + patterns.join("[\\s-]+") + WHOLE_SYLLABLE;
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
  return terms.filter(Boolean).map(patternOf);
}

function idWords(text) {
  return ` ${(folded(text).match(/[\p{L}\p{N}]+/gu) ?? []).join(" ")} `;
}

/**
 * Return the test for whether a query is a document's id, or whole words of it with a digit: "4711" finds "TCK-4711".
 * Searched as a text is, the ids "price-1" to "price-99" would all be hits for "price".
 */
export function idTest(query) {
  const words = idWords(query);
  if (!words.trim()) return () => false;
  return /\d/.test(words)
    ? (doc) => idWords(asText(doc.id)).includes(words)
    : (doc) => idWords(asText(doc.id)) === words;
}

export function searchTest(query) {
  const patterns = patternsOf(folded(query)).map((pattern) => new RegExp(pattern));
  const isNamed = idTest(query);
  return (doc) => patterns.every((pattern) => pattern.test(searchableText(doc))) || isNamed(doc);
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
