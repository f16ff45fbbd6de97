"""Documents with the keyphrases that they should get."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from conspectus.keyphrases.vocabulary.index import Term, label_key
from conspectus.text.analysis import Analysis
from conspectus.text.tokens import label_words
from conspectus.text.variants import phrase_key, word_key


class Example(NamedTuple):
    """A document with the keyphrases that it should get."""

    analysis: Analysis
    keyphrases: Sequence[str]

    def answers(self) -> set[str]:
        """Return the keys of the right candidates. An acronym that the text defines stands for its long form."""
        language, acronyms = self.analysis.language, self.analysis.acronyms
        keys = {label_key(text, language) for text in self.keyphrases}
        return keys | {phrase_key(acronyms[key], language) for key in keys if key in acronyms}

    def tags(self) -> dict[str, float]:
        """Return the key of each word in the keyphrases, with the share of a keyphrase that it makes up."""
        shares = defaultdict[str, float](float)
        for words in map(label_words, self.keyphrases):
            for word in words:
                shares[word_key(word, self.analysis.language)] += 1 / len(words)
        return {key: min(share, 1.0) for key, share in shares.items()}


@dataclass(frozen=True)
class Lesson:
    """Examples from one source, with how they are to be read and how much each counts.

    With `only_vocabulary` the ranker learns from the terms alone. With `as_tags` it learns from single words, each
    counting for its share of the keyphrases.
    """

    examples: Sequence[Example]
    vocabulary: Sequence[Term] = ()
    only_vocabulary: bool = False
    as_tags: bool = False
    weight: float = 1.0
