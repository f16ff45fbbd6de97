"""Maps in other languages: `python -m benchmarks.languages [--split train] [--encoder static] [--peer PYTHON]`.

It prints each map's first names, to be read, and then the shared scorer's figures. With the Python of an environment
that has BERTopic, it times the German articles against that instead, as whole processes and in turns.
"""

import argparse
import logging
import subprocess
import sys
import tempfile
from pathlib import Path

import conspectus
from benchmarks.data import DATA, SCORERS
from benchmarks.processes import CONSPECTUS, measure
from benchmarks.speed import middle

NAMES, RUNS = 15, 3
PEER = """import gzip, json, sys, bertopic
rows = map(json.loads, gzip.open(sys.argv[1], "rt", encoding="utf-8"))
bertopic.BERTopic(language="multilingual").fit_transform([f"{row['title']} {row['text']}" for row in rows])"""


def quality(split: Path, folder: Path, encoder: str | None) -> None:
    logging.disable(logging.WARNING)
    for path in sorted(split.glob("*/*.jsonl.gz")):
        output = folder / path.parent.name / path.name.replace(".jsonl.gz", ".json")
        output.parent.mkdir(exist_ok=True)
        (topic_map := conspectus.build_map(path, encoder=encoder)).save(output)
        names = (f"{topic.name} {topic.confidence:.2f}" for topic in topic_map.topics[:NAMES])
        print(f"{path.parent.name}/{output.stem}:", " | ".join(names), flush=True)
    subprocess.run([sys.executable, SCORERS / "score_maps.py", split, folder, "--each"], check=True)


def speed(source: Path, folder: Path, peer: str) -> None:
    ours = (*CONSPECTUS, "map", source, "-o", folder / "map.html", "-o", folder / "map.json")
    _warm_up, *runs = [(measure(*ours), measure(peer, "-c", PEER, source)) for _ in range(RUNS + 1)]
    for name, costs in zip(("Conspectus", "BERTopic  "), zip(*runs, strict=True), strict=True):
        print(name, middle(costs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", default="test")
    parser.add_argument("--encoder")
    parser.add_argument("--peer")
    asked = parser.parse_args()
    split = DATA / "languages" / asked.split
    with tempfile.TemporaryDirectory() as folder:
        if asked.peer:
            speed(split / "news" / "de.jsonl.gz", Path(folder), asked.peer)
        else:
            quality(split, Path(folder), asked.encoder)


if __name__ == "__main__":
    main()
