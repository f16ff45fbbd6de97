"""Merging: the shared scorer's figures, and the time for 5,000 and 50,000 references, without reading them."""

import subprocess
import sys
import time
from dataclasses import replace

from benchmarks.data import DATA, SCORERS
from benchmarks.processes import keep_to_one_process
from benchmarks.reading import documents
from conspectus.readers.collecting import collect_references

KINDS = {
    "every tenth a duplicate": {},
    "all with one title and no DOI": {"title": "A title that every one of them has", "doi": None},
    "all with one DOI": {"doi": "10.5555/book"},
}


def main() -> None:
    """Print the scores, and a row for each kind of collection and size."""
    subprocess.run([sys.executable, SCORERS / "score_duplicates.py", DATA / "duplicates"], check=True)
    print("| references | records | CPU seconds |\n|---|---|---|")
    for kind, facts in KINDS.items():
        for count in (5_000, 50_000):
            given = [replace(document, **facts) for document in documents(count)]
            start = time.process_time()
            collect_references(given, "generated")
            print(f"| {kind} | {count:,} | {time.process_time() - start:.1f} |", flush=True)


if __name__ == "__main__":
    keep_to_one_process()
    main()
