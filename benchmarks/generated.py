"""Any number of abstracts, generated from the arXiv set: no two are copies, and their vocabulary keeps growing.

After the real ones, each is a real abstract in which every third sentence comes from another paper of its category,
and whose rare words have new spellings. Each round over the set has new spellings of its own, and so each adds as many
words as the set has rare ones: more than real text would, whose vocabulary grows ever more slowly.
"""

import gzip
import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from typing import Any

from benchmarks.data import rows
from benchmarks.processes import ARXIV

RARE = 3  # A word is rare if at most so many papers have it.
WORD = re.compile(r"(?<![\\\w])[A-Za-z]{5,}")
SENTENCE_END = re.compile(r"(?<=[a-z]\.) (?=[A-Z])")

Paper = dict[str, Any]


def generated(size: int, folder: Path) -> Path:
    """Write so many abstracts, and return the file."""
    path = folder / f"generated-{size}.jsonl.gz"
    with gzip.open(path, "wt", encoding="utf-8", compresslevel=1) as lines:
        lines.writelines(json.dumps(paper) + "\n" for paper in islice(_papers(rows(ARXIV)), size))
    return path


def _papers(real: list[Paper]) -> Iterator[Paper]:
    yield from real
    spread = Counter(word for paper in real for word in set(WORD.findall(f"{paper['title']} {paper['text']}".lower())))
    chance, sentences = random.Random(0), defaultdict(list)
    for paper in real:
        sentences[paper["subjects"][0]] += SENTENCE_END.split(paper["text"])
    for round_ in count(1):
        syllable = "bdfgklmnprtvz"[round_ % 13] + "aeiou"[round_ % 5]

        def respelled(word: re.Match[str], syllable: str = syllable) -> str:
            return word[0][:2] + syllable + word[0][2:] if spread[word[0].lower()] <= RARE else word[0]

        for paper in real:
            own, others = SENTENCE_END.split(paper["text"]), sentences[paper["subjects"][0]]
            mixed = [chance.choice(others) if place % 3 == 2 else one for place, one in enumerate(own)]
            text = " ".join(mixed if own[2:] else [*own, chance.choice(others)])
            title, text = WORD.sub(respelled, paper["title"]), WORD.sub(respelled, text)
            yield {"id": f"{round_}:{paper['id'][6:]}", "title": f"{title} ({round_})", "text": text} | {
                key: paper[key] for key in ("year", "subjects") if key in paper
            }
