"""LaTeX in a BibTeX field, as plain text. Databases leave %, & and $ unescaped, so these stay what they are."""

import re

from conspectus.text.latex import SWITCHES, formula, symbol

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
NAMES = {
    "par": "\n\n", "textbraceleft": "{", "textbraceright": "}", "textasciitilde": "~", "textasciicircum": "^",
    "textasciigrave": "`", "textquotesingle": "'", "textless": "<", "textgreater": ">", "textbar": "|",
    "textunderscore": "_", "hyphen": "-", "slash": "/",
} | dict.fromkeys(SWITCHES, "")  # fmt: skip


def plain(latex: str) -> str:
    """Return the text that the LaTeX would print."""
    return TOKEN.sub(_printed, latex)


def without_mathematics(text: str) -> str:
    """Return a text with the formulas that arXiv and others leave in it, such as $\\alpha_2$, in plain characters."""
    return re.sub(MATHEMATICS, lambda found: _formula(found[0]), text) if "$" in text else text


def _formula(typed: str) -> str:
    if not re.search(r"[\\_^]", typed) and len(typed) > len("$xyz$"):  # It may lie between two prices.
        return typed
    return formula(typed[1:-1]) or typed


def _printed(token: re.Match[str]) -> str:
    if accent := token["accent"]:
        return symbol(re.sub(r"\\([ij])\b ?", r"\1", re.sub(r"\{+", "{", accent)))
    if verbatim := token["verbatim"]:
        return verbatim.removeprefix("\\url{").removesuffix("}")
    if name := token["name"]:
        has_argument = token.string.startswith("{", token.end()) and not token.string.startswith("{}", token.end())
        shown = NAMES[name] if name in NAMES else symbol(f"\\{name}{{}}") or None
        if has_argument and name not in NAMES and len(shown or "") != 1:
            return ""
        # TeX drops the space after a command, but only after a letter such as \ss does the writer mean it to.
        is_letter = shown == "" or (len(name) <= 2 and name not in ("mu", "nu", "pi", "xi", "pm", "le", "ge"))
        return (name if shown is None else shown) + ("" if is_letter and shown is not None else token["space"])
    if sign := token["sign"]:
        return SIGNS.get(sign, sign)
    if mathematics := token["mathematics"]:
        if re.match(r"\$\d[\d.,]*(\s+[a-zA-Z]{2}|[^\\^_{]*[-/A-Z(]\$)", mathematics):  # Two prices.
            return f"${plain(mathematics[1:-1])}$"
        return plain(
            re.sub(r"[_^](?=\{?[\d+-])", "", mathematics[1:-1]) if mathematics[1] in "_^" else mathematics[1:-1]
        )
    return LIGATURES.get(token["ligature"], "")
