"""The collections that people sorted into subjects, and the variants of them that the models of a map learn from."""

import random
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import chain, groupby, islice
from pathlib import Path
from typing import NamedTuple

from benchmarks import senses
from benchmarks.data import DATA
from conspectus.api.map_examples import subjects_of
from conspectus.api.reading import read
from conspectus.data.documents import Collection, Document
from conspectus.maps.building import Draft
from conspectus.maps.reader import Reader
from conspectus.text.encoders import DEFAULT, MULTILINGUAL, STATIC, open_encoder

FOR_RESEARCH_ONLY = "train/ambient/*"
KEPT_SHARE, STRAY_SHARE = 0.75, 0.1
SENTENCES = DATA / "languages" / "train" / "sentences"
STRAY = "stray-"
OF_A_FAMILY = 6
UNLIKE = {"senses": ("tickets",), "arxiv": ("senses", "senses", "mesh"), "mesh": ("arxiv", "senses")}
NON_ANSWERS = (
    "Nothing really", "No", "no idea", "I have no comments", "Not relevant", "Don't know", "thank you", "ok", "Fine",
    "None at all", "Same as before", "Nothing else", "not really", "Yes", "Can't say", "Good", "No thanks", "unsure",
    "does not apply", "dunno", "nah", "as stated before", "no opinion", "No suggestions", "prefer not to say", "tbd",
)  # fmt: skip
ANSWERS = (
    "cost", "speed", "staff", "parking", "food", "noise", "pay", "safety", "size", "design", "time", "help", "choice",
    "training", "location", "value", "service", "comfort", "hours", "space", "access", "management", "taste", "wifi",
)  # fmt: skip


class Labelled(NamedTuple):
    """A collection, and the ids of each subject's documents."""

    family: str
    name: str
    collection: Collection
    subjects: dict[str, list[str]]

    def draft(self, reader: Reader) -> Draft:
        """Return the collection's topic graph, with all that led to it."""
        return Draft.of(self.collection, reader)

    def having(self, documents: list[Document]) -> "Labelled":
        """Return the same with other documents. A copy's id is its original's, and then a slash."""
        pairs = [(document.id.partition("/")[0], document.id) for document in documents]
        found = {name: [own for first, own in pairs if first in ids] for name, ids in self.subjects.items()}
        collection = replace(self.collection, documents=tuple(documents), rows=())
        return self._replace(collection=collection, subjects={name: ids for name, ids in found.items() if ids[1:]})


def paths(split: str) -> list[Path]:
    """Return the files of a split's collections, without those that no shipped model may learn from."""
    found = (path for name in ("maps", "short-texts") for path in sorted((DATA / name / split).glob("*/*.jsonl.gz")))
    return [path for path in found if not path.match(FOR_RESEARCH_ONLY)]


@cache
def labelled(split: str) -> list[Labelled]:
    """Return the collections of a split. For training, searches of Wikipedia stand in for those of the web."""
    searches = senses.searches().items() if split == "train" else ()
    files = [(path, read(path, merge=False)) for path in paths(split)]
    return [
        *(Labelled("senses", word, Collection(tuple(found)), subjects) for word, (found, subjects) in searches),
        *(Labelled(path.parent.name, own.title, own, subjects_of(str(path), own)) for path, own in files),
    ]


@cache
def stray_sources(family: str) -> list[Labelled]:
    """Return a family's collections. Much of the Wikipedia slice is near to arXiv, so only everyday subjects serve."""
    own = [one for one in labelled("train") if one.family == family]
    if family != "senses":
        return own
    kept = [(one, set(chain(*one.subjects.values()))) for one in own if one.name in senses.EVERYDAY]
    return [one.having([document for document in one.collection if document.id in ids]) for one, ids in kept]


def thinned(one: Labelled, seed: int) -> Labelled:
    """Return the collection without some of its documents. Its clusters then differ, which makes it a new lesson."""
    return one.having(random.Random(seed).sample(one.collection.documents, round(KEPT_SHARE * len(one.collection))))


