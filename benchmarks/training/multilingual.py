"""Write what the multilingual encoder needs beside its makers' weights: `python -m benchmarks.training.multilingual`.

The graph is BERT's, in ONNX Runtime's fused int8 operators, and holds no weight. The bridges are fitted on English
texts of the backbone's sources; they serve the other languages since the encoder puts translations together.
"""

from itertools import islice

import numpy as np
from onnx import ModelProto, TensorProto, helper
from safetensors.numpy import save_file
from scipy.linalg import orthogonal_procrustes

from benchmarks.backbone import sources
from benchmarks.data import MODELS
from conspectus.text.encoders import DEFAULT, MULTILINGUAL, hub, open_encoder
from conspectus.text.encoders.multilingual import WIDTH, Transformer
from conspectus.text.languages.frequencies import commonest, known_languages
from conspectus.text.vectors import word_vectors

FOLDER = MODELS / "multilingual"
INNER, LAYERS, HEADS = 1536, 12, 12
WORDS, NAMES, TOPICS = 20_000, 6_000, 1_200
EVERYDAY_WORDS = 5_000
RIDGE, CENTRING = 5.0, 1e6


def graph() -> ModelProto:
    nodes, weights = [], []

    def weight(name: str, *shape: int, kind: int = TensorProto.FLOAT) -> str:
        weights.append(TensorProto(name=name, dims=shape, data_type=kind, data_location=TensorProto.EXTERNAL))
        weights[-1].external_data.add(key="location", value="none")
        return name

    def step(operator: str, *inputs: str, **settings: float) -> str:
        nodes.append(helper.make_node(operator, inputs, [f"v{len(nodes)}"], domain="com.microsoft", **settings))
        return nodes[-1].output[0]

    def dense(rows: str, name: str, inner: int = WIDTH, outer: int = WIDTH) -> str:
        matrix, scale = weight(f"{name}.weight", inner, outer, kind=TensorProto.INT8), weight(f"{name}.scale", outer)
        return step("DynamicQuantizeMatMul", rows, matrix, scale, "", weight(f"{name}.bias", outer))

    def normed(rows: str, skipped: str, name: str) -> str:
        gain, bias = (weight(f"{name}.LayerNorm.{part}", WIDTH) for part in ("weight", "bias"))
        return step("SkipLayerNormalization", rows, skipped, gain, bias, epsilon=1e-12)

    rows = normed("tokens", "places", "embeddings")
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        parts = [dense(rows, f"{layer}.attention.self.{part}") for part in ("query", "key", "value")]
        heard = step("MultiHeadAttention", *parts, num_heads=HEADS)
        rows = normed(dense(heard, f"{layer}.attention.output.dense"), rows, f"{layer}.attention.output")
        inner = step("Gelu", dense(rows, f"{layer}.intermediate.dense", outer=INNER))
        rows = normed(dense(inner, f"{layer}.output.dense", inner=INNER), rows, f"{layer}.output")
    *inputs, output = (
        helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, "length", WIDTH])
        for name in ("tokens", "places", rows)
    )
    operators = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    whole = helper.make_graph(nodes, "bert", inputs, [output], weights)
    return helper.make_model(whole, ir_version=9, opset_imports=operators)


def texts() -> list[str]:
    random = np.random.default_rng(0)
    topics = [one.prose for one in sources.openalex() if one.prose]
    names = [one.names[0] for one in (*sources.openalex(), *sources.mesh())]
    drawn = [*random.choice(topics, TOPICS, replace=False), *random.choice(names, NAMES // 2, replace=False)]
    return [
        *map(str, drawn),
        *(text for one in sources.iptc() for text in (one.prose, one.names[0])),
        *words()[300:NAMES],
    ]


def words() -> list[str]:
    return [word for word, _ in commonest("en") if word.isalpha()][:WORDS]


def word_bridge(model: Transformer) -> np.ndarray:
    """Fit English words to their word vectors, and each language's everyday text to nothing."""
    same = np.eye(WIDTH, dtype=np.float32)

    def everyday(code: str) -> np.ndarray:
        own, shares = zip(*islice(commonest(code), EVERYDAY_WORDS), strict=True)
        return np.average(model.embed([[word] for word in own], same), axis=0, weights=shares)

    sums, means = model.embed([[word] for word in words()], same), np.array([*map(everyday, known_languages())])
    return np.linalg.solve(sums.T @ sums + CENTRING * means.T @ means + RIDGE * same, sums.T @ word_vectors(words()))


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / "graph.onnx").write_bytes(graph().SerializeToString())
    model, drawn = Transformer(hub.fetched(MULTILINGUAL)), texts()
    own, wanted = np.array([model.unbridged(text) for text in drawn]), open_encoder(DEFAULT).encode(drawn)
    turn = orthogonal_procrustes(own, wanted)[0]
    print(f"cosine with the English encoder: {(own @ turn * wanted).sum(axis=1).mean():.2f}")
    bridges = {"encoded": turn, "words": word_bridge(model)}
    save_file(
        {name: one.astype(np.float16, order="C") for name, one in bridges.items()}, FOLDER / "bridges.safetensors"
    )


if __name__ == "__main__":
    main()
