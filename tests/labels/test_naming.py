import numpy as np
import pytest

from conspectus.documents import Document
from conspectus.labels import naming
from conspectus.labels.collecting import collect_terms
from conspectus.text.analysis import analyse_all
from conspectus.text.preferences import Preferences

CORNER = [f"We measure the radiant temperature in square {number}." for number in range(3)]
REST = [f"The temperature rises in street {number}." for number in range(37)]
OTHERS = [f"Bakers in town {number} knead their dough before dawn." for number in range(60)]


@pytest.mark.parametrize(
    ("groups", "expected"),
    [
        ({"radiant temperature": 40}, ["temperature"]),
        ({"radiant temperature": 6}, ["radiant temperature"]),
        ({"radiant temperature": 40, "temperature": 39}, ["radiant temperature", "temperature"]),
    ],
)
def test_a_name_that_is_true_of_only_a_corner_yields_to_its_ending_if_that_is_free(groups, expected):
    documents = [Document(str(number), text=text) for number, text in enumerate([*CORNER, *REST, *OTHERS])]
    terms = collect_terms(analyse_all(documents), Preferences((), ()))
    texts = [" ".join(term.words).lower() for term in terms.all]
    members = np.array([np.arange(len(documents)) < size for size in groups.values()])
    names = naming.widened(members, [naming.Name((texts.index(name),), 1) for name in groups], terms)
    assert [texts[name.terms[0]] for name in names] == expected