def strays(one: Labelled, seed: int) -> list[Document]:
    """Return documents that are unrelated to a collection. For short texts they are titles and non-answers.

    Among abstracts a snippet is lengthened with others of its search, or its length alone would betray it.
    """
    chance = random.Random(f"{one.name} {seed}")
    family = chance.choice(UNLIKE.get(one.family, ("senses",)))
    pool = [(document, other) for other in stray_sources(family) for document in other.collection]
    found = []
    for own, other in chance.sample(pool, round(STRAY_SHARE * len(one.collection))):
        names = [name for name, ids in other.subjects.items() if own.id in ids]
        more = chance.sample(other.collection.documents, 4 * (family == "senses" and one.family != "tickets"))
        found.append(replace(own, text=" ".join(each.text for each in [own, *more]), fields={"subjects": names}))
    if one.family == "tickets":
        found = [Document("", "", own.title) for own in found]
        found += [Document("", "", text) for text in chance.choices(NON_ANSWERS, k=chance.choice([8, 20, 80]))]
    return [replace(own, id=f"{STRAY}{number}") for number, own in enumerate(found)]


def untidy(one: Labelled, seed: int) -> Labelled:
    """Return the collection thinned and with strays. Short texts also get copies."""
    chance, documents = random.Random(seed), list(thinned(one, seed).collection)
    for own in chance.sample(documents, 6 if one.family == "tickets" else 0):
        documents += [replace(own, id=f"{own.id}/{number}") for number in range(chance.choice([1, 3, 15]))]
    return one.having(documents + strays(one, seed))


def surveys() -> Iterator[Labelled]:
    """Yield invented answers of a word or two, with non-answers among them."""
    for seed in range(9):
        chance, documents, subjects = random.Random(seed), [], {}
        for word in chance.sample(ANSWERS, chance.randint(4, 8)):
            forms = chance.choices([word, word, word.title(), f"the {word}", f"better {word}"], k=chance.randint(4, 30))
            documents += [Document(f"{word}{number}", "", text) for number, text in enumerate(forms)]
            subjects[word] = [one.id for one in documents[-len(forms) :]]
        nothing = chance.choices(NON_ANSWERS, k=chance.choice([10, 60]))
        documents += [Document(f"{STRAY}{number}", "", text) for number, text in enumerate(nothing)]
        yield Labelled("surveys", str(seed), Collection(tuple(documents)), subjects)


def sentences(code: str) -> Labelled:
    """Return a language's sentences of SIB-200. They are short, and seldom say the name of their subject."""
    own = read(path := SENTENCES / f"{code}.jsonl.gz", merge=False)
    return Labelled("sentences", code, own, subjects_of(str(path), own))


def without_two_subjects(one: Labelled, seed: int) -> Labelled:
    left_out = set(chain(*random.Random(seed).sample(list(one.subjects.values()), 2)))
    return one.having([document for document in one.collection if document.id not in left_out])


def variants() -> Iterator[tuple[Labelled, Reader]]:
    """Yield each training collection whole and untidy, and in turns one of the two on the static encoder as well."""
    usual, static = Reader(open_encoder(DEFAULT)), Reader(open_encoder(STATIC))
    for number, one in enumerate(labelled("train")):
        yield from ((one, usual), (untidy(one, 0), usual), (untidy(one, 1) if number % 2 else one, static))
    for number, one in enumerate(surveys()):
        yield one, static if number % 3 == 2 else usual
    for seed in range(OF_A_FAMILY):
        one = without_two_subjects(sentences("en"), seed) if seed % 2 else sentences("en")
        yield thinned(one, seed), static if seed % 3 == 2 else usual


def multilingual_variants() -> Iterator[tuple[Labelled, Reader]]:
    """Yield, on the multilingual encoder, some English collections of each family, and each language's sentences.

    Those are the same in all languages, so each is thinned in its own way, and once more without two subjects.
    """
    reader = Reader(open_encoder(MULTILINGUAL))
    for _, family in groupby(labelled("train"), lambda one: one.family):
        for one in islice(family, OF_A_FAMILY):
            yield from ((one, reader), (untidy(one, 0), reader))
    yield from ((one, reader) for one in islice(surveys(), OF_A_FAMILY))
    for seed, path in enumerate(sorted(SENTENCES.glob("*.jsonl.gz"))):
        one = sentences(path.name.partition(".")[0])
        yield from ((thinned(one, seed), reader), (without_two_subjects(one, seed), reader))
