"""Encoders give each text its own vector, and a broken one says what is wrong."""

import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from text.tiny_encoder import WORDS, write_encoder

from conspectus.errors import ConspectusError
from conspectus.text.encoders import DEFAULT, open_encoder, runtime, sentence

TEXTS = ["Heart attack", "Myocardial infarction", "Medieval pottery", "A long text on bees and their honey. " * 40]


def afresh(encoder, texts):
    sentence._loaded.cache_clear()
    return encoder.encode(texts)


def test_the_default_encoder_knows_what_texts_mean(real_encoder):
    vectors = real_encoder.encode(TEXTS)
    assert (vectors.shape, vectors.dtype) == ((4, 384), np.float32)
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1)
    assert vectors[0] @ vectors[1] > 0.5 > 0.25 > vectors[0] @ vectors[2]
    assert open_encoder().name == open_encoder("all-MiniLM-L6-v2").name == DEFAULT


def test_a_vector_depends_on_no_neighbour_and_no_thread(real_encoder):
    together = afresh(real_encoder, TEXTS)
    assert np.array_equal(together, afresh(real_encoder, TEXTS[::-1])[::-1])
    assert np.array_equal(together[:1], afresh(real_encoder, TEXTS[:1]))
    sentence._loaded.cache_clear()
    with ThreadPoolExecutor(2) as threads:
        assert all(np.array_equal(together, own) for own in threads.map(real_encoder.encode, [TEXTS] * 2))
    assert sentence._loaded.cache_info().misses == 1


@pytest.mark.parametrize("name", ["static", DEFAULT])
def test_any_text_has_a_vector_and_an_empty_one_means_nothing(real_encoder, name):
    encoder = pickle.loads(pickle.dumps(open_encoder(name)))
    vectors = encoder.encode(["", " \n", "\ud800", "bees \ud800\0", "蜜蜂"])
    assert np.allclose(np.linalg.norm(vectors, axis=1), [0, 0, 0, 1, 1])
    assert encoder.encode([]).shape == (0, vectors.shape[1])


def test_only_the_start_of_a_text_counts(real_encoder):
    start = "bees " * sentence.MOST_TOKENS
    short, huge = real_encoder.encode([start, start + "ships " * 1_000_000])
    assert np.array_equal(short, huge)


def test_opening_is_light_and_running_leaves_no_trace(real_encoder, tmp_path):
    script = """
import os, pickle, sys
from conspectus.text.encoders import open_encoder
encoder, before = open_encoder(), dict(os.environ)
assert not {"onnxruntime", "huggingface_hub.file_download"} & sys.modules.keys()
assert len(pickle.dumps(encoder)) < 200
encoder.encode(["bees"])
assert os.environ == before
"""
    homes = dict.fromkeys(("HOME", "XDG_CACHE_HOME"), str(tmp_path))
    subprocess.run([sys.executable, "-c", script], env=os.environ | homes, check=True)
    assert not list(tmp_path.iterdir()), "with its telemetry on, ONNX Runtime keeps a device id there"


def test_the_memo_is_shared_and_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "REMEMBERED_TEXTS", 3)
    folder = write_encoder(tmp_path)
    open_encoder(folder).encode(["bees"])[:] = 0
    model = sentence._loaded(sentence.files_of(str(folder)))
    assert open_encoder(str(folder)).encode(["bees"]).any()
    assert len(model.known) == 1
    open_encoder(folder).encode(WORDS)
    assert len(model.known) == 3


@pytest.mark.parametrize(
    ("pooling", "axes"), [(None, [1, 0, 1, 0, 0]), ("mean_tokens", [1, 0, 1, 0, 0]), ("cls_token", [1, 0, 0, 0, 0])]
)
def test_a_folder_is_pooled_as_it_says(tmp_path, pooling, axes):
    (vector,) = open_encoder(write_encoder(tmp_path, "model.onnx", pooling)).encode(["bees"])
    assert np.allclose(vector, axes / np.linalg.norm(axes))


def test_a_folder_is_named_in_full_and_its_int8_model_is_preferred(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert open_encoder(write_encoder(tmp_path / "own").name).encode(["bees"]).shape == (1, 5)
    write_encoder(tmp_path / "own", "onnx/model_quantized.onnx", table=np.ones((5, 2)))
    assert open_encoder("own").encode(["bees"]).shape == (1, 2)
    assert open_encoder("own").name == str(tmp_path / "own")


@pytest.mark.parametrize("name", ["onnx/model.onnx", "tokenizer.json", "1_Pooling/config.json"])
@pytest.mark.parametrize("kept", [0, 20])
def test_a_truncated_file_is_an_error_with_a_way_out(tmp_path, name, kept):
    path = write_encoder(tmp_path, pooling="mean_tokens") / name
    path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(ConspectusError, match=r"cannot be run: .* Copy its files anew"):
        open_encoder(tmp_path).encode(["bees"])


def test_what_is_no_encoder_is_refused(tmp_path):
    for name, cause in ((tmp_path, "needs tokenizer.json"), (tmp_path / "gone", "no folder"), ("", "names no encoder")):
        with pytest.raises(ConspectusError, match=cause):
            open_encoder(name)
    with pytest.raises(ConspectusError, match="pools by max"):
        open_encoder(write_encoder(tmp_path, pooling="max_tokens")).encode(["bees"])
