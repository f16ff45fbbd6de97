"""Rebuild the English part-of-speech tagger, by teaching a small network what spaCy's en_core_web_md says.

    python -m benchmarks.training.tagger

Needs spacy, en_core_web_md and torch, which Conspectus itself does not. It takes about four minutes.
"""

import random
from collections.abc import Iterator

import sentencex
import spacy
import torch
from safetensors.torch import save_file
from spacy.tokens import Doc
from torch import nn

from benchmarks import senses
from benchmarks.data import DATA, MODELS, rows
from conspectus.text.languages.en.tagger import BUCKETS, TAGS, word_features
from conspectus.text.tokens import NOISE, tokenize

PENN = {"NN": "N", "NNP": "N", "FW": "N", "NNS": "S", "NNPS": "S", "JJ": "J", "JJR": "J", "JJS": "J", "VBG": "G",
        "VBN": "D", "VB": "V", "VBD": "V", "VBP": "V", "VBZ": "V", "MD": "V", "RB": "R", "RBR": "R", "RBS": "R",
        "IN": "P", "RP": "P", "TO": "P", "CD": "C"}  # fmt: skip
WIDTH, HIDDEN, ROW, BATCH, EPOCHS = 32, 64, 128, 16, 4
BETWEEN_SENTENCES = -100  # The label that the loss ignores.


def texts() -> Iterator[str]:
    """Yield titles and texts of many kinds, none from a test split."""
    held_out = {row["id"] for path in DATA.glob("maps/test/*/*.gz") for row in rows(path)}
    arxiv = [row for row in rows(DATA / "arxiv-25k/docs.jsonl.gz") if row["id"] not in held_out]
    sample = arxiv[:3200] + [{"title": row["title"]} for row in arxiv[3200:9000]]
    sample += [{"title": one.title, "text": one.text} for found, _ in senses.searches().values() for one in found]
    for pattern in ("maps/train/mesh/*.gz", "short-texts/train/*/*.gz"):
        sample += [row for path in sorted(DATA.glob(pattern)) for row in rows(path)]
    for name in ("nlm500", "fao780"):
        sample += rows(DATA / f"keyphrases/{name}/docs.jsonl.gz", "train")[:250]
    for row in sample + rows(DATA / "summaries/cnndm/docs.jsonl.gz", "train")[:400]:
        # The teacher takes every word of a title in capitals for a name.
        yield " ".join(word.lower() if word.istitle() else word for word in (row.get("title") or "").split())
        yield row.get("text", "")[:3500]


def teacher_parts(word: str) -> list[str]:
    """Return a word in the pieces that the teacher knows."""
    if word == NOISE:
        return ["X"]
    for ending in ("n't", "'s", "'m", "'ve", "'re"):
        if word.endswith(ending) and word != ending:
            return [word.removesuffix(ending), ending]
    return [part for part in word.replace("-", " - ").split() if part] or ["-"]


def label(word: str, penn: list[str]) -> str:
    """Return one tag for a word from those of its pieces."""
    if word == NOISE:
        return "O"
    tags = [PENN.get(tag, "O") for tag in penn]
    if "-" not in word.strip("-"):
        return tags[0]
    if tags[-1] in "CP" and tags[0] != "C":  # COVID-19, follow-up
        return "N"
    return tags[-1] if tags[-1] in "NSGC" else "J"


def tagged() -> list[tuple[list[str], str]]:
    """Return sentences with the teacher's tags."""
    teacher = spacy.load("en_core_web_md", enable=["tok2vec", "tagger"])
    distinct = dict.fromkeys(sentence for text in texts() for sentence in sentencex.segment("en", text))
    sentences = [words for sentence in distinct if (words := tokenize(sentence)[0])]
    pieces = [[teacher_parts(word) for word in words] for words in sentences]
    documents = (Doc(teacher.vocab, [part for parts in sentence for part in parts]) for sentence in pieces)
    result = []
    for words, sentence, document in zip(sentences, pieces, teacher.pipe(documents, batch_size=64), strict=True):
        penn = (token.tag_ for token in document)
        tags = (label(word, [next(penn) for _ in parts]) for word, parts in zip(words, sentence, strict=True))
        result.append((words, "".join(tags)))
    return result


class Network(nn.Module):
    """The network that `conspectus.text.languages.en.tagger` runs in NumPy."""

    def __init__(self) -> None:
        super().__init__()
        self.table = nn.EmbeddingBag(BUCKETS, WIDTH, mode="sum", sparse=True)
        nn.init.normal_(self.table.weight, std=0.02)
        self.first = nn.Conv1d(WIDTH, HIDDEN, 5, padding=2)
        self.second = nn.Conv1d(HIDDEN, HIDDEN, 3, padding=1)
        self.output = nn.Linear(HIDDEN, len(TAGS))

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        flat = features.flatten(0, 1)
        # Hiding some features teaches it to tag words that it has never seen.
        kept = (torch.rand(flat.shape) > 0.15).float() / 0.85 if self.training else None
        layer = self.table(flat, per_sample_weights=kept).view(len(features), ROW, WIDTH).transpose(1, 2)
        return self.output(self.second(self.first(layer).relu()).relu().transpose(1, 2))

    def weights(self) -> dict[str, torch.Tensor]:
        named = {"table": self.table.weight, "output": self.output.weight.T, "output_bias": self.output.bias}
        for name, layer in {"first": self.first, "second": self.second}.items():
            named |= {name: layer.weight.permute(2, 1, 0), f"{name}_bias": layer.bias}
        return {name: tensor.detach().half().contiguous() for name, tensor in named.items()}


def tensors(sentences: list[tuple[list[str], str]]) -> tuple[torch.Tensor, torch.Tensor]:
    features = [word_features(word) for words, _ in sentences for word in ("", *words)]
    labels = [number for _, tags in sentences for number in (BETWEEN_SENTENCES, *map(TAGS.index, tags))]
    size = len(labels) // ROW * ROW
    return torch.tensor(features[:size]).view(size // ROW, ROW, -1), torch.tensor(labels[:size]).view(-1, ROW)


def fit(features: torch.Tensor, labels: torch.Tensor) -> Network:
    network = Network()
    table, *dense = network.parameters()
    optimisers = [torch.optim.SparseAdam([table], 0.01), torch.optim.Adam(dense, 0.003)]
    for _ in range(EPOCHS):
        for batch in torch.randperm(len(labels)).split(BATCH):
            network.zero_grad()
            nn.functional.cross_entropy(network(features[batch]).flatten(0, 1), labels[batch].flatten()).backward()
            for optimiser in optimisers:
                optimiser.step()
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] /= 2.5
    return network.eval()


def main() -> None:
    torch.manual_seed(0)
    sentences = tagged()
    random.Random(0).shuffle(sentences)
    network = fit(*tensors(sentences[2000:]))
    features, labels = tensors(sentences[:2000])
    agreement = (network(features).argmax(-1) == labels)[labels >= 0].float().mean()
    print(f"{sum(len(tags) for _, tags in sentences):,} words; agrees with the teacher on {agreement:.1%} held out")
    save_file(network.weights(), MODELS / "tagger.safetensors", {"format": "1"})


if __name__ == "__main__":
    main()
