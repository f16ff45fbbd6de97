from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from ontology.fields import AWKWARD, names

from conspectus.api.ontology import OntologySession, build_ontology
from conspectus.cli.commands import ontology as command
from conspectus.errors import InputError
from conspectus.learning.active_dagger import ENOUGH_IN_A_ROW, STRATEGIES, ActiveDagger
from conspectus.ontology.answers import read_answers, save_answer


def fixed(odds):
    """Return a roll-out that always decides by these odds. Its actions are their places."""
    odds = np.array(odds, float)

    def roll_out(offset, answers):
        actions = list(map(str, range(len(odds))))
        return SimpleNamespace(actions=actions, odds=odds, taken=odds > 0, state=lambda n: (np.ones(1), odds[n]))

    return roll_out


@pytest.mark.parametrize(("strategy", "place"), [("margin", 1), ("frontier", 2), ("latest", 3)])
def test_what_each_strategy_asks_first(strategy, place):
    assert ActiveDagger(fixed([4, 0.1, -1, 2, -3]), {}, strategy=strategy).question()[1] == place


def test_first_mistake_keeps_to_a_trajectory_until_it_errs():
    learner = ActiveDagger(fixed([1] * 5), {}, strategy="first-mistake")
    first, place = learner.question()
    learner.answer(str(place), True)
    second, place = learner.question()
    learner.answer(str(place), False)
    assert first is second is not learner.question()[0]


def test_a_run_of_foreseen_answers_settles_it_and_a_mistake_starts_over():
    learner, settled = ActiveDagger(fixed([1] * 30), {}), []
    for right in [True] * ENOUGH_IN_A_ROW + [False]:
        learner.answer(str(learner.question()[1]), right)
        settled.append(learner.settled)
    assert settled == [False] * 21 + [True, False]


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_no_question_comes_twice_and_the_file_replays_the_result(pack, tmp_path, strategy):
    asked, file = [], tmp_path / "answers.csv"
    with OntologySession("Computing", pack, answers=file, strategy=strategy) as session:
        while question := session.next_question():
            assert question == session.next_question()
            asked.append(question.category)
            session.answer(question.category, "computer" in question.category.lower())
            assert list(read_answers(file, "Computing")) == asked
        assert "Software" not in names(session.ontology())
        assert "Personal computers" in names(session.ontology())
        assert build_ontology("Computing", pack, answers=file) == session.ontology()


def test_a_yes_far_outside_is_kept_with_the_way_to_it(pack):
    kept = {entity.name: entity for entity in build_ontology("Computing", pack, answers={"apples": True}).entities}
    assert (kept["Apples"].kept_by, kept["Apples"].parent, kept["Apples"].depth) == ("answer", "Fruit trees", 5)


def test_a_yes_below_a_no_is_merely_related_to_the_root(pack):
    ontology = build_ontology("Computing", pack, answers={"Apples": True, "Gardens": False})
    assert [(x.relation, x.parent) for x in ontology.links if x.child == "Apples"] == [("related_to", "Computing")]


def test_an_answer_can_be_undone_and_a_wrong_one_is_refused(pack, computing):
    with OntologySession("Computing", pack) as session:
        session.answer("Software", False)
        session.answer("Software", None)
        for category, answer, message in [
            ("Computing", False, "root"),
            ("Linus", True, "Linux"),
            ("Linux", "no", "True"),
        ]:
            with pytest.raises(InputError, match=message):
                session.answer(category, answer)
        assert session.ontology() == computing


@pytest.mark.parametrize(
    "content",
    [
        b"category,answer\nCaf\xc3\xa9s,yes\nLinux,no\n",
        "Category;Answer\r\nCafés;Y\r\n;\r\nLinux;FALSE\r\n".encode("cp1252"),
        "answer\tnote\tcategory\n1\t\tCafés\n0\tno\tLinux".encode("utf-16"),
        "sep=,\nroot,category,answer\ncomputing, Cafés ,+\nMusic,Opera,yes\n,Linux,yes\n,Linux,-\n".encode("utf-8-sig"),
    ],
)
def test_answers_as_people_and_spreadsheets_save_them(tmp_path, content):
    (file := tmp_path / "answers.csv").write_bytes(content)
    assert read_answers(file, "Computing") == {"Cafés": True, "Linux": False}
    save_answer(file, "Computing", AWKWARD, None)
    assert read_answers(file, "Computing") == {"Cafés": True, "Linux": False, AWKWARD: None}
    assert "'=Software" in file.read_text("utf-8-sig")


@pytest.mark.parametrize(
    ("text", "message"),
    [("Linux,yes", "needs a header"), ("category,answer\nLinux,maybe", "row 2"),
     ("category,answer\nLinux, Unix,yes", "Put quotes"), ('category,answer\n"Linux,yes\nUnix,no', "quotes that pair")],
)  # fmt: skip
def test_a_file_that_cannot_be_understood_is_refused_and_left_alone(run, pack, text, message):
    Path("answers.csv").write_text(text)
    result = run("ontology", "Computing", "--knowledge", pack, "--ask", "--answers", "answers.csv", stdin="y\n")
    assert (result.exit_code, message in result.stderr) == (1, True)
    assert Path("answers.csv").read_text() == text


def test_asking_in_the_terminal_with_a_slip_a_step_back_and_a_later_sitting(run, pack):
    ask = ("ontology", "Computing", "--knowledge", pack, "--ask", "-o", "out.csv")
    assert "(2 of 40) Does" in run(*ask, stdin="what\ny\nb\nNo\ns\nq\n").stderr
    answers = read_answers("computing-answers.csv", "Computing")
    assert list(answers.values()) == [False, None]
    assert f"\n{next(iter(answers))}," not in Path("out.csv").read_text("utf-8")
    assert "holds 2 already" in run(*ask, "--questions", 1, stdin="y\ny\n").stderr
    assert len(read_answers("computing-answers.csv", "Computing")) == 3


def test_the_command_offers_every_strategy():
    assert tuple(STRATEGIES) == command.STRATEGIES
