"""Where a sentence encoder's files lie in its folder."""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

TOKENIZER = "tokenizer.json"
POOLING = "1_Pooling/config.json"
MODELS = tuple(  # Those in int8 come first: they are a quarter of the size, and twice as fast.
    f"{folder}model{kind}.onnx"
    for kind in ("_quantized", "_int8", "_quint8_avx2", "", "_optimized")
    for folder in ("onnx/", "")
)
PIECES, WEIGHTS = "sentencepiece.bpe.model", "model.safetensors"  # Those of the multilingual encoder.
ENDING, ENDING_DIGEST = 4096, "9ada7e7608044f68"  # Other models have weights of the same shapes.
NEEDED = f"An encoder needs {TOKENIZER} and a model in ONNX, such as onnx/model.onnx."


class Files(NamedTuple):
    """`remedy` says what to do if they are broken. `stamp` changes when they do."""

    model: Path
    tokenizer: Path
    pooling: Path | None
    remedy: str
    stamp: tuple[int, ...]


def found_in(folder: Path, remedy: str, models: Sequence[str] = MODELS, cutter: str = TOKENIZER) -> Files | None:
    """Return the files in a folder, or None if it lacks the model or the tokenizer."""
    model = next((folder / name for name in models if (folder / name).is_file()), None)
    tokenizer, pooling = folder / cutter, folder / POOLING
    if model is None or not tokenizer.is_file():
        return None
    stamp = tuple(path.stat().st_mtime_ns for path in (model, tokenizer, pooling) if path.is_file())
    return Files(model, tokenizer, pooling if pooling.is_file() else None, remedy, stamp)


def multilingual_in(folder: Path, remedy: str) -> Files | None:
    """Return the files in a folder, if they are those of the multilingual encoder."""
    if (files := found_in(folder, remedy, [WEIGHTS], PIECES)) and files.model.stat().st_size >= ENDING:
        with files.model.open("rb") as weights:
            weights.seek(-ENDING, os.SEEK_END)
            return files if hashlib.sha256(weights.read()).hexdigest().startswith(ENDING_DIGEST) else None
    return None
