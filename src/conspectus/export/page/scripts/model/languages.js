// The codes of languages, and their names.

const LANGUAGE_CODE = /^[a-z]{2,3}(-[A-Z][a-z]{3})?(-[A-Z]{2})?$/;
const LANGUAGE_NAMES = new Intl.DisplayNames("en", { type: "language", fallback: "none" });

/** The fields that may give a document's language, the surest first. */
export const LANGUAGE_FIELDS = ["detected_language", "language"];

/** Return a value as a code that browsers know, with "ja" for PubMed's "jpn", or undefined if it is none. */
export function languageCode(value) {
  return typeof value === "string" && LANGUAGE_CODE.test(value) ? Intl.getCanonicalLocales(value)[0] : undefined;
}

/** Return "Japanese" for "ja", and any other text as it is. */
export function languageName(text) {
  return (languageCode(text) && LANGUAGE_NAMES.of(languageCode(text))) ?? text;
}
