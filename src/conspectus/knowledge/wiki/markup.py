"""Wikitext as plain sections, links and categories. Templates are dropped, not expanded.

Regular expressions do this, because a whole parser costs several times as much as all the rest of a build.
"""

import html
import re
from collections.abc import Collection
from functools import cache, lru_cache
from typing import NamedTuple

from conspectus.knowledge.wiki import titles

LEAD_LENGTH = 1200
CATEGORY_PREFIXES = ("category", "kategorie")  # Besides the one that a dump declares.
COMMENT = re.compile(r"<!--.*?(?:-->|$)", re.S)
NOT_PROSE = re.compile(
    r"<(ref|math|gallery|syntaxhighlight|source|pre|timeline|score|chem|imagemap|nowiki)\b[^<>]*+(?<!/)>"
    r"(?:[^<]++|<(?!/?\1\b))*+</\1\s*>",
    re.I,
)
TAG = re.compile(r"</?[a-zA-Z][^<>]{0,300}>")
BRACE = re.compile(r"\{\{|\}\}|\n:*\{\||\n\|\}(?!\})")
PICTURE = re.compile(
    r"\[\[[^\[\]|:]{2,20}+:[^\[\]|]+\.(?i:jpe?g|png|svg|gif|og[gva]|webm|webp|tiff?|pdf|mid|wav|mp3)\s*"
    r"(?:[^\[\]]++|\[\[[^\[\]]*+\]\]|\[[^\[\]]*+\])*+\]\]"
)
LINK = re.compile(r"\[\[([^\[\]|\n]*+)(?:\|([^\[\]]*+))?\]\]([a-zäöüßа-я]*+)")
WEB_LINK = re.compile(r"\[(?:https?:)?//[^\s\]]*+ ?([^\]\n]*+)\]")
HEADING = re.compile(r"\n={2,6}([^=\n][^\n]*?)={2,6}[ \t]*(?=\n|$)")
BOLD = re.compile(r"'''+([^'\n][^\n]{0,80}?)'''")
QUOTES = re.compile(r"''+")
SWITCH = re.compile(r"__[A-ZÄÖÜ_]+__")
BULLET = re.compile(r"\n[*#:;]+")
OPEN_BRACKET = re.compile(r"\([ ,;]+")  # What is left where a template stood.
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
    pieces = _category_link(category_prefix).split(_prose(wikitext))
    categories = [name for name in dict.fromkeys(map(_category_name, pieces[1::2])) if name]
    if not (text := "".join(pieces[::2]).strip()):
        return Content([("", "")], [], categories, [])
    text, links = _without_links(PICTURE.sub("", text), namespaces)
    parts = ["", *HEADING.split("\n" + QUOTES.sub("", text))]
    sections = [(heading.strip(), body) for heading, body in zip(parts[::2], parts[1::2], strict=True)]
    return Content(sections, links, categories, BOLD.findall(text.lstrip()[:400].partition("\n")[0]))


@cache
def _category_link(prefix: str) -> re.Pattern[str]:
    prefixes = "|".join(map(re.escape, (prefix, *CATEGORY_PREFIXES)))
    return re.compile(rf"\[\[ *+(?i:{prefixes}) *+:([^\[\]|\n]*+)[^\[\]]*+\]\]")


_category_name = lru_cache(maxsize=100_000)(titles.normal)


def _without_links(text: str, namespaces: Collection[str]) -> tuple[str, list[tuple[str, str]]]:
    pieces, links = LINK.split(text), []
    shown = [pieces[0]]
    for target, anchor, trail, after in zip(pieces[1::4], pieces[2::4], pieces[3::4], pieces[4::4], strict=True):
        if ":" in target and _leads_elsewhere(target.partition(":")[0], namespaces):
            shown += (anchor or "", trail, after)
        else:
            links.append((anchor := (anchor or target) + trail, target))
            shown += (anchor, after)
    return "".join(shown), links


def _leads_elsewhere(prefix: str, namespaces: Collection[str]) -> bool:
    return not prefix or prefix.strip().lower() in namespaces or bool(OTHER_WIKI.fullmatch(prefix))


def is_disambiguation(title: str, wikitext: str, lead: str) -> bool:
    """Tell whether a page only lists the meanings of its title."""
    marked = "__DISAMBIG__" in wikitext or DISAMBIGUATION.search(wikitext) or titles.DISAMBIGUATION.search(title)
    return bool(marked or (lead and REFERS.search(lead[:200].strip().partition("\n")[0])))


def excerpt(text: str, length: int) -> str:
    """Return the start of a section as one tidy paragraph, cut at a word."""
    tidy = " ".join(BULLET.sub(" ", text[: length + 100]).split())
    tidy = OPEN_BRACKET.sub("(", tidy).replace(" ()", "").replace(" , ", ", ").replace(" . ", ". ")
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
    return WEB_LINK.sub(r"\1", text) if "//" in text else text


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
