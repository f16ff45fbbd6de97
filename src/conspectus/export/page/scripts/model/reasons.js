// Why a document is under a topic.
import { narrowest } from "./hierarchy.js";
import { folded, literal } from "./search.js";

const MOST_REASONS = 3;
const WORD = "[\\p{L}\\p{N}]";
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}]/u;
const ENDING = "(?:ies|es|en|er|[esny])";
const STEM = new RegExp(`^(\\p{L}{3,}?)${ENDING}?$`, "u");

/** Return the pattern that finds a term as whole words, in the singular or plural. "WHO" does not find "who". */
function termPattern(term) {
  if (UNSPACED.test(term)) return { pattern: new RegExp(literal(folded(term))) };
  const cased = /^\p{Lu}{2,5}s?$/u.test(term);
  const inflected = (word) => (STEM.test(word) ? `${word.match(STEM)[1]}${ENDING}?` : `${literal(word)}s?`);
  const words = cased
    ? [`${term.replace(/s$/, "")}s?`]
    : folded(term)
        .split(/[\s\p{Pd}]+/u)
        .map(inflected);
  return { cased, pattern: new RegExp(`(?<!${WORD})${words.join("[\\s\\p{Pd}]*")}(?!${WORD})`, "u") };
}

/** Return the topic's terms that the document holds, without those that only spell one of them another way. */
function termsIn(doc, topic) {
  const text = `${doc.title}\n.\n${doc.text}`;
  const [plain, found] = [folded(text), []];
  topic.patterns ??= [topic.name, ...topic.aliases, ...topic.evidence.terms].map((term) => [term, termPattern(term)]);
  for (const [term, { cased, pattern }] of topic.patterns) {
    const holds = (whole) => pattern.test(cased ? whole : folded(whole));
    if (pattern.test(cased ? text : plain) && !found.some(holds)) found.push(term);
  }
  return found;
}

/** Return `{terms, through}`: the terms that the document holds or, with none, the narrower topics that hold it. */
export function reasonsFor(doc, topic) {
  const terms = termsIn(doc, topic);
  const through = terms.length ? [] : narrowest(doc.topics.filter((own) => own.ancestors.has(topic)));
  return { terms: terms.slice(0, MOST_REASONS), through: through.slice(0, MOST_REASONS) };
}
