"""The maps' quality by the shared scorers: `python -m benchmarks.maps [--split train] [--encoder static] [--trust]`."""

import argparse
import logging
import subprocess
import sys
import tempfile
from pathlib import Path

import conspectus
from benchmarks.data import DATA, SCORERS

SETS = ("maps", "short-texts", "everyday")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", default="test")
    parser.add_argument("--trust", action="store_true", help="run score_trust.py instead, on the default settings")
    for name in ("--encoder", "--knowledge", "--selector"):
        parser.add_argument(name, default=argparse.SUPPRESS)
    settings = vars(parser.parse_args())
    name = settings.pop("split")
    splits = [DATA / folder / name for folder in SETS]
    if settings.pop("trust"):
        subprocess.run([sys.executable, SCORERS / "score_trust.py", *splits], check=True)
        return
    logging.disable(logging.WARNING)
    for split in splits:
        with tempfile.TemporaryDirectory() as folder:
            for path in sorted(split.glob("*/*.jsonl.gz")):
                output = Path(folder, path.parent.name, path.name.replace(".jsonl.gz", ".json"))
                output.parent.mkdir(exist_ok=True)
                conspectus.build_map(path, **settings).save(output)
            print(split.parent.name, flush=True)
            subprocess.run([sys.executable, SCORERS / "score_maps.py", split, folder], check=True)


if __name__ == "__main__":
    main()
