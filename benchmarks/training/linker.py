"""Train the shipped linker on the Wikipedia slice's own links: python -m benchmarks.training.linker FOLDER

A quarter of the pages that have links lose their text, a pack is built of the rest in FOLDER, and the models learn to
put those pages' links back. So no page's own links are among the counts that describe it. A fifth of the held-out
pages are kept from training too, and measure the result.
"""

import bz2
import random
import re
import sys
import zlib
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from benchmarks.data import MODELS, SLICE
from conspectus.data.documents import Document
from conspectus.knowledge import glosses
from conspectus.knowledge.building import build_pack
from conspectus.knowledge.dumps import xml_dump
from conspectus.knowledge.interface import Entry
from conspectus.knowledge.linking.candidates import find_candidates
from conspectus.knowledge.linking.features import features
from conspectus.knowledge.linking.model import KIND, Model, best_rows, chance
from conspectus.knowledge.names import name_key, neighbourhoods
from conspectus.knowledge.packs.reading import PARENTS, Pack
from conspectus.knowledge.wiki import markup, titles
from conspectus.learning.storage import save_model
from conspectus.learning.trees import fit_forest
from conspectus.text.analysis import Analysis, analyse

SECTIONS, LENGTH = 4, 1800
FORGOTTEN = 0.2  # The share of ambiguous phrases that keep only their second sense.
IMPOSTORS = 0.1  # The share of other single words that get a page on any subject.


@dataclass
class HeldOut:
    """A page's lead and first sections, and the keys of the titles that each of its anchors leads to."""

    title: str
    parts: list[Analysis]
    anchors: dict[str, set[str]]


class Patchy(Pack):
    """A pack in which some phrases have lost their usual sense to another, as if nobody had written that page.

    Nearly every anchor in Wikipedia means the obvious, so without this the models would learn to ignore context.
    Without `counts`, it knows no more than a thesaurus or a live wiki does.
    """

    def __init__(self, path, *, counts):
        super().__init__(path)
        self.about = replace(self.about, counts_links=counts)
        self.misleading, self.chosen = True, random.Random(0)
        self.articles = [id_ for (id_,) in self._query("SELECT id FROM concepts WHERE vector NOT NULL")]

    def lookup(self, phrases):
        entries, self.misled = {}, set()
        for phrase, (linked, seen, senses) in super().lookup(phrases).items():
            if senses := senses if self.about.counts_links else tuple(s for s in senses if s.named):
                entries[phrase] = Entry(linked, seen, self._misled(senses) if self.misleading else senses)
                if entries[phrase].senses != senses:
                    self.misled.add(phrase)
        return entries

    def neighbours(self, ids):
        if self.about.counts_links:
            return super().neighbours(ids)
        found = self.categories_of(ids)
        return dict(zip(found, neighbourhoods([[id_, *names] for id_, names in found.items()]), strict=True))

    def categories_of(self, ids):
        parents = self._ask(PARENTS, ids)
        return {id_: [name for (name,) in parents.get(id_, ())] for id_ in ids}

    def _misled(self, senses):
        first, rivals = senses[0], [sense for sense in senses[1:] if sense.named]
        if rivals and self.chosen.random() < FORGOTTEN:
            return (first._replace(concept=rivals[0].concept, vector=rivals[0].vector),)
        if not rivals and " " not in first.name and self.chosen.random() < IMPOSTORS:
            (other,) = self.concepts([self.chosen.choice(self.articles)]).values()
            lead = self.passages([other.id])[other.id][0].text.replace(other.name, first.name)
            (vector,) = glosses.packed([glosses.gloss(first.name, lead, list(map(titles.name, other.broader)))])
            return (first._replace(concept=other.id, vector=vector),)
        return senses


def key(phrase):
    return name_key(phrase, "en")


def hold_out(folder: Path) -> None:
    """Write the slice without the held-out pages' text, and those pages as a dump of their own."""
    head, *pages = bz2.decompress(SLICE.read_bytes()).removesuffix(b"</mediawiki>\n").split(b"<page>")
    with (folder / "rest.xml").open("wb") as rest, (folder / "held-out.xml").open("wb") as held:
        rest.write(head), held.write(head)
        for page in pages:
            if zlib.crc32(page.partition(b"</title>")[0]) % 4 == 0 and re.search(rb"\[\[(?!Category:)", page):
                held.write(b"<page>" + page)
                categories = b"".join(re.findall(rb"\[\[Category:[^\]]*\]\]", page))
                page = page.partition(b"<text")[0] + b"<text>" + categories + b"</text></revision></page>"
            rest.write(b"<page>" + page)
        rest.write(b"</mediawiki>"), held.write(b"</mediawiki>")


