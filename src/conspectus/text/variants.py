"""Keys under which the variants of a word or phrase are one: letter case, plurals, hyphens and British spelling."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

import Stemmer

IRREGULAR = {
    "children": "child", "women": "woman", "men": "man", "mice": "mouse", "feet": "foot", "teeth": "tooth",
    "criteria": "criterion", "phenomena": "phenomenon", "spectra": "spectrum", "bacteria": "bacterium",
    "matrices": "matrix", "indices": "index", "vertices": "vertex", "corpora": "corpus", "automata": "automaton",
    "nuclei": "nucleus", "stimuli": "stimulus", "fungi": "fungus", "equilibria": "equilibrium", "minima": "minimum",
    "maxima": "maximum", "supernovae": "supernova", "formulae": "formula", "larvae": "larva", "tori": "torus",
    "lives": "life", "leaves": "leaf", "wolves": "wolf", "knives": "knife", "gases": "gas", "biases": "bias",
    "lenses": "lens", "viruses": "virus", "buses": "bus", "statuses": "status", "crises": "crisis", "axes": "axis",
    "grey": "gray", "ageing": "aging", "programme": "program", "programmes": "program", "judgement": "judgment",
    "news": "news", "gas": "gas", "bias": "bias", "lens": "lens", "aids": "aids", "mars": "mars",
}  # fmt: skip

# A key is never shown, so these rules need not give a word: they need only give both variants the same letters.
PLURALS = (
    (r"(?<=..)ies$|(?<=..)ie$", "y"),
    (r"(ys|thes|gnos|[ct]hos|ros|tastas)es$", r"\1is"),
    (r"(ss|sh|ch|x|z|o)es$", r"\1"),
    (r"(?<=..[^sui])s$", ""),
    (r"(?<=..)(ch|z|o)e$", r"\1"),
)
BRITISH = (
    (r"(?<=...)([iy])s(e[dr]?|ing|ation(?:al)?|able)$", r"\1z\2"),
    (r"(?<=...)our(?=$|al|hood|ed|ing|able|ite)", "or"),
    (r"(?<=..)([tb])re$", r"\1er"),
    (r"(?<=..[ea])ll(?=ing$|ed$|er$)", "l"),
    (r"(?<=..)ence$", "ense"),
    (r"(?<=..)ogue$", "og"),
    (r"[ao]e(?=[a-z]{3})", "e"),
    (r"sulph", "sulf"),
)
_ENGLISH_RULES = [(re.compile(pattern), replacement) for pattern, replacement in PLURALS + BRITISH]
_MAY_VARY = re.compile(r"[se]$|[iy]s[eia]|our|ll[ie]|[ao]e|sulph")  # No rule applies to a word without one of these.
_PLURAL_ACRONYM = re.compile(r"[A-Z]\w*[A-Z\d]s")


@lru_cache(maxsize=50_000)
def word_key(word: str, language: str) -> str:
    """Return what a word shares with its variants. The key of a phrase is its words' keys, run together."""
    return "".join([_part_key(part, language) for part in word.removesuffix("'s").split("-")])


def phrase_key(words: Iterable[str], language: str) -> str:
    """Return what a phrase shares with its variants: "time-series models" and "timeseries model" have one key."""
    return "".join(word_key(word, language) for word in words)


@lru_cache(maxsize=50_000)
def stems(word: str, language: str) -> tuple[str, ...]:
    """Return the stem of each part of a word. Stems are coarser than keys: "robot" and "robotics" share one."""
    keys = [word_key(part, language) for part in word.split("-") if part]
    return tuple(_stemmer("en").stemWords(keys) if language == "en" else keys)


def without_elision(text: str, language: str) -> str:
    """Return a word or phrase without a function word that hangs on its start, as in "l'école"."""
    return re.sub(r"^\w{1,6}'(?=\w)", "", text) if language in ("fr", "it", "ca") else text


def _part_key(part: str, language: str) -> str:
    if _PLURAL_ACRONYM.fullmatch(part):
        return part[:-1].lower()
    if part.isupper() and len(part) <= 4:
        return part.lower().replace(".", "")
    key = part.lower().replace(".", "")
    if language != "en":
        key = without_elision(key, language)
        return str(_stemmer(language).stemWord(key))
    if not key.isascii():
        key = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", key))
    if key in IRREGULAR:
        key = IRREGULAR[key]
        if key.endswith("s"):
            return key
    for pattern, replacement in _ENGLISH_RULES if _MAY_VARY.search(key) else ():
        key = pattern.sub(replacement, key) if pattern.search(key) else key
    return key


@cache
def _stemmer(language: str) -> Stemmer.Stemmer:
    try:
        return Stemmer.Stemmer(language)
    except KeyError:
        return Stemmer.Stemmer("en")
