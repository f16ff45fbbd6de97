"""The paragraph for a paper, and the corrections from Python that it reports."""

from dataclasses import replace
from pathlib import Path

import pytest
from maps.tickets import tickets

import conspectus
from conspectus.errors import InputError

EXAMPLE = Path(__file__).parents[2] / "examples" / "urban-climate.ris"


@pytest.fixture(scope="module")
def gym():
    return conspectus.build_map(tickets(), topics=5, ignore=["Dr Secret"], encoder="static")


def called(topic_map, word):
    return next(topic for topic in topic_map.topics if word in topic.name.lower())


def test_the_sources_and_merges_outlast_saving_and_updating(tmp_path):
    records = EXAMPLE.read_text("utf-8").split("ER  -")
    for name, own in {"a.ris": records[:20], "b.ris": records[15:25], "c.ris": records[22:30]}.items():
        (tmp_path / name).write_text("".join(f"{one}ER  -" for one in own), "utf-8")
    conspectus.build_map(conspectus.read(tmp_path / "a.ris", tmp_path / "b.ris")).save(tmp_path / "map.json")
    topic_map = conspectus.load_map(tmp_path / "map.json").with_documents(tmp_path / "c.ris")
    text = topic_map.methods()
    assert text.startswith("We read 20 records from a.ris (RIS) and 10 records from b.ris (RIS), and later 8 records")
    for part in (
        "merged 5 duplicates",
        "already held 3 ",
        "left 30 documents",
        "all-MiniLM-L6-v2",
        conspectus.__version__,
    ):
        assert part in text
    assert "Reimers, N., & Gurevych, I. (2019)" in text
    topic_map.save(tmp_path / "map.md")
    assert "merged 5 duplicates" in (tmp_path / "map.md").read_text("utf-8")
    topic_map.save(tmp_path / "map.html")
    assert "c.ris" not in (tmp_path / "map.html").read_text("utf-8")
    assert str(tmp_path) not in (tmp_path / "map.json").read_text("utf-8")


def test_a_saved_map_never_replaces_the_file_that_it_was_made_from(run, tmp_path):
    (source := tmp_path / "gym.csv").write_text(content := "text\n" + "".join(f"{one['text']}\n" for one in tickets()))
    run("map", "gym.csv", "--encoder", "static", "-o", "map.json")
    for command in ("map", "topics", "memberships"):
        assert "one of the inputs" in run(command, "map.json", "-o", "gym.csv").stderr
    assert source.read_text() == content
    conspectus.load_map("map.json").save("bare.csv", view="memberships", text=False)
    assert "ran cold" not in (tmp_path / "bare.csv").read_text("utf-8")


def test_removing_a_topic_changes_no_unrelated_one(gym):
    first, second, *_ = gym.topics
    passed_up = replace(first, memberships=dict.fromkeys(first.documents, conspectus.Membership(0.3, "narrower")))
    assert replace(gym, topics=(passed_up, second)).removed(second).topics[0].documents == first.documents


def test_corrections_from_python_are_saved_told_and_kept(gym, tmp_path):
    shower, fee, yoga, parking, treadmill = (called(gym, one) for one in ("shower", "fee", "yoga", "park", "treadmill"))
    corrected = gym.renamed(shower.name.upper(), "Facilities").merged(parking, into="facilities").removed(fee.id)
    corrected.moved(treadmill.name, under="Facilities").save(tmp_path / "map.json")
    for one in (loaded := conspectus.load_map(tmp_path / "map.json"), loaded.rebuilt()):
        table = one.topic_table().set_index("name")
        assert set(table.index) == {"Facilities", yoga.name, treadmill.name}
        assert table.loc[treadmill.name, "broader_names"] == ["Facilities"]
        assert table.loc["Facilities", "documents"] == len(
            {*shower.documents, *parking.documents, *treadmill.documents}
        )
        assert (
            "We then renamed 1 topic, merged 1 topic into others, moved 1 topic and removed 1 topic." in one.methods()
        )
    assert "first 5 topics, in the order of selection. We set 1 term barred from names." in gym.methods()
    assert "not corrected" in gym.methods()
    assert "Secret" not in gym.methods()
    with pytest.raises(InputError, match=f"no topic 'Sauna'. Its topics are: .*{yoga.name}"):
        gym.removed("Sauna")


def test_a_topic_that_no_sample_gives_again_is_unstable(gym):
    mixed = gym.merged(called(gym, "fee"), called(gym, "yoga"), into=called(gym, "park")).renamed(
        called(gym, "park"), "Odds"
    )
    table = mixed.stability(2).set_index("name")
    assert table.loc["Odds", "stability"] < 0.5
    assert table.drop("Odds")["stability"].min() > 0.8
    text = mixed.methods(resamples=2)
    assert f"Odds {table.loc['Odds', 'stability']:.2f}" in text
    assert "2 random samples of 100 documents" in text
    assert "Hennig, C. (2007)" in text
