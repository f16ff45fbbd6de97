"""A live wiki against a pack of its own dump: python -m benchmarks.live PACK FOLDER

The wiki is Debian's MediaWiki on loopback. It gets the 400 articles that PACK, a pack of the slice, links most in
three searches, cut to their first paragraphs, and their categories. A linked topic is a concept that 2% of a search's
documents link to with a score of 0.15 or more.
"""

import os
import sys
from collections import Counter
from pathlib import Path

from benchmarks.data import DATA
from benchmarks.linking import documents
from benchmarks.packs import SLICE
from conspectus.knowledge import open_knowledge
from conspectus.knowledge.building import build_pack
from conspectus.knowledge.dumps import xml_dump
from conspectus.knowledge.linking import link_documents
from conspectus.text.analysis import analyse_all
from tests.knowledge.mediawiki import Wiki
from tests.knowledge.tiny_wiki import dump_xml

SEARCHES = ("cs-reinforcement-learning", "math-elliptic-curves", "cs-time-series")
ARTICLES, LENGTH = 400, 3000


def linked(analyses, knowledge, threshold: float = 0.15) -> Counter[str]:
    links = link_documents(analyses, knowledge, threshold=threshold)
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
    searches = {name: analyse_all(documents(DATA / "result-lists" / f"{name}.jsonl.gz")[:300]) for name in SEARCHES}
    with open_knowledge(pack) as whole:
        counts = sum((linked(analyses, whole) for analyses in searches.values()), Counter())
        chosen = whole.concepts(id_ for id_, _ in counts.most_common(ARTICLES))
    folder.mkdir(parents=True)
    os.environ["CONSPECTUS_CACHE"] = str(folder / "cache")
    wiki = Wiki(folder, dump_xml(pages({*chosen, *(id_ for concept in chosen.values() for id_ in concept.broader)})))
    (folder / "dump.xml").write_bytes(wiki.dump())
    build_pack([folder / "dump.xml"], folder / "dump.pack")
    with wiki.served(), open_knowledge(folder / "dump.pack") as dumped:
        for name, analyses in searches.items():
            compare(name, analyses, wiki, dumped)


def compare(name: str, analyses, wiki: Wiki, dumped) -> None:
    def topics(knowledge) -> set[str]:
        counts = linked(analyses, knowledge)
        found = knowledge.concepts(id_ for id_, count in counts.items() if count >= 0.02 * len(analyses))
        knowledge.concepts(id_ for concept in found.values() for id_ in concept.broader)  # As a map does.
        return set(found)

    wanted, requests = topics(dumped), [wiki.requests()]
    for _ in range(2):
        with open_knowledge(wiki.api) as live:
            found = topics(live)
        requests.append(wiki.requests())
    print(f"{name}: {len(found & wanted)} of {len(wanted)} topics; missed: {sorted(wanted - found)}")
    print(f"  {requests[1] - requests[0]} requests, then {requests[2] - requests[1]}")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
