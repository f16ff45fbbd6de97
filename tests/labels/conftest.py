import random

import pytest
from knowledge.tiny_wiki import dump_xml

from conspectus.knowledge.building import build_pack

SUBJECTS = {
    "solar panels": ["rooftops", "inverters", "sunlight", "electricity", "batteries"],
    "sourdough bread": ["flour", "yeast", "ovens", "bakers", "dough"],
    "bicycle repair": ["brakes", "tyres", "chains", "pedals", "cyclists"],
    "coral reefs": ["divers", "oceans", "algae", "fish", "bleaching"],
}
FRAMES = ["A guide to {}, with notes on {} and {}.", "We wrote about {} for people who care about {} and {}.",
          "The book on {} has a chapter on {} and one on {}."]  # fmt: skip


@pytest.fixture(scope="session")
def piles():
    """Twelve short texts on each of four subjects, and the number of each text's subject."""
    draw, texts = random.Random(0), []
    for subject, words in SUBJECTS.items():
        possible = [frame.format(subject, a, b) for frame in FRAMES for a in words for b in words if a != b]
        texts += draw.sample(possible, 12)
    return texts, [number // 12 for number in range(48)]


@pytest.fixture(scope="session")
def tiny_pack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pack")
    (folder / "tiny.xml").write_bytes(dump_xml())
    build_pack([folder / "tiny.xml"], folder / "tiny.pack")
    return folder / "tiny.pack"
