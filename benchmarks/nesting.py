"""The nesting and the kinds of the maps of `result-lists`: `python -m benchmarks.nesting FOLDER`.

It saves the maps in FOLDER, or reads those that are there. It also writes links.txt and kinds.txt there, which are the
samples to be judged by reading.
"""

import logging
import random
import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean, median

import conspectus
from benchmarks.backbone import sources
from benchmarks.data import DATA
from conspectus.knowledge.names import name_key

LINKS, KINDS = 200, 100


def mesh_agreement(links: list[tuple[str, str]]) -> dict[str, list[bool]]:
    """Return whether MeSH has the upper name above the lower, for the links with both ends in one of its branches."""
    numbers = defaultdict(set)
    for row in sources.table("mesh-2024.tsv.xz", "\t"):
        for name in (row["name"], *row["synonyms"].split("|")):
            numbers[name_key(name, "en")].update(row["tree_numbers"].split("|"))
    found = defaultdict(list)
    for link in links:
        uppers, lowers = (numbers[name_key(name, "en")] - {""} for name in link)
        for branch, width in {"one tree, such as C10": 3, "one letter, such as D": 1}.items():
            if {one[:width] for one in uppers} & {one[:width] for one in lowers}:
                found[branch].append(any(lower.startswith(f"{upper}.") for upper in uppers for lower in lowers))
    return found


def main(folder: Path) -> None:
    logging.disable(logging.WARNING)
    folder.mkdir(exist_ok=True)
    maps = {}
    for path in sorted((DATA / "result-lists").glob("*.jsonl.gz")):
        if not (saved := folder / path.name.replace(".jsonl.gz", ".json")).exists():
            conspectus.build_map(path).save(saved)
        maps[saved.stem] = {topic.id: topic for topic in conspectus.load_map(saved).topics}
    topics = [(name, topic) for name, own in maps.items() for topic in own.values()]
    links = [(name, maps[name][id_].name, topic.name) for name, topic in topics for id_ in topic.broader]
    tops = [sum(not topic.broader for topic in own.values()) for own in maps.values()]
    print(f"{len(topics)} topics, {len(links)} links; at the top {min(tops)} to {max(tops)}, median {median(tops)}")
    print(f"with a kind {fmean(bool(topic.kind) for _, topic in topics):.3f}", end=", ")
    print(f"doubtful {fmean(topic.is_doubtful for _, topic in topics):.3f}")
    for branch, own in mesh_agreement([link[1:] for link in links if link[0].startswith("medicine")]).items():
        print(f"both ends in {branch}: MeSH agrees with {sum(own)} of {len(own)}")
    kinds = [(name, topic.name, topic.kind) for name, topic in topics if topic.kind]
    for name, rows, count in (("links", links, LINKS), ("kinds", kinds, KINDS)):
        drawn = random.Random(0).sample(rows, min(count, len(rows)))
        (folder / f"{name}.txt").write_text("".join("\t".join(row) + "\n" for row in drawn), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
