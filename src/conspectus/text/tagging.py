"""Parts of speech: one letter for each word, so that patterns of words are regular expressions.

    N noun    S plural noun    J adjective    G -ing form    D past participle    V other verb
    R adverb    P preposition    C number    O anything else

English has a small network, which ignores capitals because titles and one-liners use them freely.
German nouns show by their capital. In any other language, every word that is no function word counts as a noun.
"""

import re
import zlib
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load

from conspectus.text.lexicon import function_words, word_list
from conspectus.text.variants import without_elision

TAGS = "NSJGDVRPCO"
BUCKETS = 2**15
GERMAN_ADJECTIVE = re.compile(r"[a-zäöü].{2,}e[mnrs]?|.+(?:isch|lich|ig|al|ell|iv|bar|är|ös|iert|end)e[mnrs]?")


def tag_sentences(sentences: Sequence[Sequence[str]], language: str) -> list[str]:
    """Return the tags of each sentence's words. There must be at least one sentence, which may be empty."""
    if language != "en":
        return [_tag_by_rule(sentence, language) for sentence in sentences]
    words = [word for sentence in sentences for word in ("", *sentence)]
    best = _scores(np.array([word_features(word) for word in words])).argmax(axis=1).tolist()
    return "".join([TAGS[number] if word else " " for word, number in zip(words, best, strict=True)]).split(" ")[1:]


@lru_cache(maxsize=50_000)
def word_features(word: str) -> tuple[int, ...]:
    """Return the rows of the network's table that describe a word; the empty word stands between sentences."""
    lower = word.lower()
    last = lower.rpartition("-")[2]
    shape = "a" if lower.isalpha() else re.sub(r"(.)\1+", r"\1", re.sub(r"[^\W\d]+", "a", re.sub(r"\d", "0", lower)))
    abbreviation = len(word) <= 6 and word[1:] != lower[1:] and lower not in function_words("en")
    features = (lower, last, lower[-2:], lower[-3:], lower[-5:], lower[:3], f"{shape[:6]}{abbreviation}")
    return tuple(zlib.crc32(f"{n}{feature}".encode(errors="replace")) % BUCKETS for n, feature in enumerate(features))


def _scores(features: NDArray[np.int64]) -> NDArray[np.float32]:
    weights = _weights()
    layer = weights["table"][features].sum(axis=1)
    for name in ("first", "second"):
        kernel = weights[name]
        reach = len(kernel) // 2
        padded = np.zeros((len(layer) + 2 * reach, layer.shape[1]), np.float32)
        padded[reach:-reach] = layer
        sums = sum(padded[shift : shift + len(layer)] @ part for shift, part in enumerate(kernel))
        layer = np.maximum(sums + weights[f"{name}_bias"], 0)
    scores: NDArray[np.float32] = layer @ weights["output"] + weights["output_bias"]
    return scores


@cache
def _weights() -> dict[str, NDArray[np.float32]]:
    stored = load((files("conspectus") / "models" / "tagger.safetensors").read_bytes())
    return {name: np.ascontiguousarray(array, np.float32) for name, array in stored.items()}


def _tag_by_rule(sentence: Sequence[str], language: str) -> str:
    tags = "".join("N" if _is_content(word, language) else "O" for word in sentence)
    return _refine_german(sentence, tags) if language == "de" else tags


def _is_content(word: str, language: str) -> bool:
    return any(map(str.isalpha, word)) and without_elision(word.lower(), language) not in function_words(language)


def _refine_german(sentence: Sequence[str], rough: str) -> str:
    """Keep capitalised words as nouns, and take the inflected words just before them as adjectives."""
    tags = list(rough)
    for position in reversed(range(len(sentence))):
        word = sentence[position]
        if tags[position] == "O":
            continue
        before_noun = tags[position + 1 : position + 2] in (["N"], ["J"])
        if before_noun and _is_german_adjective(word, position == 0):
            tags[position] = "J"
        elif word.islower():
            tags[position] = "V"
    return "".join(tags)


def _is_german_adjective(word: str, opens_sentence: bool) -> bool:
    spelling = word.lower() if opens_sentence else word
    return bool(GERMAN_ADJECTIVE.fullmatch(spelling)) and word.lower() not in word_list("de-verbs")
