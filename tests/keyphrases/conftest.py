import json
import random
from pathlib import Path

import pytest

from conspectus.api.keyphrases import keyphrase_lines, train_keyphrases

SUBJECTS = {
    "Hydrology": ["river basin", "flood plain", "groundwater level", "drainage canal", "spring water"],
    "Astronomy": ["dwarf galaxy", "neutron star", "solar wind", "radio telescope", "comet tail"],
    "Cookery": ["sourdough bread", "olive oil", "tomato sauce", "goat cheese", "apple pie"],
}


@pytest.fixture(scope="session")
def texts():
    """The keyphrases of one document, as strings."""

    def texts(text, title="", fields=None, **settings):
        (line,) = keyphrase_lines([{"title": title, "text": text, **(fields or {})}], **settings)
        return [keyphrase["text"] for keyphrase in line["keyphrases"]]

    return texts


@pytest.fixture(scope="session")
def indexed():
    """Invented records. Each is given its subject, which its text never names, and the phrase that it ends with."""
    chance, records = random.Random(0), []
    for number in range(90):
        subject = list(SUBJECTS)[number % 3]
        first, second, last = chance.sample(SUBJECTS[subject], 3)
        text = f"We describe the {first} and the {second}. A visitor wrote about the {first}. See also the {last}."
        records.append({"id": f"r{number}", "text": text, "keyphrases": [subject, last]})
    return records


@pytest.fixture(scope="session")
def trained(indexed, tmp_path_factory):
    path = tmp_path_factory.mktemp("models") / "own.model"
    train_keyphrases(indexed[:75], path)
    return path


@pytest.fixture
def saved(tmp_path):
    """Write a text, or records as JSON Lines, and return the path."""

    def saved(name, content):
        text = content if isinstance(content, str) else "".join(json.dumps(record) + "\n" for record in content)
        Path(tmp_path, name).write_text(text, "utf-8")
        return tmp_path / name

    return saved
