"""From documents with their keyphrases to the ranker's training rows.

Whatever is learned from the answers is learned from other folds than the row's own (Henß 5.3.2). Otherwise every
keyphrase would be known from its own document, and the ranker would trust a memory that new documents lack.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from conspectus import progress
from conspectus.keyphrases.candidates.batch import Array, Batch, batches
from conspectus.keyphrases.candidates.finder import Finder
from conspectus.keyphrases.candidates.phrases import find_phrases
from conspectus.keyphrases.candidates.table import Table
from conspectus.keyphrases.candidates.terms import describe_terms
from conspectus.keyphrases.learned import probe
from conspectus.keyphrases.learned.memory import Memory, Record
from conspectus.keyphrases.learned.neighbours import profile
from conspectus.keyphrases.training.examples import Example, Lesson
from conspectus.keyphrases.vocabulary.index import Index
from conspectus.learning.folds import deal, held_out

FOLDS = 8


class Rows(NamedTuple):
    """The candidates of some documents of one fold, and how many keyphrases those documents have."""

    fold: int
    names: list[str]
    features: Array
    targets: Array
    weight: float
    wanted: int


@dataclass
class Study:
    """What each fold of the lessons teaches besides the ranker; a memory is kept only if it is to `remember`."""

    lessons: Sequence[Lesson]
    remember: bool
    moments: list[dict[str, Array]] = field(default_factory=lambda: [{} for _ in range(FOLDS)])
    records: list[list[Record]] = field(default_factory=lambda: [[] for _ in range(FOLDS)])

    def read(self) -> "Study":
        """Take note of every example."""
        for lesson in self.lessons:
            if self.remember or not (lesson.as_tags or lesson.only_vocabulary):
                indexes = _indexes(lesson) if self.remember else {}
                for fold, batch, examples in _batches(lesson, "Learning from the keyphrases"):
                    self._note(fold, batch, examples, lesson.weight, indexes.get(batch.language))
        return self

    def probes(self, without: int | None = None) -> dict[str, Array]:
        """Return each language's probe, learned from all folds but one."""
        sums = defaultdict(list)
        for fold, own in enumerate(self.moments):
            for language in own if fold != without else ():
                sums[language].append(own[language])
        return {language: probe.solve(np.sum(parts, axis=0)) for language, parts in sums.items()}

    def rows(self) -> Iterator[Rows]:
        """Yield every example's candidates, described by what the other folds teach."""
        for lesson in self.lessons:
            others, current = [others for others, _ in held_out(self.records)], None
            for fold, batch, examples in _batches(lesson, "Describing candidates"):
                if current != (fold, batch.language):
                    current, weights = (fold, batch.language), self.probes(fold).get(batch.language)
                    finder = Finder(batch.language, weights, Memory.of(others[fold]), lesson.vocabulary)
                yield _rows(fold, finder.table(batch, lesson.as_tags), examples, finder.index, lesson)

    def _note(self, fold: int, batch: Batch, examples: list[Example], weight: float, index: Index | None) -> None:
        phrases = find_phrases(batch, {})
        wanted = [example.answers() for example in examples]
        if phrases.keys:
            chosen = np.array([key in wanted[n] for n, key in zip(phrases.document, phrases.keys, strict=True)])
            sums = self.moments[fold]
            sums[batch.language] = sums.get(batch.language, 0) + weight * probe.moments(batch, phrases, chosen)
        if index:
            matches = describe_terms(batch, index)["term_sentences"]
            for (analysis, texts), counts in zip(examples, matches, strict=True):
                keys = (mention.key for mention in analysis.mentions)
                mentioned = frozenset(index.synonyms.get(key, key) for key in keys)
                matched = frozenset(index.keys[term] for term in np.flatnonzero(counts))
                given = {key: text for text in texts if (key := index.key(text))}
                self.records[fold].append(Record(given, mentioned, matched, profile(analysis)))


def _indexes(lesson: Lesson) -> dict[str, Index]:
    texts = [text for example in lesson.examples for text in example.keyphrases]
    languages = {example.analysis.language for example in lesson.examples}
    return {language: Index(lesson.vocabulary, texts, language) for language in languages}


def _batches(lesson: Lesson, activity: str) -> Iterator[tuple[int, Batch, list[Example]]]:
    done = 0
    for fold, examples in enumerate(deal(lesson.examples, FOLDS)):
        examples.sort(key=lambda example: example.analysis.language)
        waiting = iter(examples)
        for batch in batches(example.analysis for example in examples):
            progress.report(activity, done, len(lesson.examples))
            done += len(batch.analyses)
            yield fold, batch, [next(waiting) for _ in batch.analyses]


def _rows(fold: int, table: Table, examples: list[Example], index: Index, lesson: Lesson) -> Rows:
    wanted = [
        example.tags() if lesson.as_tags else {index.synonyms.get(key, key): 1.0 for key in example.answers()}
        for example in examples
    ]
    targets = np.array([wanted[n].get(key, 0) for n, key in zip(table.document, table.keys, strict=True)], np.float32)
    kept = np.array(sorted(table.listed), int) if lesson.only_vocabulary else np.arange(len(targets))
    if lesson.as_tags:
        kept = np.flatnonzero(table.matrix(["words"])[:, 0] == 1)
    names, count = table.names(), sum(len(example.keyphrases) for example in examples)
    return Rows(fold, names, table.matrix(names)[kept], targets[kept], lesson.weight, count)
