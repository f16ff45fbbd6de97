"""A sentence encoder, run by ONNX Runtime."""

import hashlib
import json
import os
import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from conspectus.errors import ModelError
from conspectus.text.encoders import hub
from conspectus.text.encoders.files import NEEDED, Files, found_in
from conspectus.text.vectors import Vectors, unit

MOST_TOKENS = 96
CHARACTERS_PER_TOKEN = 16  # Far more than any text has, so cutting it first loses no token.
REMEMBERED_TEXTS = 30_000
POOLED_OUTPUT = "sentence_embedding"
NO_TELEMETRY = "ORT_DISABLE_TELEMETRY"

_loading = threading.Lock()


@dataclass(frozen=True)
class SentenceEncoder:
    """It is only a name: each process finds the files and loads them when it first encodes."""

    name: str

    def encode(self, texts: Sequence[str]) -> Vectors:
        files = files_of(self.name)
        try:
            with _loading:
                model = _loaded(files)
            return np.array([model.vector(text) for text in texts], np.float32).reshape(len(texts), model.dimensions)
        except MemoryError:
            raise
        except Exception as error:  # Both native libraries raise plain exceptions.
            cause = " ".join(str(error).split()).rpartition(" failed:")[2].rstrip(".")
            raise ModelError(f"The encoder {self.name} cannot be run: {cause}. {files.remedy}") from error


def files_of(name: str) -> Files:
    """Return the files of the encoder with that full name, fetching them if need be."""
    if not Path(name).is_absolute():
        return hub.fetched(name)
    try:
        if files := found_in(Path(name), "Copy its files anew, or give --encoder another one, such as static."):
            return files
        problem = f"{name} holds no encoder. {NEEDED}" if Path(name).is_dir() else f"There is no folder {name}."
    except OSError as error:
        problem = f"Cannot read {name}: {error.strerror}."
    raise ModelError(f"{problem} Give --encoder a folder with a model, a name on the Hugging Face hub, or static.")


class _Model:
    """Each text is run alone, since int8 activations are scaled by batch. Several threads may do so at once."""

    def __init__(self, files: Files) -> None:
        self.takes_first = _takes_first(files.pooling)
        self.tokenizer = Tokenizer.from_file(str(files.tokenizer))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(MOST_TOKENS)
        self.session = _session(files.model)
        self.inputs = {one.name: np.int32 if "int32" in one.type else np.int64 for one in self.session.get_inputs()}
        outputs = [one.name for one in self.session.get_outputs()]
        self.output = POOLED_OUTPUT if POOLED_OUTPUT in outputs else outputs[0]
        self.dimensions = len(self._run(self.tokenizer.encode("a")))
        self.known, self.remembering = OrderedDict[bytes, Vectors](), threading.Lock()

    def vector(self, text: str) -> Vectors:
        start = text[: MOST_TOKENS * CHARACTERS_PER_TOKEN].encode(errors="ignore").strip()
        digest = hashlib.blake2b(start, digest_size=16).digest()
        if (vector := self.known.get(digest)) is None:
            pieces = self.tokenizer.encode(start.decode())
            vector = np.zeros(self.dimensions, np.float32) if all(pieces.special_tokens_mask) else self._run(pieces)
            with self.remembering:
                self.known[digest] = vector
                if len(self.known) > REMEMBERED_TEXTS:
                    self.known.popitem(last=False)
        return vector

    def _run(self, pieces: Any) -> Vectors:
        offered = {
            "input_ids": pieces.ids,
            "attention_mask": pieces.attention_mask,
            "token_type_ids": pieces.type_ids,
            "position_ids": range(len(pieces.ids)),
        }
        feed = {name: np.array([offered[name]], kind) for name, kind in self.inputs.items() if name in offered}
        rows = np.atleast_2d(self.session.run([self.output], feed)[0][0]).astype(np.float32)
        if rows.ndim != 2 or not np.isfinite(rows).all():
            raise ValueError("its output is no vector")
        return unit(rows[0] if self.takes_first else rows.mean(axis=0))


_loaded = lru_cache(maxsize=2)(_Model)


def _takes_first(pooling: Path | None) -> bool:
    """Tell whether a text's vector is that of its first token, and not the mean of all."""
    settings = json.loads(pooling.read_bytes()) if pooling else {}
    modes = [name.split("_")[2] for name, is_on in settings.items() if name.startswith("pooling_mode_") and is_on]
    mode = settings.get("pooling_mode") or " and ".join(modes) or "mean"
    if mode not in ("mean", "cls"):
        raise ValueError(f"it pools by {mode}, and only mean and cls are known")
    return mode == "cls"


def _session(model: Path) -> Any:
    with _without_telemetry():
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4  # What goes wrong is raised too.
        return onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])


@contextmanager
def _without_telemetry() -> Iterator[None]:
    """ONNX Runtime reports to Microsoft, unless it finds this variable as it starts. That holds for the process."""
    is_ours = NO_TELEMETRY not in os.environ
    os.environ.setdefault(NO_TELEMETRY, "1")
    try:
        yield
    finally:
        if is_ours:
            del os.environ[NO_TELEMETRY]
