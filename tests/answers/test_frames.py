"""A map of a data frame gives that frame back."""

import pandas as pd
import pytest
from maps.tickets import tickets

import conspectus

ADDED = ["topic", "topic_id", "topics", "score", "reason"]


@pytest.fixture(scope="module")
def frame():
    own = pd.DataFrame(tickets()).rename(columns={"id": "Code", "text": "Remark"})
    own["When"], own[7] = pd.date_range("2025-01-01", periods=len(own)), pd.Categorical(own["Code"].str[0])
    own.loc[[3, 40], "Remark"] = ["", None]
    return own.sample(frac=1, random_state=0)


@pytest.fixture(scope="module")
def topic_map(frame):
    return conspectus.build_map(frame)


def test_the_frame_comes_back_with_five_more_columns(frame, topic_map):
    table = topic_map.to_pandas()
    pd.testing.assert_frame_equal(table.iloc[:, :-5], frame)
    assert list(table.columns[-5:]) == ADDED
    assert table.loc[[3, 40], "topic"].isna().all()
    assert table.loc[3, "topics"] == []
    remarks = {one.id: one.text for one in topic_map.documents}
    for topic in topic_map.topics:
        own = table[[topic.name in names for names in table["topics"]]]
        assert sorted(own["Remark"]) == sorted(remarks[id_] for id_ in topic.documents)
    main = topic_map.memberships().query("is_main")
    placed = table.dropna(subset="topic")
    assert all(placed[name].equals(main[name]) for name in ("topic_id", "score"))
    assert topic_map.trends("when")["total"].sum() == 123 * len(topic_map.topics)


@pytest.mark.parametrize(
    "index",
    [
        pd.Index([5, 5, 2, 9]),
        pd.Index(list("wxyz"), name="id"),
        pd.date_range("2025-03-01", periods=4, tz="Europe/Zurich", name="when"),
        pd.period_range("2025-03", periods=4, freq="M"),
        pd.MultiIndex.from_product([["a", "b"], [2, 1]], names=["shop", None]),
    ],
)
def test_any_index_outlasts_saving(index, tmp_path):
    frame = pd.DataFrame({"text": ["Cold water", "", "Cold water", "Cold water"], "stars": [1, 2, 3, 4]}, index)
    (topic_map := conspectus.build_map(frame, encoder="static")).save(tmp_path / "map.json")
    for one in (topic_map, conspectus.load_map(tmp_path / "map.json")):
        pd.testing.assert_frame_equal(one.to_pandas()[list(frame)], frame, check_freq=False)
        assert list(one.to_pandas()) == [*frame, *ADDED]


def test_no_column_of_the_users_is_replaced_and_later_changes_do_not_count(caplog):
    frame = pd.DataFrame({"text": ["Cold water"] * 3, "topic": "mine", "score": 5})
    topic_map = conspectus.build_map(frame, encoder="static")
    frame["score"] = 0
    table = topic_map.to_pandas()
    assert list(table) == ["text", "topic", "score", "map_topic", "topic_id", "map_topics", "map_score", "reason"]
    assert table["score"].eq(5).all()
    assert "map_topic" in caplog.text


def test_a_series_keeps_its_index_and_a_list_its_places():
    series = pd.Series(["Cold water", None, "Cold water"], [7, 3, 1], name="remark")
    assert conspectus.build_map(series, encoder="static").to_pandas().index.tolist() == [7, 3, 1]
    assert conspectus.build_map(series.tolist(), encoder="static").to_pandas().index.tolist() == [0, 2]


def test_rows_that_come_later_keep_their_labels(frame, topic_map):
    later = pd.DataFrame({"Code": ["new"], "Remark": ["The showers were icy this morning."]}, [999])
    table = topic_map.with_documents(later).to_pandas()
    assert table.index.tolist() == [*frame.index, 999]
    assert table.loc[999, "topic"] == table.loc[0, "topic"]
