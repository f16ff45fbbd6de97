"""How well documents are filed into a map, and whether an update keeps its topics and corrections.

python -m benchmarks.updating [LISTS]     the first so many of data/result-lists, spread evenly; by default 8
"""

import json
import sys
import time
from dataclasses import replace

import numpy as np

import conspectus
from benchmarks.data import DATA
from benchmarks.processes import keep_to_one_process
from conspectus.api.updating import update_map
from conspectus.maps.editing.corrections import corrected
from conspectus.maps.editing.filing import Filer
from conspectus.maps.editing.gathering import gathered
from conspectus.maps.editing.skimming import Skim


def f1(found, wanted):
    return 2 * (found & wanted).sum() / max(found.sum() + wanted.sum(), 1)


def split(collection):
    """A list has its newest documents first."""
    tenth = len(collection) // 10
    return [
        replace(collection, documents=part) for part in (collection.documents[:tenth], collection.documents[tenth:])
    ]


def filing(collection):
    """Return the F1 with which the newest tenth, once taken out of a map, is put back: learned, and by name alone."""
    topics, (new, known) = conspectus.build_map(collection).topics, split(collection)
    wanted = np.array([[one.id in topic.documents for one in new] for topic in topics])
    skim = Skim(new.documents)
    by_name = np.array([skim.mentions([topic.name, *topic.aliases]) > 0 for topic in topics])
    return f1(Filer(topics, known.documents).members(new.documents), wanted), f1(by_name, wanted)


def keeping(collection):
    """Correct a map of the older documents in every way, and add the rest. Return what held, and the proposals."""
    _, known = split(collection)
    before = conspectus.build_map(known)
    ids, sample = [topic.id for topic in before.topics], before.topics[0].documents[0]
    for correction in (
        {"kind": "rename", "topic": ids[0], "name": "My own name"},
        {"kind": "merge", "topic": ids[5], "into": ids[4]},
        {"kind": "remove", "topic": ids[6]},
        {"kind": "move", "topic": ids[-1], "under": None},
        {"kind": "add", "names": ["Open problems"]},
        {"kind": "exclude", "topic": ids[0], "document": sample},
        {"kind": "include", "topic": ids[-2], "document": known[0].id},
    ):
        before, _ = corrected(before, correction)
    after, old = update_map(before, collection), {one.id for one in known}

    def facts(topics):
        return [(one.id, one.name, one.broader, old.intersection(one.documents)) for one in topics]

    kept = facts(after.topics[: len(before.topics)]) == facts(before.topics)
    return kept and len(after.documents) == len(collection), [one.name for one in after.topics[len(before.topics) :]]


def categories(path):
    """Return the F1 of the documents found for the names of a collection's subjects: gathered, and by name alone."""
    documents = conspectus.read(path).documents
    subjects = json.loads(path.with_name(path.name.replace("jsonl.gz", "subjects.json")).read_text())
    wanted, skim = np.array([[one.id in own for one in documents] for own in subjects.values()]), Skim(documents)
    by_name = np.array([skim.mentions([name]) > 0 for name in subjects])
    return f1(gathered(list(subjects), skim), wanted), f1(by_name, wanted)


def speed():
    documents = conspectus.read(sorted((DATA / "arxiv-25k").glob("*.gz"))).documents
    filer = Filer(conspectus.build_map(documents[:500]).topics, documents[:500])
    for count in (2_000, 8_000):
        start = time.process_time()
        filer.members(documents[-count:])
        print(f"filing {count:,} abstracts: {time.process_time() - start:.1f} CPU s")


def main(count=8):
    paths, scores = sorted((DATA / "result-lists").glob("*.gz")), []
    for path in paths[:: len(paths) // count][:count]:
        collection = conspectus.read(path)
        scores.append(filing(collection))
        print(path.name, "F1 {:.2f}, by name {:.2f}".format(*scores[-1]), "kept, proposed:", *keeping(collection))
    print("filing F1 {:.2f}, by name alone {:.2f}".format(*np.mean(scores, axis=0)))
    for folder in ("short-texts/test/tickets", "maps/test/arxiv"):
        found = [categories(path) for path in sorted((DATA / folder).glob("*.gz"))]
        print("categories on {}: F1 {:.2f}, by name alone {:.2f}".format(folder, *np.mean(found, axis=0)))
    speed()


if __name__ == "__main__":
    keep_to_one_process()
    main(*map(int, sys.argv[1:]))
