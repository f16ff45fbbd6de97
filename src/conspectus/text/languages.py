"""Telling which language a text is in."""

import logging
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from conspectus.errors import InputError
from conspectus.text.frequencies import known_languages, log_likelihood, share
from conspectus.text.lexicon import SUPPORTED, function_words

logger = logging.getLogger(__name__)

SAMPLE_CHARACTERS = 1500
ENGLISH_MARKERS = 0.08  # The share of function words that only English has.
ENGLISH_FAMILIAR = 0.75  # The share of longer words that everyday English has.
CLEAR_LEAD = 4.0  # How many powers of ten likelier than the usual language a text must be in another.
UNKNOWN_WORD = 3e-7
ALSO_FOREIGN = frozenset({"a", "i", "in", "an", "on", "no", "me", "do", "as", "so", "was", "also", "am", "per", "will",
                          "of", "is", "to", "we", "at", "for", "by", "her", "he", "over", "et", "al"})  # fmt: skip
BY_SCRIPT = {
    "LATIN": "en de fr es it pt nl sv da nb fi pl cs sk sl sh ro hu tr id ca lt lv is vi",
    "CYRILLIC": "ru uk bg mk sh",
    "ARABIC": "ar fa ur",
    "GREEK": "el",
    "HEBREW": "he",
    "DEVANAGARI": "hi",
    "BENGALI": "bn",
    "TAMIL": "ta",
    "HANGUL": "ko",
    "HIRAGANA": "ja",
    "KATAKANA": "ja",
    "CJK": "zh",
}
NAMES = {"english": "en", "german": "de", "deutsch": "de"}


def language_code(given: str) -> str:
    """Return the code for what a user typed, such as "DE", "en-GB" or "German"."""
    code = NAMES.get(given.strip().lower()) or re.split(r"[-_]", given.strip().lower())[0]
    if code not in known_languages():
        raise InputError(f"Unknown language {given!r}. Give one of these codes: {', '.join(known_languages())}.")
    return code


def detect(text: str, usual: str = "en") -> str:
    """Return the text's language; a text too short to tell is in the usual one."""
    return _decide(_likelihoods(text), usual)


def detect_all(texts: Sequence[str]) -> list[str]:
    """Return each text's language. Where one is too short to tell, the others decide."""
    likelihoods = [_likelihoods(text) for text in texts]
    votes = Counter(max(scores, key=scores.__getitem__) for scores in likelihoods if scores)
    leader = min(votes, key=lambda code: (-votes[code], code not in SUPPORTED, code), default="en")
    usual = leader if votes[leader] >= 3 else "en"
    return [_decide(scores, usual) for scores in likelihoods]


def of_sentence(words: Sequence[str], language: str) -> str:
    """Return the language of one sentence of a text: an English text may have German passages, and the reverse."""
    other = "de" if language == "en" else "en"
    foreign = len(function_words(other).intersection(words))
    return other if foreign > 1 and foreign > len(function_words(language).intersection(words)) + 1 else language


def warn_of_unsupported(languages: Sequence[str] | Counter[str]) -> None:
    """Warn once if any of the documents' languages gets only a best effort."""
    counts = Counter(languages)
    if others := Counter({code: count for code, count in counts.items() if code not in SUPPORTED}):
        logger.warning(
            "%d of %d documents are in a language other than English or German (%s), so their phrases are "
            "a best effort. If that is mistaken, give --language.",
            others.total(),
            counts.total(),
            ", ".join(f"{code}: {count}" for code, count in others.most_common()),
        )


def _decide(scores: dict[str, float], usual: str) -> str:
    if not scores:
        return usual
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] - scores.get(usual, -math.inf) > CLEAR_LEAD else usual


def _is_plainly_english(words: list[str]) -> bool:
    """Tell the easy cases, which spares loading the other languages' word lists."""
    markers = sum(map((function_words("en") - ALSO_FOREIGN).__contains__, words))
    if markers >= max(2, ENGLISH_MARKERS * len(words)):
        return True
    familiar = sum(share(word, "en") > UNKNOWN_WORD for word in words if len(word) > 3)
    return familiar >= max(1, ENGLISH_FAMILIAR * sum(len(word) > 3 for word in words))


def _likelihoods(text: str) -> dict[str, float]:
    """Return the logarithm of the text's likelihood in each language that it may be in."""
    words = re.findall(r"[^\W\d_]+", text[:SAMPLE_CHARACTERS])
    if not words:
        return {}
    if _is_plainly_english([word.lower() for word in words]):
        return {"en": 0.0}
    scripts = Counter(unicodedata.name(letter, "?").split()[0] for word in words for letter in word[:1] * len(word))
    script = "HIRAGANA" if re.search("[\u3040-\u309f]", text[:SAMPLE_CHARACTERS]) else scripts.most_common(1)[0][0]
    codes = BY_SCRIPT.get(script, "en").split()
    words = [word for word in words if len(word) > 1][:60]
    return {code: log_likelihood(words, code, UNKNOWN_WORD) for code in codes}
