"""English.

keys    what the forms of a word share
tagger  its parts of speech
shapes  its noun phrases
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from conspectus.text.languages.base import Language, Span, Words
from conspectus.text.languages.en import keys, shapes, tagger
from conspectus.text.variants import word_key


class English(Language):
    names = ("english",)
    denials = frozenset({"no", "not", "nothing", "don't"})
    is_supported = has_models = True
    guest = "de"
    conjunction = "and"
    links = frozenset({"of"})

    @cached_property
    def function_words(self) -> frozenset[str]:
        return self.word_list("function")

    def tags(self, sentences: Sequence[Sequence[str]]) -> list[str]:
        return tagger.tag_sentences(sentences)

    def is_filler(self, word: str) -> bool:
        return word_key(word, self.code) in self._filler_keys

    def key(self, word: str) -> str:
        return keys.key_of(word)

    stored_key = key

    def stems(self, keys: list[str]) -> list[str]:
        return list(self.stemmer.stemWords(keys))

    def phrases(self, words: Sequence[str], tags: str) -> Iterator[Span]:
        return shapes.phrases(words, self.roles(words, tags))

    def role(self, word: str, tag: str) -> str:
        return shapes.role(word, tag, self)

    def is_plural(self, form: Words) -> bool:
        return bool(re.search(r"[^s']s$|^(children|women|men|mice)$", form[-1]))

    def awkwardness(self, form: Words) -> int:
        return form[-1].endswith("'s")

    def running(self, words: Sequence[str]) -> str:
        return " ".join(words).removesuffix("'s")

    @cached_property
    def _filler_keys(self) -> frozenset[str]:
        return frozenset(word_key(word, self.code) for word in self.word_list("fillers") | self.word_list("vague"))


LANGUAGE = English
