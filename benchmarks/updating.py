"""How well documents are filed into a map, and whether an update keeps its topics and corrections.

python -m benchmarks.updating [LISTS]     the first so many of data/result-lists, spread evenly; by default 8
"""

import sys
from dataclasses import replace
from functools import partial

import numpy as np

import conspectus
from benchmarks.data import DATA
from benchmarks.processes import keep_to_one_process
from conspectus.api.maps import converted
from conspectus.api.updating import filing_reader, update_map
from conspectus.maps.editing.corrections import corrected
from conspectus.text.mentions import mentioning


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
    whole, (new, known) = conspectus.build_map(collection), split(collection)
    ids = {one.id for one in known}
    kept = [
        replace(topic, documents=tuple(ids.intersection(topic.documents)), memberships={}) for topic in whole.topics
    ]
    after = converted(replace(whole, topics=tuple(kept), documents=replace(known, rows=()))).with_documents(new)
    by_name = [mentioning([topic.name, *topic.aliases], new.documents) for topic in whole.topics]
    wanted, filed, named = (
        np.array([[one.id in own for one in new] for own in groups])
        for groups in ([one.documents for one in whole.topics], [one.documents for one in after.topics], by_name)
    )
    return f1(filed, wanted), f1(named, wanted)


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
        before, _ = corrected(before, correction, partial(filing_reader, before))
    after, old = update_map(before, collection), {one.id for one in known}

    def facts(topics):
        return [(one.id, one.name, one.broader, old.intersection(one.documents)) for one in topics]

    kept = facts(after.topics[: len(before.topics)]) == facts(before.topics)
    return kept and len(after.documents) == len(collection), [one.name for one in after.topics[len(before.topics) :]]


def main(count=8):
    paths, scores = sorted((DATA / "result-lists").glob("*.gz")), []
    for path in paths[:: len(paths) // count][:count]:
        collection = conspectus.read(path)
        scores.append(filing(collection))
        print(path.name, "F1 {:.2f}, by name {:.2f}".format(*scores[-1]), "kept, proposed:", *keeping(collection))
    print("filing F1 {:.2f}, by name alone {:.2f}".format(*np.mean(scores, axis=0)))


if __name__ == "__main__":
    keep_to_one_process()
    main(*map(int, sys.argv[1:]))
