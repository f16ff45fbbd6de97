"""What a build costs: python -m benchmarks.packs FOLDER [--large]

It builds the slice and two samples of whole articles on one core, beside a run that only decompresses each. With
--large it builds, on all cores, a dump of ten times the slice, whose copies have new titles and anchors. Linux only.
"""

import bz2
import os
import re
import resource
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from benchmarks.data import SLICE
from conspectus.api.knowledge import describe_pack

SAMPLES = ("special-export-biology.xml.bz2", "enwiki-pages-articles1-shortened.xml.bz2")
COPIES = 10


def tree_memory(process: int) -> int:
    """Return the resident bytes of a process and all its children."""
    with suppress(OSError):
        children = [
            int(child)
            for path in Path(f"/proc/{process}/task").glob("*/children")
            for child in path.read_text().split()
        ]
        own = int(Path(f"/proc/{process}/statm").read_text().split()[1]) * resource.getpagesize()
        return own + sum(map(tree_memory, children))
    return 0


def build(dump: Path, pack: Path, workers: str) -> tuple[float, str]:
    """Return the CPU seconds of the whole command, and its peaks."""
    command = [sys.executable, "-m", "conspectus", "knowledge", "build", dump, "-o", pack]
    before, memory, disk = os.times(), 0, [0]
    process = subprocess.Popen(command, env=os.environ | {"CONSPECTUS_WORKERS": workers}, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        memory = max(memory, tree_memory(process.pid))
        with suppress(OSError):
            disk.append(sum(path.stat().st_size for path in Path(f"{pack}.building").iterdir()))
        time.sleep(0.1)
    assert process.returncode == 0
    facts, seconds = describe_pack(pack), sum(os.times()[2:4]) - sum(before[2:4])
    sizes = f"pack {facts['bytes'] / 1e6:.1f} MB, {facts['concepts']:,} articles, {facts['phrases']:,} phrases"
    return seconds, f"{seconds:.1f} s of CPU, memory {memory / 1e6:.0f} MB, folder {max(disk) / 1e6:.0f} MB, {sizes}"


def decompressing(dump: Path) -> float:
    start = time.process_time()
    with bz2.open(dump) as content:
        while content.read(1 << 23):
            pass
    return time.process_time() - start


def enlarge(path: Path) -> None:
    head, start, body = bz2.decompress(SLICE.read_bytes()).removesuffix(b"</mediawiki>\n").partition(b"<page>")
    ends = re.split(rb'(?=</title>|\]\]|" />\s*<revision>)|(?=\|[^\[\]|\n]*\]\])', start + body)
    with path.open("wb") as large:
        large.write(head)
        for copy in range(COPIES):
            large.write((b" zq%c" % (ord("a") + copy)).join(ends))
        large.write(b"</mediawiki>\n")


def main(folder: Path, large: bool) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if large:
        enlarge(dump := folder / "large.xml")
        print(f"{dump.stat().st_size / 1e6:.0f} MB of XML:", build(dump, folder / "large.pack", "")[1])
        return
    for dump in [*(SLICE.parent / "dump-samples" / name for name in SAMPLES), SLICE]:
        first = decompressing(dump)
        seconds, figures = build(dump, folder / f"{dump.name.split('.')[0]}.pack", "1")
        base = (first + decompressing(dump)) / 2
        print(f"{dump.name}, {dump.stat().st_size / 1e6:.1f} MB: {figures}; {seconds / base:.1f} times {base:.2f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--large" in sys.argv)
