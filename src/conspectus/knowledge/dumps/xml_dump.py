"""A MediaWiki XML export, classic or new, as its site's description and chunks of whole pages."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from lxml import etree

from conspectus.errors import InputError
from conspectus.knowledge.unpacking import cut_off, opening, unpacked

CHUNK_BYTES = 8_000_000
LONGEST_PAGE = 100_000_000
ARTICLES, CATEGORIES = 0, 14


@dataclass(frozen=True)
class Site:
    """A wiki. `address` has $1 for the title, and `namespaces` and `category_prefix` are in lower case."""

    name: str
    database: str
    language: str
    address: str
    namespaces: frozenset[str]
    category_prefix: str


class Page(NamedTuple):
    """An article, redirect or category at its last revision. A category's title has no prefix."""

    id: int
    namespace: int
    title: str
    redirect: str | None
    text: str


def read_site(path: Path) -> Site:
    """Return what the head of a dump says of its wiki."""
    head = opening(path).partition(b"<page>")[0].partition(b"</mediawiki>")[0]
    root = _parsed(head + b"</mediawiki>", path)
    names = {int(node.get("key")): (node.text or "").lower() for node in root.iter("{*}namespace")}
    base = root.findtext("{*}siteinfo/{*}base") or ""
    stem = base.partition("title=")[0] + "title=" if "title=" in base else base.rpartition("/")[0] + "/"
    return Site(
        name=root.findtext("{*}siteinfo/{*}sitename") or path.name.split(".")[0],
        database=root.findtext("{*}siteinfo/{*}dbname") or "",
        language=root.get("{http://www.w3.org/XML/1998/namespace}lang", "en").split("-")[0],
        address=f"{stem}$1" if base.startswith(("http://", "https://")) else "",
        namespaces=frozenset(filter(None, names.values())) | {"file", "template", "user", "help", "project"},
        category_prefix=names.get(CATEGORIES, "category"),
    )


def chunks(path: Path) -> Iterator[tuple[bytes, int]]:
    """Yield runs of whole pages, each with the bytes of the file that are read so far. The same file is cut alike."""
    rest = b""
    with unpacked(path) as (content, raw):
        while block := content.read(CHUNK_BYTES):
            whole, end, rest = (rest + block).rpartition(b"</page>")
            if end:
                yield whole + end, raw.tell()
            if len(rest) > LONGEST_PAGE:
                raise InputError(f"{path} holds a page of over 100 MB. Give a dump of current pages, not of histories.")
    if not rest.rstrip().endswith(b"</mediawiki>") or b"<page>" in rest:
        raise cut_off(path)


def pages(chunk: bytes, path: Path) -> Iterator[Page]:
    """Yield the articles, redirects and categories of a chunk."""
    if b"</mediawiki>" in chunk:  # Several exports were joined into one file.
        chunk = re.sub(rb"(?s)</mediawiki>.*?(?=<page>)", b"", chunk[max(0, chunk.find(b"<page>")) :])
    body = memoryview(chunk)[max(0, chunk.find(b"<page>")) :]
    for page in _parsed(b"".join([b"<pages>", body, b"</pages>"]), path):
        fields = {child.tag: child for child in page}  # Of several revisions, the last one stays.
        try:
            namespace, id_, title = int(fields["ns"].text), int(fields["id"].text), fields["title"].text.strip()
        except (KeyError, TypeError, ValueError, AttributeError):
            raise InputError(
                f"{path} has a page without a title, id or namespace. Give a dump made after 2012."
            ) from None
        if namespace in (ARTICLES, CATEGORIES):
            text = [node.text for node in fields["revision"].iterchildren("text")] if "revision" in fields else []
            redirect = fields["redirect"].get("title", "") if "redirect" in fields else None
            yield Page(
                id_, namespace, title.partition(":")[2] if namespace else title, redirect, "".join(filter(None, text))
            )


_PARSER = etree.XMLParser(huge_tree=True, resolve_entities=False, remove_blank_text=True)


def _parsed(xml: bytes, path: Path) -> Any:
    try:
        return etree.fromstring(xml, _PARSER)
    except etree.XMLSyntaxError as error:
        raise cut_off(path) from error
