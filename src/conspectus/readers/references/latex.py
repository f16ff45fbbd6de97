"""LaTeX in a BibTeX field, as plain text. Databases leave %, & and $ unescaped, so these stay what they are."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

# Some exporters write a quotation mark as \", so it is an umlaut only on a vowel.
ACCENT = (
    r"""\\(?:[`'^~=.] ?|"(?=[{\\aeiouyAEIOUY])|[bcdHkrtuv](?:\s+|(?=[{\\])))"""
    r"(?:\{+(?:\\[ij] ?|[^\W\d_])\}|\\[ij]\b ?|[^\W\d_])"
)
MATHEMATICS = r"\$(?![\s$]|\d{1,20}\s)[^$]{1,300}(?<![\s\\])\$(?!\d)"
TOKEN = re.compile(
    r"(?=[\\${}~`'h-])(?:"  # Looking at one character first makes the search several times faster.
    rf"(?P<accent>{ACCENT})|(?P<verbatim>\\url\{{[^{{}}]*\}}|https?://[^\s{{}}\\]+)|\\href\{{[^{{}}]*\}}"
    rf"|\\(?P<name>[a-zA-Z]+)(?P<space> ?)|\\(?P<sign>.)|(?P<mathematics>{MATHEMATICS})"
    r"|(?P<ligature>---?|``|''|(?<=[^\s(=])~(?=\S))|[{}])",
    re.S,
)
LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "~": " "}
SIGNS = {"\\": " ", ",": " ", ";": " ", "\n": " "} | dict.fromkeys("-/!@()[]", "")
SWITCHES = ("em", "it", "bf", "rm", "sc", "sl", "sf", "tt", "itshape", "bfseries", "relax", "protect")
NAMES = {
    "par": "\n\n", "textbraceleft": "{", "textbraceright": "}", "textasciitilde": "~", "textasciicircum": "^",
    "textasciigrave": "`", "textquotesingle": "'", "textless": "<", "textgreater": ">", "textbar": "|",
    "textunderscore": "_", "hyphen": "-", "slash": "/",
} | dict.fromkeys(SWITCHES, "")  # fmt: skip
SILENT = (*SWITCHES, "left", "right", "big", "Big", "cal", "displaystyle")
SCRIPTS = {"_": str.maketrans("0123456789+-", "₀₁₂₃₄₅₆₇₈₉₊₋"), "^": str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻")}


def plain(latex: str) -> str:
    """Return the text that the LaTeX would print."""
    return TOKEN.sub(_printed, latex)


def without_mathematics(text: str) -> str:
    """Return a text with the formulas that arXiv and others leave in it, such as $\\alpha_2$, in plain characters."""
    return re.sub(MATHEMATICS, lambda found: _formula(found[0]), text) if "$" in text else text


@lru_cache(maxsize=4096)
def _formula(formula: str) -> str:
    if not re.search(r"[\\_^]", formula) and len(formula) > len("$xyz$"):  # It may lie between two prices.
        return formula

    def script(found: re.Match[str]) -> str:
        inner = found[2].strip("{}")
        if re.fullmatch(r"[\d+-]+", inner, re.ASCII):
            return "{" + inner.translate(SCRIPTS[found[1]]) + "}"
        return f"{found[1]}({inner})" if re.search(r"[-+=,]", inner) else found[0]

    def command(found: re.Match[str]) -> str:  # The library drops what it does not know.
        is_known = found[1] in SILENT or formula_text.startswith("{", found.end()) or _symbol(found[0] + "{}{}")
        return found[0] if is_known else f" {found[1]} "

    formula_text = re.sub(r"([_^])(\{[^{}]*\}|[\d+-])", script, formula[1:-1])
    known = re.sub(r"\\([a-zA-Z]+)", command, formula_text)
    return " ".join(_symbol(re.sub(r"(?<!\\)([%&#])", r"\\\1", known)).split()) or formula


def _printed(token: re.Match[str]) -> str:
    if accent := token["accent"]:
        return _symbol(re.sub(r"\\([ij])\b ?", r"\1", re.sub(r"\{+", "{", accent)))
    if verbatim := token["verbatim"]:
        return verbatim.removeprefix("\\url{").removesuffix("}")
    if name := token["name"]:
        has_argument = token.string.startswith("{", token.end()) and not token.string.startswith("{}", token.end())
        symbol = NAMES[name] if name in NAMES else _symbol(f"\\{name}{{}}") or None
        if has_argument and name not in NAMES and len(symbol or "") != 1:
            return ""
        # TeX drops the space after a command, but only after a letter such as \ss does the writer mean it to.
        is_letter = symbol == "" or (len(name) <= 2 and name not in ("mu", "nu", "pi", "xi", "pm", "le", "ge"))
        return (name if symbol is None else symbol) + ("" if is_letter and symbol is not None else token["space"])
    if sign := token["sign"]:
        return SIGNS.get(sign, sign)
    if mathematics := token["mathematics"]:
        if re.match(r"\$\d[\d.,]*(\s+[a-zA-Z]{2}|[^\\^_{]*[-/A-Z(]\$)", mathematics):  # Two prices.
            return f"${plain(mathematics[1:-1])}$"
        return plain(
            re.sub(r"[_^](?=\{?[\d+-])", "", mathematics[1:-1]) if mathematics[1] in "_^" else mathematics[1:-1]
        )
    return LIGATURES.get(token["ligature"], "")


@lru_cache(maxsize=4096)
def _symbol(command: str) -> str:
    """Return what one command prints. The library takes milliseconds for a whole abstract, and cuts it at a %."""
    try:
        return unicodedata.normalize("NFC", _converter().latex_to_text(command)).strip("\n")
    except (AttributeError, IndexError, KeyError, TypeError, ValueError):  # It lacks the arguments that it expects.
        return ""


@cache
def _converter() -> Any:
    import logging

    from pylatexenc.latex2text import LatexNodes2Text

    logging.getLogger("pylatexenc").setLevel(logging.ERROR)
    return LatexNodes2Text()
