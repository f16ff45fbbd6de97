import gzip
import json

import pytest

from conspectus.api.summaries import evaluate_summaries, summarize, train_summaries
from conspectus.errors import InputError, ModelError
from conspectus.learning.storage import save_model
from conspectus.summaries.rouge import overlap
from conspectus.summaries.words import stems_of


@pytest.fixture(scope="module")
def model(reports, tmp_path_factory):
    path = tmp_path_factory.mktemp("models") / "reports.model"
    train_summaries(reports[:50], path)
    return path


@pytest.fixture
def described(reports, tmp_path):
    (tmp_path / "reports.jsonl").write_text("\n".join(map(json.dumps, reports)))
    return "reports.jsonl"


@pytest.mark.parametrize("method", ["ranker", "agent"])
def test_a_model_learns_which_sentence_to_take_and_when_to_stop(reports, model, method):
    wanted = [row["summary"] for row in reports[50:]]
    assert summarize(reports[50:], model=model, method=method) == wanted
    assert summarize(reports[50:], method=method) != wanted


def test_a_model_holds_no_word_of_its_documents(model):
    assert b"inspector" not in gzip.decompress(model.read_bytes())


def test_overlap_counts_each_word_as_often_as_both_have_it():
    summary, references = stems_of("The cats, the mats", "en"), [["dog"], stems_of("the cat sat on a mat", "en")]
    assert overlap(summary, references) == pytest.approx((0.6, 0.75, 0.5))
    assert overlap(summary, references, 2) == pytest.approx((0.25, 1 / 3, 0.2))


def test_cross_validation_puts_the_methods_beside_baselines_and_bounds(reports):
    report = evaluate_summaries(reports, folds=2)
    rows = {row["method"]: row for row in report["methods"]}
    assert rows["ranker"]["f1_1"] == rows["bound: best choice"]["f1_1"] == rows["bound: quoted sentences"]["f1_2"] == 1
    assert rows["bound: all candidates"]["recall_1"] == 1
    assert rows["lead"]["f1_1"] < rows["random"]["f1_1"] < 0.6
    assert sum(report["importances"]["ranker"].values()) == pytest.approx(1)


def test_the_commands_train_use_and_measure_a_model(run, described, reports):
    assert "most important features" in run("train", "summaries", described, "-o", "own.model").stderr
    first = run("summarize", described, "--model", "own.model").stdout.splitlines()[0]
    assert json.loads(first)["summary"] == reports[0]["summary"]
    measured = run("evaluate", "summaries", described, "--model", "own.model").stdout.splitlines()
    assert json.loads(measured[0]).items() >= {"method": "ranker", "f1_1": 1.0}.items()
    assert '"feature": "wording"' in run("evaluate", "summaries", described, "--importances").stdout


def test_the_summaries_may_stand_in_a_field_of_any_name(reports):
    renamed = [{"text": row["text"], "Verdict": [row["summary"], "Close it."]} for row in reports[:3]]
    assert evaluate_summaries(renamed, field="verdict")["documents"] == 3
    with pytest.raises(InputError, match="--field"):
        evaluate_summaries(renamed)


def test_documents_without_a_sentence_score_nothing():
    report = evaluate_summaries([{"text": "A heading\n\nAnother heading", "summary": "A heading."}])
    assert report["methods"][0]["f1_1"] == 0


def test_too_few_examples_are_refused(reports, tmp_path):
    with pytest.raises(ModelError, match=r"at least 20 documents.*there are 5"):
        train_summaries(reports[:5], tmp_path / "few.model")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("kind", "change", "message"),
    [
        ("keyphrases", {}, "a model for keyphrases, not for summaries"),
        ("summaries", {"version": 99}, "another version"),
        ("summaries", {"wording": {"keys": "AAAA", "weights": ""}}, "damaged"),
        ("summaries", {"feature_names": ["place"]}, "damaged"),
    ],
)
def test_a_wrong_model_is_explained(run, described, model, kind, change, message):
    save_model("wrong.model", kind, json.loads(gzip.decompress(model.read_bytes())) | {"kind": kind} | change)
    result = run("summarize", described, "--model", "wrong.model")
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr
