"""What LaTeX prints, in Unicode. Whoever calls this has decided that the text is LaTeX."""

import re
import unicodedata
from collections import deque
from functools import cache, lru_cache
from typing import Any

SWITCHES = ("em", "it", "bf", "rm", "sc", "sl", "sf", "tt", "itshape", "bfseries", "relax", "protect")
# Each of these prints its argument.
STYLE = re.compile(
    r"(?:text|math)(?:rm|it|bf|sf|tt|sc|sl|up|normal)|text|emph|underline|[mh]box|ensuremath|operatorname"
    r"|boldsymbol|bm|pmb|vb|ce|math(?:op|rel|bin)"
)
_SILENT = re.compile(rf"{'|'.join(SWITCHES)}|left|right|[bB]igg?[lrm]?|(?:no)?limits|\w+style|boldmath|nonumber|xspace")
_UNPRINTED = ("begin", "end", "label", "color", "textcolor", "href", "hspace", "vspace", "phantom")  # Their argument.
_ALPHABETS = {name: name for name in ("mathbb", "mathcal", "mathfrak", "mathscr")}
_ALPHABETS |= {"cal": "mathcal", "Bbb": "mathbb", "mathds": "mathbb"}
_ACCENTS = {
    "hat": "\u0302", "widehat": "\u0302", "tilde": "\u0303", "widetilde": "\u0303", "bar": "\u0304",
    "overline": "\u0305", "dot": "\u0307", "ddot": "\u0308", "check": "\u030c", "vec": "\u20d7", "not": "\u0338",
}  # fmt: skip
_AROUND = {"pmod": " (mod {})", "ket": "|{}⟩", "bra": "⟨{}|", "braket": "⟨{}⟩", "abs": "|{}|", "order": "O({})"}
_SYMBOLS = {"bmod": "mod", "colon": ":", "prime": "′", "ne": "≠", "|": "‖", "\\": "; ", "!": "", "/": "", "-": ""}
_SYMBOLS |= dict.fromkeys([*",;: \n", "quad", "qquad"], " ")
# Greek letters and full stops have no small forms, and read well without: O₇₋δ, Sr₀.₂.
_LOWERED = dict(zip("0123456789+-−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))
_LOWERED |= {sign: sign for sign in ".,/±αβγδεμνπσ"}
_RAISED = dict(zip("0123456789+-−=().∘", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾·°", strict=True))
_RAISED |= dict(zip("abcdefghijklmnoprstuvwxyzT⊤", "ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀᵀ", strict=True))
_RAISED |= {sign: sign for sign in "*∗⋆′'†‡±°"}
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|\s+|.", re.S)

Tokens = deque[str]


@lru_cache(maxsize=16_384)
def formula(source: str) -> str:
    """Return a formula, given without its dollar signs. An unknown command gives its name."""
    tokens, printed = deque(_TOKEN.findall(source)), ""
    try:
        while tokens:  # A brace too many ends a group early.
            printed += _group(tokens)
    except RecursionError:
        return source
    return unicodedata.normalize("NFC", " ".join(printed.split()))


def is_known(command: str) -> bool:
    """Tell whether a word with a backslash before it is a command that can be printed."""
    return bool(symbol(command + "{}")) or formula(command) != command[1:]


def script(sign: str, text: str) -> str:
    """Return a subscript for "_" and a superscript for "^". Where Unicode has no small letters: Tc, T_BKT, x^(1/2)."""
    small, text = _LOWERED if sign == "_" else _RAISED, text.strip()
    if all(one in small for one in text.replace(" ", "")):
        return "".join(small.get(one, "") for one in text)
    return text if sign == "_" and len(text) == 1 else sign + _bracketed(text)


@lru_cache(maxsize=4096)
def symbol(command: str) -> str:
    """Return what one command prints. The library takes milliseconds for a whole abstract, and cuts it at a %."""
    try:
        return unicodedata.normalize("NFC", _converter().latex_to_text(command)).strip("\n")
    except (AttributeError, IndexError, KeyError, TypeError, ValueError):  # It lacks the arguments that it expects.
        return ""


def _group(tokens: Tokens) -> str:
    text = ""
    while tokens and (token := tokens.popleft()) != "}":
        printed = _printed(token, tokens)
        text += _spaced(text[-1:], printed, tokens) if token[1:].isalpha() else printed
    return text


def _spaced(before: str, printed: str, tokens: Tokens) -> str:
    """Return a command's text. The space that only ends its name goes, and a word such as "log" is set apart."""
    if len(printed) > 1:
        return f" {printed}" if before.isalnum() and printed.isalpha() else printed
    if len(tokens) > 1 and tokens[0].isspace() and (tokens[1].isalnum() if printed.isalpha() else before != " "):
        tokens.popleft()
    return printed


def _argument(tokens: Tokens) -> str:
    if tokens and tokens[0].isspace():
        tokens.popleft()
    return _printed(tokens.popleft(), tokens) if tokens and tokens[0] != "}" else ""


def _printed(token: str, tokens: Tokens) -> str:
    if token == "{":
        return _group(tokens)
    if token in ("_", "^"):
        return script(token, _argument(tokens))
    if token[0] == "\\":
        return _command(token[1:], tokens)
    return " " if token.isspace() or token in ("~", "&") else token


def _command(name: str, tokens: Tokens) -> str:
    if name in _SYMBOLS or not name.isalpha():
        return _SYMBOLS.get(name, name)
    if _SILENT.fullmatch(name):
        return ""
    if name in ("frac", "tfrac", "dfrac", "nicefrac"):
        return _fraction(tokens)
    if name == "binom":
        return f"C({_argument(tokens)}, {_argument(tokens)})"
    if name == "sqrt":
        return _root(tokens)
    if STYLE.fullmatch(name) or name in (*_UNPRINTED, *_ALPHABETS, *_ACCENTS, *_AROUND, "unicode"):
        return _applied(name, _argument(tokens))
    if known := symbol(f"\\{name}{{}}"):
        return known
    argument = _argument(tokens) if tokens and tokens[0] == "{" else ""
    return f"{name}({argument})" if argument else name


def _applied(name: str, argument: str) -> str:
    if name in _ALPHABETS:
        return re.sub("[A-Za-z]", lambda letter: symbol(f"\\{_ALPHABETS[name]}{{{letter[0]}}}") or letter[0], argument)
    if name in _ACCENTS:
        return "".join(letter + _ACCENTS[name] for letter in argument.strip())
    if name == "unicode" and re.fullmatch("x[0-9a-cA-C]?[0-9a-fA-F]{2,3}", argument):
        return chr(int(argument[1:], 16))
    return "" if name in _UNPRINTED else _AROUND.get(name, "{}").format(argument)


def _fraction(tokens: Tokens) -> str:
    """Return "1/2", with the brackets that keep 1/(2n) from (1/2)n."""
    over, under = _bracketed(_argument(tokens)), _argument(tokens).strip()
    is_product = not under.isdecimal() and sum(unicodedata.category(one) in ("Ll", "Lu", "Nd") for one in under) > 1
    text = f"{over}/({under})" if is_product else f"{over}/{_bracketed(under)}"
    return f"({text})" if tokens and (tokens[0].isalnum() or tokens[0] in ("(", "^")) else text


def _root(tokens: Tokens) -> str:
    degree = ""
    if tokens and tokens[0] == "[" and "]" in tokens:
        degree = "".join(tokens.popleft() for _ in range(tokens.index("]") + 1))[1:-1]
    return f"{script('^', formula(degree))}√{_bracketed(_argument(tokens))}"


def _bracketed(text: str) -> str:
    return f"({text.strip()})" if re.search(r"[-+−±=,/ ]", text.strip()) else text.strip()


@cache
def _converter() -> Any:
    import logging

    from pylatexenc.latex2text import LatexNodes2Text

    logging.getLogger("pylatexenc").setLevel(logging.ERROR)
    return LatexNodes2Text()
