"""What the forms of an English word share: its singular, in American spelling and without accents."""

import re
import unicodedata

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
_RULES = [(re.compile(pattern), replacement) for pattern, replacement in PLURALS + BRITISH]
_MAY_VARY = re.compile(r"[se]$|[iy]s[eia]|our|ll[ie]|[ao]e|sulph")  # No rule applies to a word without one of these.


def key_of(key: str) -> str:
    """Return the key of a word in lower case."""
    if not key.isascii():
        key = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", key))
    if key in IRREGULAR:
        key = IRREGULAR[key]
        if key.endswith("s"):
            return key
    for pattern, replacement in _RULES if _MAY_VARY.search(key) else ():
        key = pattern.sub(replacement, key) if pattern.search(key) else key
    return key
