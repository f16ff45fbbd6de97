"""The maps' quality on the test splits, by the shared scorer: `python -m benchmarks.maps [KNOWLEDGE [SELECTOR]]`."""

import subprocess
import sys
import tempfile
from pathlib import Path

import conspectus
from benchmarks import subjects
from benchmarks.data import SCORERS


def main(knowledge: str = "builtin", selector: str = "learned") -> None:
    paths = subjects.paths("test")
    for split in sorted({path.parents[1] for path in paths}):
        with tempfile.TemporaryDirectory() as folder:
            for path in (path for path in paths if path.parents[1] == split):
                output = Path(folder, path.parent.name, path.name.replace(".jsonl.gz", ".json"))
                output.parent.mkdir(exist_ok=True)
                conspectus.build_map(path, knowledge=knowledge, selector=selector).save(output)
            print(split.parent.name, flush=True)
            subprocess.run([sys.executable, SCORERS / "score_maps.py", split, folder], check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
