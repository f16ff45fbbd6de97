"""The multilingual encoder. Its makers' weights are rounded to int8 as they are loaded into a graph that we ship.

The shipped models and the backbone know only the English encoder's space and that of the word vectors. So two
matrices, the bridges, turn this one's vectors into the former, and its table of tokens into the latter.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files as package_files
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load

from conspectus.text.encoders.files import Files
from conspectus.text.encoders.runtime import Model, session
from conspectus.text.encoders.sentence import SentenceEncoder
from conspectus.text.vectors import Vectors, summed, unit

SHIPPED = package_files("conspectus") / "models" / "multilingual"
TOKENS = "embeddings.word_embeddings.weight"
WIDTH = 384
MOST_TOKENS = 56  # A token costs twice what it does in the English encoder.
VERY_COMMON = -9.5  # The logarithm of a piece's share of all text, in any language.
FIRST, LAST, UNKNOWN = 0, 2, 3  # The model's numbers. Those of all other pieces are SentencePiece's, plus 1.
LARGEST = 63  # With seven bits, the sums of two products cannot overflow on a processor without VNNI.
COMMON_PIECE = 1e-5  # A piece with this share of all text, in any language, weighs half as much as a rare one.


@dataclass(frozen=True)
class MultilingualEncoder(SentenceEncoder):
    """Texts that mean the same lie together, whatever their language."""

    is_multilingual = True

    @property
    def is_familiar(self) -> bool:
        return True

    def embed(self, texts: Sequence[Sequence[str]]) -> Vectors:
        with self.running() as model:
            assert isinstance(model, Transformer)
            return model.embed(texts, bridges()["words"])

    def load(self, files: Files) -> Model:
        return _loaded(files)


class Transformer(Model):
    """Four fifths of the weights are the table of tokens. Only the rows in use are read."""

    def __init__(self, files: Files) -> None:
        from sentencepiece import SentencePieceProcessor

        self.weights, self.tokenizer = _Weights(files.model), SentencePieceProcessor(model_file=str(files.tokenizer))
        self.places = self.weights["embeddings.position_embeddings.weight"][:MOST_TOKENS]
        self.places += self.weights["embeddings.token_type_embeddings.weight"][0]
        layers = [name for name in self.weights.places if name.startswith(("encoder.", "embeddings.LayerNorm"))]
        rounded = dict(chain.from_iterable(_rounded(name, self.weights[name]) for name in layers))
        self.session = session((SHIPPED / "graph.onnx").read_bytes(), rounded)
        super().__init__(WIDTH)

    def run(self, text: str) -> Vectors | None:
        return None if (vector := self.unbridged(text)) is None else unit(vector @ bridges()["encoded"])

    def unbridged(self, text: str) -> Vectors | None:
        """Return a text's vector in the model's own space."""
        if not (pieces := self._telling(self.tokenizer.encode(text))):
            return None
        tokens = self.weights.rows(TOKENS, [FIRST, *map(_numbered, pieces), LAST])
        feed = {"tokens": tokens[None], "places": self.places[None, : len(tokens)]}
        return unit(self.session.run(None, feed)[0][0].mean(axis=0))

    def _telling(self, pieces: list[int]) -> list[int]:
        """Return the first pieces. If they are too many, very common words make room for later ones."""
        if len(pieces) > MOST_TOKENS - 2:
            starts = [self.tokenizer.id_to_piece(piece).startswith("▁") for piece in pieces[: 2 * MOST_TOKENS]]
            pieces = [
                piece
                for piece, *ends in zip(pieces, starts, starts[1:], strict=False)
                if not all(ends) or self.tokenizer.get_score(piece) < VERY_COMMON
            ]
        return pieces[: MOST_TOKENS - 2]

    def embed(self, texts: Sequence[Sequence[str]], bridge: Vectors) -> Vectors:
        """Return the sum of the rows of each text's pieces. A common piece weighs less, as a function word should."""

        def table(pieces: NDArray[np.int64]) -> Vectors:
            shares = np.exp([self.tokenizer.get_score(piece) for piece in pieces.tolist()])
            rows = self.weights.rows(TOKENS, list(map(_numbered, pieces.tolist()))) @ bridge
            return np.asarray(rows * (COMMON_PIECE / (COMMON_PIECE + shares))[:, None], np.float32)

        words = list(set(chain.from_iterable(texts)))
        spelled = [word.encode(errors="ignore").replace(b"-", b" ") for word in words]
        pieces = dict(zip(words, map(self.tokenizer.encode, spelled), strict=True))
        return summed([[piece for word in own for piece in pieces[word]] for own in texts], table)


class _Weights:
    """A safetensors file, read without mapping it: a process would be charged for all the pages near those it reads."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with path.open("rb") as file:
            self.places: dict[str, Any] = json.loads(file.read(int.from_bytes(file.read(8), "little")))
            self.start = file.tell()

    def __getitem__(self, name: str) -> Vectors:
        (begin, end), shape = self.places[name]["data_offsets"], self.places[name]["shape"]
        return np.fromfile(self.path, "<f4", (end - begin) // 4, offset=self.start + begin).reshape(shape)

    def rows(self, name: str, numbers: Sequence[int]) -> Vectors:
        found = np.empty((len(numbers), WIDTH), "<f4")
        with self.path.open("rb", buffering=0) as file:
            for row, number in zip(found, numbers, strict=True):
                file.seek(self.start + self.places[name]["data_offsets"][0] + number * row.nbytes)
                file.readinto(row.data)
        return found


_loaded = lru_cache(maxsize=1)(Transformer)


@cache
def bridges() -> dict[str, Vectors]:
    """Return the matrices that lead to the spaces "encoded" and "words"."""
    return {name: one.astype(np.float32) for name, one in load((SHIPPED / "bridges.safetensors").read_bytes()).items()}


def _numbered(piece: int) -> int:
    return piece + 1 if piece else UNKNOWN


def _rounded(name: str, weights: Vectors) -> list[tuple[str, NDArray[Any]]]:
    """Return a matrix as whole numbers and the scale of each column, and any other weights as they are."""
    if weights.ndim == 1:
        return [(name, weights)]
    scales = np.abs(weights).max(axis=1) / LARGEST
    return [(name, np.rint(weights.T / scales).astype(np.int8, order="C")), (name.replace(".weight", ".scale"), scales)]
