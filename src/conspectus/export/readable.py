"""Finding the LaTeX in a text that may as well hold prices, paths or code. What is in doubt stays as it was typed."""

import re
from collections.abc import Iterator

from conspectus.readers.references.latex import ACCENT, plain
from conspectus.text.latex import STYLE, SWITCHES, formula, is_known, script, symbol

_INSIDE = r"(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+"  # Of braces, with two more levels of them.
_COMMANDS = r"text(?:sub|super)script|cite[pt]?|(?:eq)?ref|footnote|url|code|ac"
_SURE = re.compile(
    r"(?=[\\${`:%-])(?:"  # Looking at one character first makes the search several times faster.
    r"(?P<kept>```.*?```|(?<!`)`[^`\n]+(?<!\s)`(?!`)|://[^\s}]+|(?<=\b[A-Za-z]):\\\S*|(?<!\S)\\\\\w\S*|%\w+%\\\S*)"
    r"|\$\$(?P<display>[^$]{1,600})\$\$|(?<!\\)\$(?P<inline>(?:[^$\\]|\\.){1,400}+)\$"
    r"|\\\((?P<round>.{1,400}?)\\\)|\\\[(?P<square>.{1,600}?)\\\]"
    r"|\\begin\{(?P<environment>(?:equation|align|eqnarray|gather)\*?)\}(?P<body>.{1,600}?)\\end\{(?P=environment)\}"
    rf"|\\(?:(?:href|textcolor)\{{[^{{}}]*\}}|(?P<name>{STYLE.pattern}|{_COMMANDS}))"
    rf"\{{(?P<argument>{_INSIDE})\}}|\{{\\(?:{'|'.join(SWITCHES)})\b ?(?P<switched>{_INSIDE})\}}"
    rf"""|(?P<accent>\{{{ACCENT}\}}|(?=\\.\{{\\?\w\}}|(?<=[^\W\d_])\\['"`^~][aeiouAEIOU]){ACCENT})"""
    r"|(?P<escape>(?:(?<=\d)|(?<=\d ))\\%|(?<=\d)\\,|(?<=[A-Z ])\\&(?=[A-Z ])|(?<=[a-z])\\-(?=[a-z]))"
    r"|(?<=[a-z])(?P<dash>--)(?=[A-Z][a-z])"
    r"|(?P<sign>\{\\[a-zA-Z]{2,}\}|(?<=\w)\\(?:pm|times|sim)(?=[\d-]))|``(?P<quoted>[^`]{1,300}?)(?:''|\"))",
    re.S,
)
# These are LaTeX only in a text that has some of the above.
_LIKELY = re.compile(
    rf"""(?=[\\~-])(?:(?=\\['"`^~]){ACCENT}|\\[%&#_${{}}, ]"""
    r"|(?<![^\W\d]|[./])\\(?P<name>[a-zA-Z]{2,})\b(?:\{\})?(?![{\\])"
    r"|(?<![\s-])---?(?![\s-])|(?<= )---?(?= )|(?<=[\w.])~(?!\s))"
)
_SCRIPT = re.compile(r"[_^]\{|(?<![A-Za-z]{3})[_^](?:[\\*+-]|\d|[^\W_](?![^\W\d]))")
_WORDS = re.compile(r"(?<![\\\w{])[a-z]{2,} +[a-z]{2,}\b")
_NO_FORMULA = re.compile(r'^\d[\d.,]*\w*,?(?:\s+\(?[a-zA-Z]{2}|/[A-Z]{2}$)|[a-z]{2} [a-z]{2,} [a-zA-Z]{2}|[";]|[/:(]$')
_SIMPLE = re.compile(r"(?!.*[a-z]{3})[\w\s+\-=<>/(),.|'\[\]]+")
_AROUND = dict.fromkeys(("cite", "citep", "citet", "ref", "eqref"), "[{}]") | {"footnote": " ({})"}


