"""What the crawler steers by in HTML: the links with their surroundings, and the text outside the menus."""

import re
from functools import cache
from itertools import chain, islice
from typing import Any

from lxml import etree

from conspectus.crawler import urls
from conspectus.crawler.pages import Link, LinkList, Page

AGENT = "conspectus"
MOST_LINKS = 10_000
LONGEST_TEXT = 300_000
SNIPPET = 240  # Characters of an anchor, a heading or a link's surroundings.
BREAK = "\u2029"
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")  # lxml reads these, but will not write them.

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
LISTS = ("ul", "ol", "dl", "table", "section", "nav")
ITEMS = ("li", "dt", "dd", "tr", "p", "div", *HEADINGS)
BLOCKS = (*LISTS, *ITEMS, "td", "th", "pre", "br", "blockquote", "article", "figcaption", "caption")
MENU_ROLES = {"navigation", "banner", "contentinfo", "search"}
WITH_ROLE = etree.XPath("//@role/..")
RULES_WITH_VALUES = {"max-snippet", "max-image-preview", "max-video-preview", "unavailable_after"}


def parse(html: str, url: str, robots_header: str = "") -> Page:
    """Return the page at an address. Links that it asks crawlers not to follow are left out."""
    root = _tree(html)
    rules, scripted = robot_rules(robots_header) | _meta_rules(root), root.find(".//script") is not None
    main, menus = _parts(root)
    in_content = set(main.iter("a")) - {link for menu in menus for link in menu.iter("a")}
    lists = () if rules & {"nofollow", "none"} else _lists(root, url, in_content)
    title = _title(_text(root.find(".//title")), _text(main.find(".//h1")))
    return Page(url, title, _blocks(main, menus), lists, bool(rules & {"noindex", "none"}), scripted)


def marked_prose(html: str) -> tuple[str, ...]:
    """Return the blocks of the part that a page marks as its main one, if it does, without code and bare links."""
    main, menus = _parts(_tree(html))
    if main.tag != "main" and main.get("role") != "main":
        return ()
    items = (item for item in main.iter("li", "p") if item.find("a") is not None)
    bare_links = [item for item in items if len(_text(item)) <= sum(len(_text(link)) + 1 for link in item.iter("a"))]
    signatures = [term for term in main.iter("dt") if len(term) > 1]
    return _blocks(main, [*menus, *main.iter("pre", "form"), *signatures, *bare_links])


def _tree(html: str) -> Any:
    root = etree.fromstring(html.encode(errors="replace"), etree.HTMLParser(encoding="utf-8", remove_comments=True))
    return etree.Element("html") if root is None else root


def _parts(root: Any) -> tuple[Any, list[Any]]:
    """Return the main part, with a break around each of its blocks, and the menus."""
    etree.strip_elements(root, "script", "style", "template", "svg", "select", "button", with_tail=False)
    with_role = WITH_ROLE(root)
    main = next(
        chain(root.iter("main"), (one for one in with_role if one.get("role") == "main"), root.iter("body")), root
    )
    for element in main.iter(*BLOCKS):
        element.text, element.tail = _after_break(element.text), _after_break(element.tail)
    edges = (one for one in root.iter("header", "footer", "aside") if not list(one.iterancestors("main", "article")))
    return main, [*root.iter("nav"), *edges, *(one for one in with_role if one.get("role") in MENU_ROLES)]


def _blocks(main: Any, unwanted: list[Any]) -> tuple[str, ...]:
    for element in [*unwanted, *main.iter("noscript", "title")]:
        if main in element.iterancestors():
            element.clear(keep_tail=True)
    return tuple(filter(None, (" ".join(block.split()) for block in _raw_text(main)[:LONGEST_TEXT].split(BREAK))))


def robot_rules(header: str) -> set[str]:
    """Return the rules of an X-Robots-Tag that are meant for us: "otherbot: noindex" is not."""
    rules, is_ours = set(), True
    for part in header.lower().split(","):
        agent, colon, rule = (piece.strip() for piece in part.rpartition(":"))
        if colon and agent.partition(":")[0] not in RULES_WITH_VALUES:
            is_ours = agent == AGENT
        rules |= set(rule.split()) if is_ours else set()
    return rules


def _after_break(text: str | None) -> str:
    return BREAK + NOT_XML.sub(" ", text) if text else BREAK


def _meta_rules(root: Any) -> set[str]:
    ours = [meta for meta in root.iter("meta") if meta.get("name", "").strip().lower() in ("robots", AGENT)]
    return {rule for meta in ours for rule in re.split(r"[\s,]+", meta.get("content", "").lower())}


def _title(title: str, heading: str) -> str:
    """Return the heading if the title has it, since the rest is the site's name; but that name may be the heading."""
    heading = heading.rstrip("¶#§ \uf0c1")
    is_own = heading and heading in title and (title.startswith(heading) or not title.endswith(heading))
    return (heading if is_own else title or heading)[:SNIPPET]


def _lists(root: Any, url: str, in_content: set[Any]) -> tuple[LinkList, ...]:
    declared = root.find(".//base[@href]")
    base = url if declared is None else urls.resolved(declared.get("href"), url) or url
    lists: dict[tuple[Any, str, bool], list[Link]] = {}
    text, heading, seen = cache(_text), "", set()
    for element in islice(root.iter("a", "area", "frame", "iframe", "meta", *HEADINGS), MOST_LINKS):
        if element.tag in HEADINGS:
            heading = text(element)
        elif target := _target(element, base):
            # A plain link counts even after a respelled one, which robots.txt may forbid.
            if (key := (target, element not in in_content, isinstance(target, urls.Respelled))) in seen:
                continue
            seen.add(key)
            anchor, around = _anchor(element), text(next(element.iterancestors(*ITEMS), None))
            start = max(0, around.find(anchor) - SNIPPET // 3)
            link = Link(target, anchor, "" if around == anchor else around[start : start + SNIPPET])
            lists.setdefault((next(element.iterancestors(*LISTS), None), heading, key[1]), []).append(link)
    return tuple(
        LinkList((text(_label(holder)) or ("" if is_menu else heading))[:SNIPPET], is_menu, tuple(links))
        for (holder, heading, is_menu), links in lists.items()
    )


def _target(element: Any, base: str) -> str | None:
    href = element.get("href") or element.get("src") or ""
    if element.tag == "meta" and element.get("http-equiv", "").lower() == "refresh":
        href = re.sub(r"(?i)^[^;,]*[;,]?\s*(url\s*=\s*)?", "", element.get("content", "")).strip("'\" ")
    if not href or href.startswith("#") or "nofollow" in element.get("rel", "").lower():
        return None
    return urls.resolved(href, base)


def _anchor(link: Any) -> str:
    """Return a link's words. Its tooltip serves where it spells them out, or where they are only such as "Next"."""
    text, tooltip = _text(link), link.get("title", "")
    if not text and (image := link.find(".//img")) is not None:
        text = image.get("alt", "")
    return str(tooltip if tooltip and (text in tooltip or " " not in text) else text)[:SNIPPET]


def _label(holder: Any) -> Any:
    """Return the element that names a list inside another list, as a chapter does its sections."""
    item = None if holder is None else next(holder.iterancestors("li", "dd"), None)
    if item is None:
        return None
    return item.getprevious() if item.tag == "dd" else item.find("*")


def _text(element: Any) -> str:
    return "" if element is None else " ".join(_raw_text(element)[: 50 * SNIPPET].split())


def _raw_text(element: Any) -> str:
    return str(etree.tostring(element, method="text", encoding=str, with_tail=False))
