"""Gathering the three kinds of candidate (Henß 5.3.2) and their features into a table."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from conspectus.keyphrases.candidates.batch import Array, Batch, Columns, ranks
from conspectus.keyphrases.candidates.keywords import describe_keywords, own_keywords
from conspectus.keyphrases.candidates.phrase_features import describe_phrases
from conspectus.keyphrases.candidates.phrases import find_phrases
from conspectus.keyphrases.candidates.table import Table
from conspectus.keyphrases.candidates.terms import describe_terms
from conspectus.keyphrases.learned.memory import Memory
from conspectus.keyphrases.learned.neighbours import profile
from conspectus.keyphrases.learned.probe import describe_words
from conspectus.keyphrases.vocabulary.index import Index, Term, label_key
from conspectus.text.preferences import Preferences

# How many terms each feature proposes for a document, and above what value. All but the first may propose a term that
# the text lacks. Without the last one's floor, a small vocabulary would have all its terms proposed for any text.
PROPOSALS = {
    "term_sentences": (400, 0),
    "regression": (80, 0),
    "neighbour_votes": (30, 0),
    "term_text_similarity": (15, 0.33),
}


class Finder:
    """Finds candidates in one language. The documents must be `reworded` by the same `preferences`."""

    def __init__(
        self,
        language: str,
        probe: Array | None,
        memory: Memory,
        vocabulary: Sequence[Term] = (),
        preferences: Preferences | None = None,
    ) -> None:
        self.probe, self.memory, self.users = probe, memory, (preferences or Preferences()).synonyms(language)
        terms = map(self._with_preferred, vocabulary) if self.users.names else vocabulary
        self.index = Index(terms, map(self.users.in_text, memory.names.values()), language)
        self.synonyms = self.index.synonyms | {key: self.index.key(name) for key, name in self.users.names.items()}
        self.neighbours = memory.neighbours(self.index) if memory.examples else None

    def table(self, batch: Batch, as_tags: bool = False) -> Table:
        """Return the batch's candidates. The ranker is told if they are wanted `as_tags`, of one word each."""
        phrases = find_phrases(batch, self.synonyms, as_tags)
        table = Table(batch, phrases, phrases.keys.copy(), phrases.document.tolist())
        if phrases.keys:
            table.add(describe_phrases(batch, phrases))
            if self.probe is not None:
                table.add(describe_words(batch, phrases, self.probe))
        if self.index.terms:
            self._add_terms(table)
        self._add_keywords(table)
        if self.memory.documents:
            table.add(self.memory.describe(table.keys))
        table.add({"text_length": batch.lengths[table.document], "as_tags": np.array(as_tags)})
        return table

    def _with_preferred(self, term: Term) -> Term:
        """Return the term with its labels also as the reworded documents have them."""
        own = term.labels_in(self.users.language)
        labels = [*dict.fromkeys([*own, *map(self.users.in_text, own)])]
        return replace(term, labels={**term.labels, self.users.language: labels})

    def _add_terms(self, table: Table) -> None:
        index, grids = self.index, describe_terms(table.batch, self.index)
        if self.neighbours:
            grids |= self.neighbours.describe([profile(analysis) for analysis in table.batch.analyses])
        document, term = np.nonzero(self._proposed(table, grids))
        rows = table.rows(document.tolist(), [index.keys[number] for number in term.tolist()])
        table.terms = {row: index.terms[number] for row, number in zip(rows, term.tolist(), strict=True)}
        table.listed = set(np.array(rows, int)[term < index.listed].tolist())
        columns = {name: grid[document, term] for name, grid in grids.items()}
        columns |= {f"{name}_rank": 1 / (1 + ranks(columns[name], document)) for name in PROPOSALS if name in columns}
        table.add(columns | {"term_words": index.sizes[term], "in_vocabulary": term < index.listed}, rows)

    def _proposed(self, table: Table, grids: Columns) -> Array:
        proposed = np.zeros((len(table.batch.analyses), len(self.index.terms)), bool)
        for name in PROPOSALS.keys() & grids.keys():
            most, floor = min(PROPOSALS[name][0], len(self.index.terms)), PROPOSALS[name][1]
            best = np.argpartition(-grids[name], most - 1, axis=1)[:, :most]
            documents = np.arange(len(best))[:, None]
            proposed[documents, best] |= grids[name][documents, best] > floor
        for document, key in zip(table.document, table.keys, strict=True):
            if key in self.index.numbers:
                proposed[document, self.index.numbers[key]] = True
        return proposed

    def _add_keywords(self, table: Table) -> None:
        found = {
            (document, self.synonyms.get(key, key)): keyword
            for document, analysis in enumerate(table.batch.analyses)
            for keyword in map(self.users.in_text, own_keywords(analysis.document))
            if (key := label_key(keyword, analysis.language))
        }
        if found:
            documents, keys = zip(*found, strict=True)
            rows = table.rows(documents, keys)
            table.keywords = dict(zip(rows, found.values(), strict=True))
            table.add(describe_keywords(table.batch, np.array(documents), [*found.values()]), rows)