def readable(text: str) -> str:
    """Return a text with its LaTeX in Unicode."""
    if "$" not in text and "\\" not in text and "``" not in text and "--" not in text:
        return text
    found = list(_pieces(text))
    if all(printed == piece[0] for piece, printed in found):
        return text
    parts, at = [], 0
    for piece, printed in found:
        parts += [_between(text, at, piece.start()), printed]
        at = piece.end()
    return "".join([*parts, _between(text, at, len(text))])


def _pieces(text: str) -> Iterator[tuple[re.Match[str], str]]:
    at = 0
    while piece := _SURE.search(text, at):
        if (printed := _printed(piece)) is not None:
            yield piece, printed
        at = piece.start() + 1 if printed is None else piece.end()  # After a price, the next sign may open a formula.


def _between(text: str, start: int, end: int) -> str:
    parts = []
    for found in _LIKELY.finditer(text, start, min(end + 1, len(text))):  # A dash looks at what follows it.
        if found.end() <= end:
            sign = _sign(found["name"]) if found["name"] else plain(f"x{found[0]}x")[1:-1]
            parts += [text[start : found.start()], sign if len(sign) == 1 else found[0]]
            start = found.end()
    return "".join([*parts, text[start:end]])


def _printed(piece: re.Match[str]) -> str | None:
    """Return what a piece prints, or None if it is no LaTeX after all."""
    kind = piece.lastgroup or ""
    content = piece[kind]
    if kind == "inline":
        return formula(content) if _is_formula(piece) else None
    if kind in ("display", "round", "square"):
        is_simple = _SIMPLE.fullmatch(content) and (kind == "round" or "=" in content)
        return formula(content) if is_simple or _has_markup(content) else None
    if kind == "argument":
        return _commanded(piece["name"] or "", content)
    if kind == "switched":
        return _inner(content)
    if kind == "quoted":
        return f"“{_inner(content)}”"
    if kind == "sign":
        return sign if len(sign := _sign(content.strip("{\\}"))) == 1 else None
    return content if kind == "kept" else formula(content) if kind == "body" else plain(content)


def _sign(name: str) -> str:
    return "°" if name == "deg" else symbol(f"\\{name}{{}}")  # Outside a formula, people mean degrees.


def _commanded(name: str, argument: str) -> str:
    if name.endswith("script"):
        return script("_" if "sub" in name else "^", _inner(argument))
    if name in ("ce", "ensuremath") or name.startswith("math"):
        return formula(argument)
    return argument if name == "url" else _AROUND.get(name, "{}").format(_inner(argument))


def _inner(text: str) -> str:
    return printed if (printed := readable(text)) != text else _between(text, 0, len(text))


def _has_markup(content: str) -> bool:
    return bool(_SCRIPT.search(content)) or any(map(is_known, re.findall(r"\\[a-zA-Z]{2,}|\\[,;:]", content)))


def _is_formula(piece: re.Match[str]) -> bool:
    """Tell a formula from what lies between two prices, or between two variables of a program."""
    content, text = piece["inline"], piece.string
    before, after = text[max(piece.start() - 1, 0) : piece.start()], text[piece.end() : piece.end() + 1]
    if content != content.strip():
        is_between_prices = content[0].isdigit() and after.isdigit()
        return _has_markup(content) and not (is_between_prices or _WORDS.search(content))
    if _has_markup(content):
        return not (after == "{" and content[0] == "{")
    if len(content) == 1 and not (content.isascii() and content.isalnum()):
        return content not in "/,;:.?!@#" and not (before.isdigit() and content in "-–" and text.count("$") == 2)
    if len(content) == 1:
        return not after.isdigit()
    if after.isalnum() and content.isascii():
        return bool(after.isalpha() and re.fullmatch(r"\(?\d+[+-]\d+\)?", content))  # As in $(2+1)$D.
    return not (before.isdigit() or after in ("{", "_") or _NO_FORMULA.search(content))
