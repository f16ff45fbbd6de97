import gzip
import json

import pytest

from conspectus.api.keyphrases import evaluate_keyphrases, keyphrase_lines, train_keyphrases
from conspectus.data.documents import Document
from conspectus.keyphrases.model import Model
from conspectus.keyphrases.training.answers import Answer, take_answers
from conspectus.keyphrases.training.evaluation import measures
from conspectus.keyphrases.training.examples import Example, Lesson
from conspectus.keyphrases.training.study import Study
from conspectus.learning.storage import save_model
from conspectus.text.analysis import analyse


def test_a_model_learns_the_taste_the_number_and_terms_that_the_text_lacks(trained, indexed):
    lines = keyphrase_lines([record["text"] for record in indexed[75:]], model=trained)
    found = [{keyphrase["text"] for keyphrase in line["keyphrases"]} for line in lines]
    assert found == [set(record["keyphrases"]) for record in indexed[75:]]


def test_no_row_is_described_by_its_own_answer():
    words = [f"zq{a}{b}ium" for a in "aeiou" for b in "bcdfg"]
    examples = [Example(analyse(Document(word, "", f"We found the {word}."), "en"), [word]) for word in words]
    parts = list(Study([Lesson(examples)], remember=True).read().rows())
    known = [share for part in parts for share in part.features[part.targets > 0, part.names.index("given_share")]]
    assert known == [0] * len(words)


def test_a_model_keeps_its_vocabulary(indexed, saved, tmp_path):
    vocabulary = saved("terms.csv", "uri,label,synonyms\nurn:sky,Star lore,Astronomy\nurn:pot,Cookery,\n")
    train_keyphrases(indexed[:60], tmp_path / "m", vocabulary=vocabulary)
    (line,) = keyphrase_lines([indexed[61]["text"]], model=tmp_path / "m", only_vocabulary=True)
    assert [(keyphrase["text"], keyphrase["uri"]) for keyphrase in line["keyphrases"]] == [("Star lore", "urn:sky")]


def test_the_shipped_model_holds_no_text():
    model = Model.load()
    assert (model.memory.names, model.memory.counts, model.memory.examples, model.vocabulary) == ({}, {}, [], [])


def test_cross_validation_compares_with_the_baselines(indexed):
    report = evaluate_keyphrases(indexed, folds=2)
    methods = {line["method"]: line for line in report["methods"]}
    assert report["documents"] == len(indexed)
    assert methods["best possible from the text"]["recall"] == 0.5
    assert methods["model"]["f1"] > 0.9
    assert all(methods[name]["f1"] <= 0.5 for name in ("first phrases", "frequency", "tf-idf", "TextRank", "Kea"))
    assert sum(report["importances"].values()) == pytest.approx(1, abs=0.01)


def test_mean_and_pooled_measures_differ():
    assert measures([(1, 2, 4), (0, 0, 1)])["precision"] == 0.5
    found = measures([(1, 1, 4), (0, 3, 1)])
    assert (found["precision"], found["recall"], found["f1"]) == (0.5, 0.125, 0.2)
    assert (found["micro_precision"], found["micro_recall"], found["micro_f1"]) == (0.25, 0.2, 0.222)


@pytest.mark.parametrize(
    "value", [["a b", "c"], "a b; c", "a b, c", "['a b', 'c']", '["a b","c"]', [{"text": "a b"}, {"text": "c"}, None]]
)
def test_answers_are_read_however_they_are_written_and_taken_from_the_document(value):
    documents, answers = take_answers([Document("d", text="x", fields={"Keywords": value})], "keywords")
    assert (documents[0].fields, answers) == ({}, [[Answer("a b"), Answer("c")]])


def test_the_commands_train_and_evaluate(run, saved, indexed):
    assert "most important features" in run("train", "keyphrases", saved("a.jsonl", indexed[:60]), "-o", "m").stderr
    test = ("evaluate", "keyphrases", saved("b.jsonl", indexed[60:]), "--model", "m")
    assert json.loads(run(*test).stdout.splitlines()[0])["f1"] > 0.9
    assert json.loads(run(*test, "--importances").stdout.splitlines()[0])["importance"] > 0


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda records: records[:5], "Too few examples"),
        (lambda records: [{"text": record["text"], "tags": ["x"]} for record in records], "--field: tags"),
        (lambda records: [record | {"keyphrases": [record["id"]]} for record in records[:25]], "nothing to learn"),
    ],
)
def test_useless_examples_are_refused(run, saved, indexed, tmp_path, change, cause):
    result = run("train", "keyphrases", saved("in.jsonl", change(indexed)), "-o", "m")
    assert (result.exit_code, cause in result.stderr, (tmp_path / "m").exists()) == (1, True, False)


def test_a_wrong_model_is_refused(run, saved, trained, tmp_path):
    save_model(tmp_path / "other", "summaries", {})
    save_model(tmp_path / "hollow", "keyphrases", {})
    (tmp_path / "cut").write_bytes(trained.read_bytes()[:500])
    (tmp_path / "newer").write_bytes(gzip.compress(b'{"format": 99}'))
    causes = {"other": "not for keyphrases", "hollow": "damaged", "cut": "damaged", "newer": "Upgrade", "no": "Cannot"}
    for name, cause in causes.items():
        result = run("keyphrases", saved("in.txt", "Wind power is cheap."), "--model", name)
        assert (result.exit_code, cause in result.stderr) == (1, True)
