"""A live wiki against a pack of its own dump: python -m benchmarks.live PACK FOLDER

The wiki is Debian's MediaWiki on loopback. It gets the 400 articles that PACK, a pack of the slice, links most in
three searches, cut to their first paragraphs, and their categories. Each search is mapped on the pack. Its linked
topics are found if the live wiki makes them candidates too, and chosen if they are also in the live map.
"""

import os
import sys
from collections import Counter
from pathlib import Path

from benchmarks.data import DATA, SLICE
from benchmarks.linking import documents
from conspectus import Document, build_map
from conspectus.knowledge import Knowledge, open_knowledge
from conspectus.knowledge.building import build_pack
from conspectus.knowledge.dumps import xml_dump
from conspectus.knowledge.linking import link_documents
from conspectus.labels.collecting import collect_terms
from conspectus.text.analysis import analyse_all
from conspectus.text.preferences import Preferences
from tests.knowledge.mediawiki import Wiki
from tests.knowledge.tiny_wiki import dump_xml

SEARCHES = ("cs-reinforcement-learning", "math-elliptic-curves", "cs-time-series")
ARTICLES, LENGTH = 400, 3000


def linked(search: list[Document], knowledge: Knowledge) -> Counter[str]:
    links = link_documents(analyse_all(search), knowledge, threshold=0.15)
    return Counter(concept for own in links for concept in {link.concept for link in own})


def pages(wanted: set[str]) -> dict[str, str]:
    found = {}
    for page in (page for chunk, _ in xml_dump.chunks(SLICE) for page in xml_dump.pages(chunk, SLICE)):
        title = f"Category:{page.title}" if page.namespace else page.title
        if title in wanted or page.redirect in wanted:
            prose, mark, categories = page.text.partition("[[Category:")
            found[title] = (prose if len(prose) < LENGTH else prose[:LENGTH].rpartition("\n")[0]) + mark + categories
    return found


def main(pack: str, folder: Path) -> None:
    searches = {name: documents(DATA / "result-lists" / f"{name}.jsonl.gz")[:300] for name in SEARCHES}
    with open_knowledge(pack) as whole:
        counts = sum((linked(search, whole) for search in searches.values()), Counter())
        chosen = whole.concepts(id_ for id_, _ in counts.most_common(ARTICLES))
    folder.mkdir(parents=True)
    os.environ["CONSPECTUS_CACHE"] = str(folder / "cache")
    wiki = Wiki(folder, dump_xml(pages({*chosen, *(id_ for concept in chosen.values() for id_ in concept.broader)})))
    (folder / "dump.xml").write_bytes(wiki.dump())
    build_pack([folder / "dump.xml"], folder / "dump.pack")
    with wiki.served():
        for name, search in searches.items():
            compare(name, search, wiki, folder / "dump.pack")


def page_of(uri: str) -> str:
    """Return the title in an address. A category and the article of its name are one topic."""
    return uri.rpartition("/")[2].removeprefix("Category:")


def compare(name: str, search: list[Document], wiki: Wiki, pack: Path) -> None:
    def linked_topics(knowledge: str | Path) -> set[str]:
        return {page_of(topic.uri) for topic in build_map(search, knowledge=knowledge).topics if topic.uri}

    wanted, requests = linked_topics(pack), [wiki.requests()]
    for _ in range(2):
        mapped = linked_topics(wiki.api)
        requests.append(wiki.requests())
    with open_knowledge(wiki.api) as live:
        terms = collect_terms(analyse_all(search), Preferences((), ()), live).all
    found = {page_of(term.concept.uri) for term in terms if term.concept}
    print(f"{name}: of {len(wanted)} linked topics, {len(found & wanted)} are found", end=" ")
    print(f"and {len(mapped & wanted)} also chosen. Not found: {sorted(wanted - found)}")
    print(f"  {requests[1] - requests[0]} requests, then {requests[2] - requests[1]}")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
