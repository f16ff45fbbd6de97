"""Texts as bags of stems and as word vectors, in tables that grow as the crawl goes on."""

import math
import re
from array import array
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from conspectus.text import languages, vectors
from conspectus.text.languages import frequencies

Numbers = NDArray[np.float64]

WORD = re.compile(r"[^\W_]+")
MOST_WORDS = 3000  # Of a page. Its subject is plain by then.
LONGEST_WORD = 30
DIMENSIONS = 128  # The first half of a word vector holds nearly all its meaning.
AT_ONCE = 500
COMMONEST, RAREST = 6.5, 3.0  # On the Zipf scale.


class Vocabulary:
    """Numbers the stems that have been met, and knows how rare each is in everyday text, from 0 to 1.

    Rarity among the fetched pages would not do: the better the crawl, the commoner the subject's own words are there.
    """

    def __init__(self, language: str) -> None:
        self.language = language
        self.rarity = array("f")
        self._stemmer = languages.get(language).stemmer
        self._ignored = languages.get(language).function_words, languages.get("en").function_words
        self._stems: dict[str, int] = {}
        self._words: dict[str, int | None] = {}

    def number(self, word: str) -> int | None:
        """Return the number of a lower-case word's stem, or None if the word names no subject."""
        if word not in self._words:
            is_noise = not 1 < len(word) <= LONGEST_WORD or sum(map(str.isdigit, word)) > len(word) / 2
            self._words[word] = None if is_noise or any(word in words for words in self._ignored) else self._enter(word)
        return self._words[word]

    def _enter(self, word: str) -> int:
        number = self._stems.setdefault(self._stemmer.stemWord(word), len(self._stems))
        if number == len(self.rarity):
            zipf = max(frequencies.zipf(word, self.language), frequencies.zipf(word, "en"))
            self.rarity.append(min(1.0, max(0.05, (COMMONEST - zipf) / (COMMONEST - RAREST))))
        return number


class Bags:
    """A row for each text. Adding one is cheap; the tables catch up when they are asked for.

    Words wait in memory until `vectors` is called, so where it never is, they must not be kept.
    """

    def __init__(self, vocabulary: Vocabulary, *, with_vectors: bool = True) -> None:
        self._vocabulary, self._with_vectors = vocabulary, with_vectors
        self._stems, self._weights, self._ends = array("i"), array("f"), array("i", [0])
        self._vectors, self._waiting = array("f"), list[Sequence[str]]()

    def __len__(self) -> int:
        return len(self._ends) - 1

    def add(self, text: str) -> int:
        """Take in a text, and return its row."""
        counts, kept = dict[int, int](), []
        for word, count in Counter(WORD.findall(text[: 12 * MOST_WORDS].lower())[:MOST_WORDS]).items():
            if (stem := self._vocabulary.number(word)) is not None:
                counts[stem] = counts.get(stem, 0) + count
                kept += [word] * count.bit_length()
        weights = [(1 + math.log(count)) * self._vocabulary.rarity[stem] for stem, count in counts.items()]
        length = math.hypot(*weights)
        self._stems.extend(counts)
        self._weights.extend(weight / length for weight in weights)
        self._ends.append(len(self._stems))
        if self._with_vectors:
            self._waiting.append(kept)
        return len(self) - 1

    def cosine(self, row: int, centre: Numbers) -> float:
        """Return one text's cosine to a vector of length 1, which may know only the earlier stems."""
        part = slice(self._ends[row], self._ends[row + 1])
        stems, weights = np.array(self._stems[part]), np.array(self._weights[part])
        return float(weights[stems < len(centre)] @ centre[stems[stems < len(centre)]])

    def stems(self) -> sparse.csr_array:
        """Return each text's tf-idf vector, of length 1."""
        columns = (np.array(self._weights, float), np.array(self._stems), np.array(self._ends))
        return sparse.csr_array(columns, shape=(len(self), len(self._vocabulary.rarity)))

    def vectors(self) -> vectors.Vectors:
        """Return each text's direction in the space of word vectors. Let go of the table before the next `add`."""
        for start in range(0, len(self._waiting), AT_ONCE):
            sums = vectors.embed(self._waiting[start : start + AT_ONCE])
            self._vectors.frombytes(vectors.unit(sums[:, :DIMENSIONS]).tobytes())
        self._waiting.clear()
        return np.frombuffer(self._vectors, np.float32).reshape(-1, DIMENSIONS)
