"""The features of two linear models, whose opinions the trees then weigh.

`recurrence` is the chance that the summary repeats a term. A term says far more about that than a whole sentence
does, so a few hundred documents teach it. `wording` is what a sentence's words say of its worth: "we propose".
"""

import numpy as np

from conspectus.summaries.batch import Batch, Numbers
from conspectus.summaries.features import authors_speak
from conspectus.summaries.hashing import Cells, hashed

COMMON = 3.2  # Only words less rare than this count as wording; the others tell the subject.


def term_cells(batch: Batch) -> Cells:
    """Return the features of each term: itself, and how often, how early and beside what it occurs."""
    terms = batch.terms
    size = np.digitize(np.diff(batch.starts), [13, 25])[terms.document]
    has_title = (batch.total(terms.in_title) > 0).astype(np.int64)[terms.document]
    kind, titled = 2 * size + has_title, has_title + terms.in_title
    count = np.digitize(np.bincount(batch.words, minlength=len(size)), [2, 3, 4, 5, 7, 10, 16, 30])
    rarity, first = np.ceil(terms.rarity * 1.5).astype(np.int64), np.digitize(terms.first, [1, 2, 3, 4, 6, 9, 14, 22])
    content = np.digitize(terms.rarity, [0.1, 3.5])
    claimed = np.bincount(batch.words, np.repeat(authors_speak(batch), batch.lengths)) > 0
    before, after, in_phrase = _company(batch)
    features = [
        (terms.code,), (terms.code, kind), (terms.code, count > 0), (rarity, size), (count, content, kind),
        (first, content, kind), (titled, rarity), (titled, count), (claimed, content, size), (first, count),
        (before, content > 0), (after, content > 0), (in_phrase, count, content),
    ]  # fmt: skip
    keys = np.concatenate([hashed(number, *parts) for number, parts in enumerate(features)])
    return Cells(np.tile(np.arange(len(size)), len(features)), keys, np.ones(len(keys)), terms.document)


def _company(batch: Batch) -> tuple[Numbers, Numbers, Numbers]:
    """Return each term's first neighbours, and how often its most repeated pair of words occurs, up to 4."""
    codes, goes_on = _common_codes(batch), _goes_on(batch)
    first = np.unique(batch.words, return_index=True)[1]
    _, pair, repeats = np.unique(batch.words << 32 | np.roll(batch.words, -1), return_inverse=True, return_counts=True)
    repeated, most = np.minimum(repeats[pair], 4) * goes_on, np.zeros(len(first), np.int64)
    np.maximum.at(most, batch.words, np.maximum(repeated, np.roll(repeated, 1)))
    return np.roll(np.where(goes_on, codes, 1), 1)[first], np.where(goes_on, np.roll(codes, -1), 1)[first], most


def _common_codes(batch: Batch) -> Numbers:
    return np.where(batch.terms.rarity < COMMON, batch.terms.code, 0)[batch.words]


def _goes_on(batch: Batch) -> Numbers:
    """Tell for each word whether its sentence has another."""
    goes_on = np.ones(len(batch.words), bool)
    goes_on[batch.lengths.cumsum() - 1] = False
    return goes_on


def wording_cells(batch: Batch) -> Cells:
    """Return the features of each sentence: its common words, their pairs, and how it opens."""
    codes = _common_codes(batch)
    rows = np.repeat(np.arange(len(batch.lengths)), batch.lengths)
    opening, sentences = batch.lengths.cumsum() - batch.lengths, np.arange(len(batch.lengths))
    following = np.where(_goes_on(batch), np.roll(codes, -1), 1)
    keys = [hashed(0, codes), hashed(1, codes, following), hashed(2, codes[opening])]
    keys.append(hashed(3, codes[opening], following[opening]))
    share = 2 / np.sqrt(batch.lengths[rows])
    values = np.concatenate([share, share, np.ones(2 * len(opening))])
    return Cells(np.concatenate([rows, rows, sentences, sentences]), np.concatenate(keys), values, batch.document)
