"""Searches of the Wikipedia slice for words of many senses. Their results are snippets, like those of a web search.

A subject is an article with the word in its title. Its results come from its own sections and from pages that name it.
The other results are single snippets of pages that have nothing to do with a subject.
"""

import random
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from benchmarks.data import SLICE
from conspectus.data.documents import Document
from conspectus.knowledge.dumps import xml_dump
from conspectus.knowledge.wiki import markup, titles

EVERYDAY = ("state", "farm", "green", "john", "george", "william", "hall", "school", "house", "park")
TECHNICAL = ("big", "cell", "tree", "power", "engine", "game", "space", "life", "group", "building", "code", "time")
RESULTS, MOST_IN_SUBJECTS = 100, 80
LEAST_OF_A_SUBJECT, LEAST_PAGE = 3, 1_500
NAMED_SHARE = 0.35  # Of an article's own results, those that bear its whole name as their title.


class Article(NamedTuple):
    title: str
    sections: list[tuple[str, str]]
    categories: set[str]
    lowered: str

    @property
    def name(self) -> str:
        return titles.name(self.title)

    def names(self, other: "Article") -> bool:
        return " " in other.name and other.name.lower() in self.lowered

    def is_near(self, other: "Article") -> bool:
        return bool(self.categories & other.categories) or self.names(other) or other.names(self)


@cache
def articles() -> list[Article]:
    """Return the articles that have text."""
    site, found = xml_dump.read_site(SLICE), []
    for page in (page for chunk, _ in xml_dump.chunks(SLICE) for page in xml_dump.pages(chunk, SLICE)):
        if len(page.text) > LEAST_PAGE and ":" not in page.title and not titles.is_list(page.title):
            content = markup.parse(page.text, site.namespaces, site.category_prefix)
            prose = [(heading, markup.excerpt(text, len(text))) for heading, text in content.sections]
            prose = [part for part in prose if not markup.APPENDIX.fullmatch(part[0])]
            found.append(Article(page.title, prose, set(content.categories), " ".join(dict(prose).values()).lower()))
    return found


def snippets(article: Article, phrase: str, chance: random.Random) -> Iterator[tuple[str, str]]:
    """Yield the passages around a phrase, which do not overlap, each with its section's heading."""
    for heading, text in article.sections:
        end = 0
        for found in re.finditer(rf"\b{re.escape(phrase)}s?\b", text, re.I):
            if (start := max(found.start() - chance.randint(0, 110), 0)) >= end:
                end = start + chance.randint(140, 230)
                yield heading, " ".join(text[start:end].split()[start > 0 : -1]) + " ..."


def results_on(subject: Article, word: str, chance: random.Random) -> list[tuple[str, str]]:
    """Return the titles and snippets of all that a search could find on a subject, in a random order."""
    found = [
        (subject.title if not heading or chance.random() < NAMED_SHARE else f"{word.title()}: {heading}", text)
        for heading, text in snippets(subject, word, chance)
    ]
    others = [one for one in articles() if one is not subject and one.names(subject)]
    for other in chance.sample(others, min(len(others), len(found) // 2)):
        found += [(other.title, text) for _, text in snippets(other, subject.name, chance)][:1]
    return chance.sample(found, len(found))


def search(word: str) -> tuple[list[Document], dict[str, list[str]]]:
    """Return a word's results, and the ids of each subject's. One subject is large, and the others fall off."""
    chance, is_in = random.Random(word), re.compile(rf"\b{word}s?\b", re.I).search
    pages = [one for one in chance.sample(articles(), len(articles())) if word in one.lowered]
    pages.sort(key=lambda one: not is_in(one.title))
    senses = [(one, results_on(one, word, chance)) for one in pages if is_in(one.title)]
    subjects, found, size = [], [], chance.randint(12, 45)
    for one, results in sorted(senses, key=lambda sense: -len(sense[1])):
        if len(results) >= LEAST_OF_A_SUBJECT and size >= LEAST_OF_A_SUBJECT and not any(map(one.is_near, subjects)):
            subjects.append(one)
            found += [(one.title, *result) for result in results[:size]]
            size = min(int(size * chance.uniform(0.35, 0.85)), MOST_IN_SUBJECTS - len(found))
    for one in pages:
        if len(found) < RESULTS and one not in subjects and not any(map(one.is_near, subjects)):
            found += [(None, one.title, text) for _, text in snippets(one, word, chance)][:1]
    documents = [Document(f"{word}{number}", title, text) for number, (_, title, text) in enumerate(found)]
    ids = {one.title: [f"{word}{n}" for n, row in enumerate(found) if row[0] == one.title] for one in subjects}
    return chance.sample(documents, len(documents)), ids


@cache
def searches() -> dict[str, tuple[list[Document], dict[str, list[str]]]]:
    """Return the search of each word."""
    return {word: search(word) for word in sorted(EVERYDAY + TECHNICAL)}
