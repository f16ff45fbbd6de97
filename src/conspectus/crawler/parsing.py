"""What the crawler steers by in HTML: the links with their surroundings, and the text outside the menus."""

import re
from functools import cache
from itertools import islice
from typing import Any

from lxml import etree

from conspectus.crawler import urls
from conspectus.crawler.pages import Link, LinkList, Page

AGENT = "conspectus"
MOST_LINKS = 10_000
LONGEST_TEXT = 300_000
SNIPPET = 240  # Characters of an anchor, a heading or a link's surroundings.
BREAK = "\u2029"

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
LISTS = ("ul", "ol", "dl", "table", "section", "nav")
ITEMS = ("li", "dt", "dd", "tr", "p", "div", *HEADINGS)
BLOCKS = (*LISTS, *ITEMS, "td", "th", "pre", "br", "blockquote", "article", "figcaption", "caption")
MAIN = etree.XPath("//main | //*[@role='main']")
MENUS = etree.XPath(
    "//nav | //*[self::header or self::footer or self::aside][not(ancestor::main or ancestor::article)]"
    " | //*[@role='navigation' or @role='banner' or @role='contentinfo' or @role='search']"
)
RULES_WITH_VALUES = {"max-snippet", "max-image-preview", "max-video-preview", "unavailable_after"}


def parse(html: str, url: str, robots_header: str = "") -> Page:
    """Return the page at an address. Links that it asks crawlers not to follow are left out."""
    root = etree.fromstring(html.encode(errors="replace"), etree.HTMLParser(encoding="utf-8", remove_comments=True))
    if root is None:
        return Page(url)
    rules, scripted = robot_rules(robots_header) | _meta_rules(root), root.find(".//script") is not None
    etree.strip_elements(root, "script", "style", "template", "svg", "select", "button", with_tail=False)
    for element in root.iter(*BLOCKS):
        element.text, element.tail = BREAK + (element.text or ""), BREAK + (element.tail or "")
    main, menus = next(iter(MAIN(root) or root.findall("body")), root), MENUS(root)
    in_menus = {link for menu in menus for link in menu.iter("a")}
    lists = () if rules & {"nofollow", "none"} else _lists(root, url, set(main.iter("a")) - in_menus)
    title = _title(_text(root.find(".//title")), _text(main.find(".//h1")))
    for element in [*menus, *root.iter("noscript", "title")]:
        element.clear(keep_tail=True)
    blocks = (" ".join(block.split()) for block in _raw_text(main)[:LONGEST_TEXT].split(BREAK))
    return Page(url, title, tuple(filter(None, blocks)), lists, bool(rules & {"noindex", "none"}), scripted)


def robot_rules(header: str) -> set[str]:
    """Return the rules of an X-Robots-Tag that are meant for us: "otherbot: noindex" is not."""
    rules, is_ours = set(), True
    for part in header.lower().split(","):
        agent, colon, rule = (piece.strip() for piece in part.rpartition(":"))
        if colon and agent.partition(":")[0] not in RULES_WITH_VALUES:
            is_ours = agent == AGENT
        rules |= set(rule.split()) if is_ours else set()
    return rules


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
        elif (target := _target(element, base)) and (key := (target, element not in in_content)) not in seen:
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
