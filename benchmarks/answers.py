"""Given topics, and what trends and comparisons mark: `python -m benchmarks.answers [SPLIT]`."""

import logging
import random
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, islice

import numpy as np

import conspectus
from benchmarks import subjects
from benchmarks.data import DATA
from conspectus.api.map_examples import subjects_of

OF_A_FAMILY, EXAMPLES = 4, 3
SHUFFLES, PLANTINGS, PLANTED_SHARE = 200, 50, 0.3
ABSENT = ("Medieval pottery", "Coral reefs", "Sheep farming", "Volcanoes", "Chess openings")


def collections(split: str) -> Iterator[subjects.Labelled]:
    for path in sorted((DATA / "everyday" / split).glob("*/*.jsonl.gz")):
        own = conspectus.read(path, merge=False)
        yield subjects.Labelled(path.parent.name, own.title, own, subjects_of(str(path), own))
    for family, own in groupby(subjects.labelled(split), lambda one: one.family):
        yield from islice(own, OF_A_FAMILY * (family not in ("ambient", "senses")))


def weighted_f1(topic_map: conspectus.TopicMap, answers: Mapping[str, Sequence[str]], skipped=frozenset()) -> float:
    """Return the F1 of each subject with the topic of its name, weighted by the subjects' sizes."""
    found = {topic.name: set(topic.documents) - skipped for topic in topic_map.topics}
    pairs = [(found[name], set(ids) - skipped) for name, ids in answers.items()]
    scores = [2 * len(own & ids) / max(len(own) + len(ids), 1) for own, ids in pairs]
    return float(np.average(scores, weights=[len(ids) for _, ids in pairs]))


def steered(one: subjects.Labelled) -> dict[str, float]:
    """The examples do not count towards their own figure."""

    def built(given):
        return conspectus.build_map(one.collection, given=given, only_given=True)

    examples = {name: random.Random(0).sample(ids, min(EXAMPLES, len(ids))) for name, ids in one.subjects.items()}
    third = dict(list(one.subjects.items())[::3])
    partly = built([*third, *ABSENT])
    return {
        "all names": weighted_f1(built(list(one.subjects)), one.subjects),
        "with examples": weighted_f1(built(examples), one.subjects, {id_ for own in examples.values() for id_ in own}),
        "a third": weighted_f1(partly, third),
        "absent empty": float(np.mean([not topic.documents for topic in partly.topics if topic.name in ABSENT])),
    }


def with_field(topic_map: conspectus.TopicMap, values: Sequence[object]) -> conspectus.TopicMap:
    documents = (replace(one, fields={"date": value}) for one, value in zip(topic_map.documents, values, strict=True))
    return replace(topic_map, documents=conspectus.Collection(tuple(documents)))


def false_alarms(topic_map: conspectus.TopicMap, values: list[object]) -> float:
    """Return the share of shufflings after which trends mark anything."""
    shuffled = (random.Random(seed).sample(values, len(values)) for seed in range(SHUFFLES))
    return float(
        np.mean([with_field(topic_map, own).trends("date")[["mark", "trend"]].notna().any().any() for own in shuffled])
    )


def peaks_found(topic_map: conspectus.TopicMap) -> float:
    """Return how often March is marked, once dates are drawn at random and a share of one topic is moved there."""
    found = []
    for seed in range(PLANTINGS):
        chance = random.Random(seed)
        topic = chance.choice([one for one in topic_map.topics if len(one.documents) >= 50])
        moved = set(chance.sample(topic.documents, round(PLANTED_SHARE * len(topic.documents))))
        dates = [f"2025-{3 if one.id in moved else chance.randint(1, 12):02}" for one in topic_map.documents]
        trends = with_field(topic_map, dates).trends("date").set_index(["topic_id", "group"])
        found.append(trends.loc[(topic.id, "2025-03"), "mark"] == "higher")
    return float(np.mean(found))


def main(split: str = "test") -> None:
    logging.disable(logging.WARNING)
    figures = defaultdict(list)
    for one in collections(split):
        figures[one.family].append(steered(one))
    for family, own in figures.items():
        print(f"{family:11}", "  ".join(f"{name} {np.mean([one[name] for one in own]):.3f}" for name in own[0]))
    complaints = conspectus.build_map(DATA / "everyday" / split / "complaints" / "airlines-1600.jsonl.gz")
    print(f"complaints: alarms {false_alarms(complaints, [one.fields['date'] for one in complaints.documents]):.3f}")
    print(f"complaints: peaks found {peaks_found(complaints):.2f}")
    for path in sorted((DATA / "result-lists").glob("*.jsonl.gz"))[::8]:
        topic_map = conspectus.build_map(path)
        if any(years := [one.year for one in topic_map.documents]):
            print(f"{topic_map.title}: alarms {false_alarms(topic_map, years):.3f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
