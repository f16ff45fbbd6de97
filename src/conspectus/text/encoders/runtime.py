"""Running a model on ONNX Runtime."""

import hashlib
import os
import threading
from collections import OrderedDict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conspectus.text.vectors import Vectors

MOST_TOKENS = 96
CHARACTERS_PER_TOKEN = 16  # Far more than any text has, so cutting it first loses no token.
REMEMBERED_TEXTS = 30_000
NO_TELEMETRY = "ORT_DISABLE_TELEMETRY"


class Model:
    """Each text is run alone, since int8 activations are scaled by batch. Several threads may do so at once."""

    def __init__(self, dimensions: int) -> None:
        self.dimensions, self.known, self.remembering = dimensions, OrderedDict[bytes, Vectors](), threading.Lock()

    def vector(self, text: str) -> Vectors:
        """Return a text's vector, of length 1 or 0."""
        start = text[: MOST_TOKENS * CHARACTERS_PER_TOKEN].encode(errors="ignore").strip()
        digest = hashlib.blake2b(start, digest_size=16).digest()
        if (vector := self.known.get(digest)) is None:
            if (vector := self.run(start.decode())) is None:
                vector = np.zeros(self.dimensions, np.float32)
            with self.remembering:
                self.known[digest] = vector
                if len(self.known) > REMEMBERED_TEXTS:
                    self.known.popitem(last=False)
        return vector

    def run(self, text: str) -> Vectors | None:
        """Work it out, or return None if the text has no token."""
        raise NotImplementedError


def session(model: str | bytes, weights: Mapping[str, NDArray[Any]] | None = None) -> Any:
    """Return the session of a model's path, or of a graph with the weights that it lacks. It uses one thread."""
    with _without_telemetry():
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4  # What goes wrong is raised too.
        values = [onnxruntime.OrtValue.ortvalue_from_numpy(one) for one in (weights or {}).values()]
        if weights:
            options.add_external_initializers(list(weights), values)
        return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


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