def held_out_pages(path: Path) -> list[HeldOut]:
    site, found = xml_dump.read_site(path), []
    for page in (page for chunk, _ in xml_dump.chunks(path) for page in xml_dump.pages(chunk, path)):
        content, anchors = markup.parse(page.text, site.namespaces, site.category_prefix), {}
        for anchor, target in [*content.links, (titles.name(page.title), page.title)]:
            anchors.setdefault(key(anchor), set()).add(key(titles.normal(target)))
        prose = [
            re.sub(r"(?m)^[*#:;].*", "", text)
            for heading, text in content.sections
            if not markup.APPENDIX.fullmatch(heading)
        ]
        texts = [markup.excerpt(text, LENGTH) for text in prose if len(text.strip()) > 300][:SECTIONS]
        if texts and page.redirect is None and not titles.is_list(page.title):
            found.append(HeldOut(page.title, [analyse(Document("", text=text), "en") for text in texts], anchors))
    return found


def collections(pages: list[HeldOut]):
    """Yield collections of (page, part). In some, parts of one page stand together as the results of a search do."""
    chosen = random.Random(0)
    pages = chosen.sample(pages, len(pages))
    while pages:
        size = chosen.choice([1, 3, 10, 40, 80])
        group, pages = pages[:size], pages[size:]
        if chosen.random() < 0.5:
            yield [(page, part) for page in group for part in page.parts]
        else:
            for place in range(SECTIONS):
                yield [(page, page.parts[place]) for page in group if place < len(page.parts)]


def examples(pages: list[HeldOut], pack: Patchy) -> dict[str, np.ndarray]:
    """Return the features of every row, with its use, and whether its phrase, its sense and its concept are linked."""
    parts, uses = [], 0
    anchors = {anchor: "" for page in pages for anchor in page.anchors}
    articles = {key(sense.concept) for entry in Pack.lookup(pack, anchors).values() for sense in entry.senses}
    for collection in collections(pages):
        found = find_candidates([part for _, part in collection], pack)
        if not found.spots:
            continue
        owners = [collection[document][0] for document in found.document]
        linked = {page.title: set().union(*page.anchors.values()) for page, _ in collection}
        concepts, labels = [key(sense.concept) for sense in found.senses], []
        for use, sense in zip(found.use.tolist(), found.sense.tolist(), strict=True):
            page, concept = owners[use], concepts[sense]
            meant = page.anchors.get(spotted := found.spots[use][0].key, ())
            # The slice lacks most redirects, so where [[phrase]] leads to no page, what it means is unknown.
            unknown = meant == {spotted} and spotted not in articles
            misled = found.spots[use][0].key in pack.misled
            labels.append(
                (bool(meant) and not unknown, concept in meant, concept in linked[page.title] or unknown, misled)
            )
        answers = dict(zip(("is_anchor", "is_meant", "is_linked", "is_misled"), np.array(labels).T, strict=True))
        parts.append(features(found, pack) | answers | {"use": found.use + uses})
        uses += len(found.spots)
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def fit(data: dict[str, np.ndarray]) -> Model:
    columns = [name for name in data if not name.startswith("is_") and name != "use"]
    rows, anchors = np.column_stack([data[name] for name in columns]), data["is_anchor"]
    chooser = fit_forest(
        rows[anchors], data["is_meant"][anchors], objective="binary", trees=96, learning_rate=0.1, min_data_in_leaf=100
    )
    best, _ = best_rows(chance(chooser.score(rows)), data["use"])
    best = best[~data["is_misled"][best]]  # The pruner says whether a sense is linked, given that it is the right one.
    pruner = fit_forest(
        rows[best], data["is_linked"][best], objective="binary", trees=96, learning_rate=0.1, min_data_in_leaf=200
    )
    return Model(columns, chooser, pruner)


def measure(model: Model, data: dict[str, np.ndarray]) -> None:
    best, _, score = model.judge(data, data["use"])
    first = np.flatnonzero(np.diff(data["use"], prepend=-1))
    answerable = np.maximum.reduceat(data["is_meant"], first) & (np.bincount(data["use"]) > 1)
    chosen, commonest = data["is_meant"][best][answerable].mean(), data["is_meant"][first][answerable].mean()
    print(f"  right sense of {answerable.sum()} ambiguous anchors: {chosen:.3f}; the commonest: {commonest:.3f}")
    right, wanted = data["is_linked"][best], np.maximum.reduceat(data["is_linked"], first).sum()
    for threshold in (0.02, 0.03, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5):
        precision, recall = right[score >= threshold].mean(), right[score >= threshold].sum() / wanted
        f1, f2 = ((1 + b) * precision * recall / (b * precision + recall) for b in (1, 4))
        print(f"  from {threshold:.2f}: precision {precision:.3f}  recall {recall:.3f}  F1 {f1:.3f}  F2 {f2:.3f}")


def main(folder: Path) -> None:
    if not (folder / "rest.pack").exists():
        folder.mkdir(parents=True, exist_ok=True)
        hold_out(folder)
        build_pack([folder / "rest.xml"], folder / "rest.pack")
    pages, models = held_out_pages(folder / "held-out.xml"), {}
    for name in ("counts", "names"):
        with Patchy(folder / "rest.pack", counts=name == "counts") as pack:
            models[name] = fit(examples([page for place, page in enumerate(pages) if place % 5], pack))
            pack.misleading = False
            print(f"With {name}:")
            measure(models[name], examples(pages[::5], pack))
    save_model(MODELS / f"{KIND}.model", KIND, {name: model.to_json() for name, model in models.items()})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
