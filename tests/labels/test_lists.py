import json

import numpy as np
import pandas as pd
import pytest

from conspectus.api.labels import DOUBTFUL, EMPTY, OUTLIER_TERMS, label_terms
from conspectus.errors import InputError
from conspectus.labels.lists.reading import read_term_lists

DIABETES = ["diabetes", "glucose", "insulin", "diabetic", "blood", "sugar", "obesity", "pancreas"]
SPACE = ["dark", "matter", "cosmic", "universe", "galaxies", "gravitational", "halo"]
TWO = [("solar panel", "roof"), ("bread", "yeast")]
SAVED = {
    "lines.jsonl": '{"id": 0, "terms": ["solar panel", "roof"]}\n{"id": 1, "terms": ["bread", "yeast"]}\n',
    "lists.json": '[["solar_panel", "roof"], ["bread", "yeast"]]',
    "bertopic.json": '{"topic_representations": {"0": [["solar panel", 0.2], ["roof", 0.1]],'
    ' "1": [["bread", 0.3], ["yeast", 0.1], ["", 1e-05]]}, "topics": [0, 1]}',
    "info.csv": ",Topic,Count,Name,Representation\n0,0,9,0_x,\"['solar panel', 'roof']\"\n"
    "1,1,8,1_y,\"['bread', 'yeast', '']\"\n",
    "numpy.csv": "topic,words\n0,['solar panel' 'roof']\n1,\"[np.str_('bread'), np.str_('yeast')]\"\n",
    "gensim.csv": 'topic,terms\n0,"0.2*""solar_panel"" + 0.1*""roof"""\n1,"0.3*""bread"" + 0.1*""yeast"""\n',
    "excel.csv": "\ufeffCluster;Top Words\r\n0;solar panel, roof\r\n1;bread, yeast\r\n",
    "spaced.tsv": "id\tterms\n0\tsolar_panel roof\n1\tbread yeast\n",
}


def texts(line):
    return [label["text"] for label in line["labels"]]


@pytest.mark.parametrize("name", SAVED)
def test_terms_are_read_as_topic_tools_save_them(name, tmp_path):
    (tmp_path / name).write_bytes(SAVED[name].encode())
    assert [(str(one.id), one.terms) for one in read_term_lists(tmp_path / name)] == [("0", TWO[0]), ("1", TWO[1])]


@pytest.mark.parametrize(
    "given",
    [
        TWO,
        np.array(TWO),
        {number: [(term, np.float32(0.1)) for term in own] for number, own in enumerate(TWO)},
        [{"id": number, "terms": own} for number, own in enumerate(TWO)],
        pd.DataFrame({"Topic": [0, 1], "Representation": [list(own) for own in TWO]}),
        [(0, '0.2*"solar_panel" + 0.1*"roof"'), (1, '0.3*"bread" + 0.1*"yeast"')],
        [(number, [(term, 0.1) for term in own]) for number, own in enumerate(TWO)],
    ],
)
def test_terms_are_read_as_topic_tools_return_them(given):
    assert [(str(one.id), one.terms) for one in read_term_lists(given)] == [("0", TWO[0]), ("1", TWO[1])]


@pytest.mark.parametrize("given", [[], ["bread", "yeast"], 3, pd.DataFrame({"count": [1]})])
def test_what_is_no_list_of_topics_is_refused(given):
    with pytest.raises(InputError, match="no topic with `terms`"):
        label_terms(given)


@pytest.mark.parametrize("content", ["", "{broken", '{"id": 1, "name": "x"}', '{"terms": 5}', '{"terms": [[1, 2]]}'])
def test_a_bad_file_is_named(content, run, tmp_path):
    (tmp_path / "topics.jsonl").write_text(content)
    result = run("label", "--terms", "topics.jsonl")
    assert result.exit_code == 1
    assert "topics.jsonl" in result.stderr


def test_a_topic_is_named_by_its_leading_terms():
    first, second = label_terms([DIABETES, SPACE])
    assert (texts(first)[0], texts(second)[0]) == ("Diabetes", "Dark matter")
    assert first["note"] is None


def test_stop_words_light_verbs_and_stumps_are_no_labels():
    [line] = label_terms([["the", "google", "pay", "working", "isn", "mg", "getting", "50", "wallet"]], top=50)
    assert "Google" in texts(line)[0]
    assert not {"the", "working", "isn", "mg", "getting", "50"} & set(" ".join(texts(line)).lower().split())


def test_example_documents_lend_their_phrases_and_capitals(run, tmp_path):
    examples = ["We study motion planning for a UAV.", "Fast motion planning lets a UAV avoid obstacles."]
    row = {"Topic": 0, "Representation": ["planning", "motion", "uav", "path"], "Representative_Docs": examples}
    pd.DataFrame([row]).to_csv(tmp_path / "info.csv")
    line = json.loads(run("label", "--terms", "info.csv", "--top", 20).stdout)
    assert texts(line)[0] == "Motion planning"
    assert "UAV" in texts(line)
    assert "Uav" not in texts(line)


def test_topics_that_cannot_be_named_say_so():
    salad = ["spoon", "treaty", "neutron", "saddle", "opera", "mortgage", "fern", "referee"]
    lines = label_terms({-1: DIABETES, 0: salad, 1: [], 2: ["the", "of"], 3: DIABETES})
    assert [line["note"] for line in lines] == [OUTLIER_TERMS, DOUBTFUL, EMPTY, EMPTY, None]
    assert texts(lines[4])[0] == "Diabetes" != texts(lines[0])[0]


def test_candidates_are_all_scored_as_spelled_and_each_on_its_own():
    offered = ["steam LOCOMOTIVE", "diabetes mellitus", "?"]
    rows = [{"terms": DIABETES, "candidates": own} for own in (offered, offered[1:2])]
    among, alone = label_terms(rows, top=1)
    assert sorted(texts(among)) == sorted(offered)
    assert among["labels"][0] == alone["labels"][0]
    assert among["labels"][0]["confidence"] > 0.4 > 0.2 > among["labels"][1]["confidence"]


def test_knowledge_lends_its_titles(tiny_pack):
    [line] = label_terms([["operating", "linux", "kernel", "driver", "hardware"]], knowledge=tiny_pack, top=10)
    assert "https://tiny.example/wiki/Operating_system" in [label["uri"] for label in line["labels"]]


def test_terms_in_another_language_get_a_label_and_a_warning(caplog):
    [line] = label_terms([["Fahrrad", "Bremse", "Reifen", "Kette"]], language="de")
    assert "Fahrrad" in texts(line)[0]
    assert "confidences are rough" in caplog.text


def test_the_backbone_gives_terms_their_class_their_phrase_and_their_capitals():
    kinds = ["fluoxetine", "sertraline", "paroxetine", "dose"]
    drugs, lattice = label_terms([kinds, ["qcd", "lattice", "quark", "gauge"]])
    assert "reuptake inhibitor" in texts(drugs)[0]
    assert "WordNet" in drugs["labels"][0]["credit"]
    assert {"QCD", "Lattice QCD"} <= set(texts(lattice))
