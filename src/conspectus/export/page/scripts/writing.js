// Setting a user's text: its direction, its language, and where its lines may break. As languages.py.

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]/u;
const OWN_LETTERS = { ja: /[ぁ-ゖァ-ヺ]/, ko: /[가-힣]/ };
const SPACELESS = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;
const WORD_SEGMENTER = new Intl.Segmenter("ja", { granularity: "word" }); // Its dictionary has Chinese too.

/** At least half of the words decide. `dir="auto"` goes by the first, which may well be a Latin acronym. */
function directionOf(text) {
  if (!RIGHT_TO_LEFT.test(text)) return "ltr";
  const words = text.split(/\s+/).filter((word) => /\p{L}/u.test(word));
  return 2 * words.filter((word) => RIGHT_TO_LEFT.test(word)).length >= words.length ? "rtl" : "ltr";
}

/** Return the attributes for an element that holds a text. Without a language, its letters may tell one. */
export function settingOf(text, language) {
  const lang = language ?? Object.keys(OWN_LETTERS).find((code) => OWN_LETTERS[code].test(text));
  return { dir: directionOf(text), lang };
}

/** Return a text that keeps its direction within a string, and leaves what stands beside it in its place. */
export function isolated(text) {
  return directionOf(text) === "rtl" ? `\u2067${text}\u2069` : text;
}

/** Split Chinese and Japanese before words. An ending in hiragana, or a lone character, stays with the word before. */
export function unbreakable(text) {
  if (!SPACELESS.test(text)) return [text];
  const pieces = [""];
  for (const { segment, isWordLike } of WORD_SEGMENTER.segment(text)) {
    const starts = isWordLike && /^\P{sc=Hiragana}./u.test(segment) && /[\p{L}\p{N}]$/u.test(pieces.at(-1));
    pieces.push(starts ? segment : pieces.pop() + segment);
  }
  return pieces;
}
