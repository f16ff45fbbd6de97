"""Wikitext as plain sections, links and categories. Templates are dropped, not expanded.

Regular expressions do this, because a whole parser costs several times as much as all the rest of a build.
"""

import html
import re
from collections.abc import Collection
from typing import NamedTuple

from conspectus.knowledge.wiki import titles

LEAD_LENGTH = 1200
CATEGORY_PREFIXES = frozenset({"category", "kategorie", "catégorie", "categoría", "categoria", "категория"})
COMMENT = re.compile(r"<!--.*?(?:-->|$)", re.S)
NOT_PROSE = re.compile(
    r"<(ref|math|gallery|syntaxhighlight|source|pre|timeline|score|chem|imagemap|nowiki)\b[^<>]*+(?<!/)>"
    r"(?:[^<]++|<(?!/?\1\b))*+</\1\s*>",
    re.I,
)
TAG = re.compile(r"</?[a-zA-Z][^<>]{0,300}>")
BRACE = re.compile(r"\{\{|\}\}|\n:*\{\||\n\|\}(?!\})")
PICTURE = re.compile(
    r"\[\[[^\[\]|:]{2,20}:[^\[\]|]+\.(?i:jpe?g|png|svg|gif|og[gva]|webm|webp|tiff?|pdf|mid|wav|mp3)\s*"
    r"(?:[^\[\]]++|\[\[[^\[\]]*+\]\]|\[[^\[\]]*+\])*+\]\]"
)
LINK = re.compile(r"\[\[([^\[\]|\n]*+)(?:\|([^\[\]]*+))?\]\]([a-zäöüßа-я]*+)")
WEB_LINK = re.compile(r"\[(?:https?:)?//[^\s\]]*+ ?([^\]\n]*+)\]")
HEADING = re.compile(r"\n={2,6}([^=\n][^\n]*?)={2,6}[ \t]*(?=\n|$)")
BOLD = re.compile(r"'''+([^'\n][^\n]{0,80}?)'''")
QUOTES = re.compile(r"''+")
SWITCH = re.compile(r"__[A-ZÄÖÜ_]+__")
EMPTY_BRACKET = re.compile(r" ?\([\s,;]*\)|(?<=\()[\s,;]+| (?=[,.;] )")
OTHER_WIKI = re.compile(r"[a-z]{1,3}(?:-[a-z]+)*|(?i:wikt|wiki[a-z]+|commons|meta|simple|image|wp|doi|arxiv)")
DISAMBIGUATION = re.compile(
    r"\{\{\s*(?i:(?:[\w ]+ )?disambig(?:uation)?|dab|hndis|geodis|set index(?: article)?|surname|given name"
    r"|begriffsklärung|homonymie|desambiguación|disambigua|desambiguação|dp|неоднозначность)\s*[|}]"
)
REFERS = re.compile(r"(?:may|can|might) (?:also )?(?:refer to|stand for|mean)(?: any of)?(?: the following)?\s*(?::|$)")
HIDDEN = re.compile(
    r"(?i)__(?:HIDDENCAT|VERSTECKTE_KATEGORIE|WARTUNGSKATEGORIE)__|\{\{\s*(?:hidden ?cat|tracking cat|maintenance cat)"
)
APPENDIX = re.compile(
    r"(?i)see also|references?|notes?|footnotes|external links?|further reading|bibliography|sources|citations"
    r"|siehe auch|literatur|weblinks|einzelnachweise|anmerkungen|voir aussi|liens externes|notes et références"
)


class Content(NamedTuple):
    """`sections` are (heading, text), the lead first; `links` are (anchor, title); `bold` names the subject."""

    sections: list[tuple[str, str]]
    links: list[tuple[str, str]]
    categories: list[str]
    bold: list[str]


def parse(wikitext: str, namespaces: Collection[str], category_prefix: str) -> Content:
    """Return what a page says. The wiki's own namespaces and its word for "category" come in lower case."""
    links: list[tuple[str, str]] = []
    categories: list[str] = []

    def shown(link: re.Match[str]) -> str:
        target, anchor, trail = link.groups()
        if ":" in target:
            prefix, _, rest = target.partition(":")
            if (lower := prefix.strip().lower()) == category_prefix or lower in CATEGORY_PREFIXES:
                categories.append(titles.normal(rest))
                return trail
            if not prefix or lower in namespaces or OTHER_WIKI.fullmatch(prefix):
                return (anchor or "") + trail
        anchor = (anchor or target) + trail
        links.append((anchor, target))
        return anchor

    text = "\n" + LINK.sub(shown, _prose(wikitext))
    parts = ["", *HEADING.split(QUOTES.sub("", text))]
    sections = [(heading.strip(), body) for heading, body in zip(parts[::2], parts[1::2], strict=True)]
    bold = BOLD.findall(text.lstrip()[:400].partition("\n")[0])
    return Content(sections, links, [name for name in dict.fromkeys(categories) if name], bold)


def is_disambiguation(title: str, wikitext: str, lead: str) -> bool:
    """Tell whether a page only lists the meanings of its title."""
    marked = "__DISAMBIG__" in wikitext or DISAMBIGUATION.search(wikitext)
    return bool(marked or titles.DISAMBIGUATION.search(title) or REFERS.search(lead.strip()[:200].partition("\n")[0]))


def excerpt(text: str, length: int) -> str:
    """Return the start of a section as one tidy paragraph, cut at a word."""
    words = [word for word in text[: length + 100].split() if word[0] not in "*#:;|" or word.strip("*#:;|")]
    tidy = EMPTY_BRACKET.sub("", " ".join(words))
    return tidy if len(tidy) <= length else tidy[:length].rsplit(" ", 1)[0]


def _prose(text: str) -> str:
    if "<" in text:
        text = TAG.sub("", NOT_PROSE.sub("", COMMENT.sub("", text)))
    if "{" in text:
        text = _without_braces("\n" + text)
    if "&" in text:
        text = html.unescape(text)
    if "__" in text:
        text = SWITCH.sub("", text)
    return PICTURE.sub("", WEB_LINK.sub(r"\1", text) if "//" in text else text)


def _without_braces(text: str) -> str:
    """Drop templates and tables, however nested. One that is never closed stays, as it does on the wiki."""
    opened: list[int] = []
    spans: list[tuple[int, int]] = []
    for brace in BRACE.finditer(text):
        if brace[0][-1] != "}":
            opened.append(brace.start())
        elif opened:
            start = opened.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, brace.end()))
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    return "".join([text[start:stop] for start, stop in zip(edges[::2], edges[1::2], strict=True)])
