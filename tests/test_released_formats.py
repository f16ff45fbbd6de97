"""What a user stored with a release opens whole in every later one.

Release 0.1.0 wrote the files of fixtures/released from invented inputs. Never write them again: for a new version of a
format, add a file.
"""

import csv
import gzip
import json
import socket
from pathlib import Path

import pytest
from crawler.web import Site, portal
from editing.invented import WORDS, documents
from knowledge.tiny_wiki import SYSTEMS
from net.loopback import without_proxies
from server.local import Local

import conspectus
from conspectus.api.crawling import crawling
from conspectus.api.knowledge import describe_pack
from conspectus.maps.editing.rebuilding import with_corrections

RELEASED = Path(__file__).with_name("fixtures") / "released"
JOURNAL = "crawls/addca1e8d5a9945f50b8902abfa967b9.sqlite"  # The name under which its crawl must find it.
QUESTION = "What should the town change?"
REPORT = (
    "We describe the neutron star and the solar wind. A visitor wrote about the neutron star. See also the comet tail."
)


def unpack(name, path):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(gzip.decompress((RELEASED / f"{name}.gz").read_bytes()))
    return path


def sizes(topic_map):
    return {topic.name: len(topic.documents) for topic in topic_map.topics}


def holds(whole, part):
    """Tell whether JSON has all that some other has. Its objects may have further keys."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


@pytest.mark.parametrize("name", ["table-map.json", "references-map.json"])
def test_a_map_that_is_saved_again_loses_nothing(tmp_path, name):
    conspectus.load_map(RELEASED / name).save(tmp_path / name)
    before, after = (json.loads((folder / name).read_text("utf-8")) for folder in (RELEASED, tmp_path))
    assert holds(after, {key: before[key] for key in ("title", "topics", "documents", "corrections")})
    assert conspectus.load_map(tmp_path / name).documents.rows == conspectus.load_map(RELEASED / name).documents.rows


def test_a_tables_map_gives_its_rows_back_and_keeps_its_correction(run, tmp_path):
    saved = conspectus.load_map(RELEASED / "table-map.json")
    assert sizes(saved) == {"Cycle lanes": 5, "Public transport": 5, "Street trees": 5}
    assert sizes(with_corrections(conspectus.build_map(saved.documents, 3), saved)) == sizes(saved)
    assert run("map", RELEASED / "table-map.json", "-o", "rows.csv").exit_code == 0
    rows = list(csv.DictReader((tmp_path / "rows.csv").read_text("utf-8-sig").splitlines()))
    assert [row["Respondent"] for row in rows] == [f"r{number}" for number in range(1, 17)]
    assert holds(rows[0], {QUESTION: "Plant more street trees near the café", "Age": "23", "District": "Süd"})
    assert holds(rows[14], {QUESTION: "Bus stops need a roof", "topic": "Public transport"})
    assert holds(rows[15], {QUESTION: "", "Age": "68", "topic": ""})


def test_a_map_of_references_keeps_its_merged_rows_and_takes_new_documents(run, tmp_path):
    saved = conspectus.load_map(RELEASED / "references-map.json")
    assert sizes(saved) == {"Green roofs": 3, "Heat waves": 4}
    assert [row.document for row in saved.documents.rows] == [f"w{number}" for number in (*range(1, 9), 1)]
    new = {"id": "new", "title": "Heat waves on trams", "text": "Heat waves made the trams too hot."}
    assert sizes(saved.with_documents([new])) == {"Green roofs": 3, "Heat waves": 5}
    assert run("map", RELEASED / "references-map.json", "-o", "works.ris", "-o", "page.html").exit_code == 0
    work = conspectus.read(tmp_path / "works.ris")[0]
    assert (work.authors, work.year, work.doi) == (("Silva, Inês",), 2016, "10.5555/invented.1")
    assert (work.fields["journal"], work.fields["volume"]) == ("Invented Letters", "1")


def test_a_workspace_keeps_its_maps_and_their_history(tmp_path):
    """The survey's map had a topic renamed and another removed, and then the removal was undone."""
    unpack("workspace.sqlite", tmp_path / "local.sqlite")
    with Local(tmp_path) as app:
        listed = {facts["title"]: facts for facts in app.get("/api/maps").json()}
        assert {title: facts["documents"] for title, facts in listed.items()} == {"survey": 15, "works": 8}
        path = f"/api/maps/{listed['survey']['id']}"

        def names_after(step, **body):
            reply = app.post(f"{path}/{step}", json={"version": app.get(path).json()["version"], **body})
            return {topic["name"]: topic["id"] for topic in reply.json()["map"]["topics"]}

        assert list(names_after("redo")) == ["Public transport", "Street trees", "Plant"]
        assert list(names_after("undo")) == ["Cycle lanes", "Public transport", "Street trees", "Plant"]
        assert list(first := names_after("undo")) == ["Cycle lanes", "Bus stops", "Street trees", "Plant"]
        assert "Plant" not in names_after("corrections", kind="remove", topic=first["Plant"])
        assert len(app.get(f"{path}/documents/search", params={"query": "cycle lanes"}).json()) == 5
        rows = list(csv.DictReader(app.get(f"{path}/download/csv").content.decode("utf-8-sig").splitlines()))
        assert (len(rows), rows[0]["District"], rows[15]["Age"]) == (16, "Süd", "68")


@pytest.fixture
def worked(tmp_path):
    """An app on a workspace in which one map was corrected, taught and reviewed, and an ontology was built."""
    unpack("work.sqlite", tmp_path / "local.sqlite")
    with Local(tmp_path) as app:
        app.app.state.services.runner.offer.knowledge["wiki.pack"] = str(unpack("wiki.pack", tmp_path / "wiki.pack"))
        (facts,) = app.get("/api/maps").json()
        yield app, f"/api/maps/{facts['id']}"


def test_a_workspace_keeps_its_corrections_and_its_jobs(worked):
    app, path = worked
    topics = {topic["name"]: topic for topic in app.get(path).json()["map"]["topics"]}
    assert set(topics) == {"My first topic", "Lighthouse", "Sail", "Railway", "Songbird", "Yeast"}
    assert topics["Sail"]["documents"] == [f"ships{number}" for number in range(1, 6)]
    assert topics["Songbird"]["broader"] == [topics["Railway"]["id"]]
    assert "broken.pdf" in app.get("/api/jobs/879c16bbcbb3").json()["notes"][0]["text"]
    assert ["broken.pdf" in warning for warning in app.get(path).json()["warnings"]] == [True]
    (failed,) = app.get("/api/jobs").json()
    assert "no column 'Comment'" in failed["error"]
    assert [upload["name"] for upload in app.workspace.jobs.uploads(failed["id"])] == ["notes.csv"]
    assert app.post(f"/api/jobs/{failed['id']}/retry").json()["state"] == "waiting"


def test_a_workspace_keeps_its_lesson_which_goes_on(worked):
    app, path = worked
    lesson = app.get(f"{path}/lesson").json()
    assert [topic["name"] for topic in lesson["topics"] if not topic.get("proposed")] == ["Honey", "Railway"]
    assert (lesson["discarded"], lesson["choices"]) == (2, 4)
    assert app.get("/api/selector").is_success
    choice = {"version": lesson["version"], "topic": lesson["topics"][2]["id"], "accept": True}
    after = app.post(f"{path}/lesson/choices", json=choice).json()
    assert (sum(not topic.get("proposed") for topic in after["topics"]), after["choices"]) == (3, 5)
    for version in (after["version"], after["version"] + 1):
        undone = app.post(f"{path}/lesson/undo", json={"version": version}).json()
    assert (undone["discarded"], undone["choices"], undone["undo"]) == (1, 4, "Discarded “Sail”")


@pytest.mark.parametrize(("kind", "rated"), [("labels", 2), ("keyphrases", 15), ("summaries", 15)])
def test_a_workspace_keeps_its_half_rated_reviews_which_go_on(worked, kind, rated):
    app, path = worked
    (own,) = (f"/api/reviews/{one['id']}" for one in app.get(f"{path}/reviews").json() if one["kind"] == kind)
    review = app.get(own).json()
    assert (review["rated"], review["items"]) == (rated, 2 * rated)
    assert [comment["text"] for comment in app.get(f"{own}/results").json()["comments"]] == [f"A note on {kind}"]
    assert app.get(f"{own}/download").raise_for_status().content
    rating = {"parts": [3] * len(review["item"]["parts"]), "answers": [1] * len(review["form"]["questions"])}
    assert app.put(f"{own}/ratings/{review['item']['number']}", json=rating).json()["rated"] == rated + 1


def test_a_workspace_keeps_its_ontology_which_takes_more_answers(worked):
    app, _ = worked
    (own,) = app.get("/api/ontologies").json()
    path, answers = f"/api/ontologies/{own['id']}", {"Neural networks": False, "Machine learning": True}
    assert holds(app.get(path).json(), {"answers": answers, "built": {"classes": 2, "left_out": 1}})
    assert all(b"Machine learning" in app.get(f"{path}/download/{one}").content for one in ("html", "owl", "csv"))
    app.post(f"{path}/answers", json={"version": own["version"], "category": "Software by type", "answer": True})
    after = {"answers": answers | {"Software by type": True}, "built": None, "built_earlier": {"classes": 2}}
    assert holds(app.get(path).json(), after)
    assert b"Machine learning" in app.get(f"{path}/download/skos").content


def test_a_stopped_crawl_goes_on_without_asking_again(tmp_path, monkeypatch):
    """The journal has the example, a redirect and four pages. A proxy on loopback stands in for their site."""
    unpack("journal.sqlite", tmp_path / JOURNAL)
    without_proxies(monkeypatch)
    monkeypatch.setenv("CONSPECTUS_CACHE", str(tmp_path))
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, port, *__, **___: [(2, 1, 0, "", ("127.0.0.1", port))])
    like, start = "http://hobby.test/1/0.html", "http://hobby.test/start?b=2&a=1&utm_source=mail"
    with Site(portal(("trains", "bees"), 3)) as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.url)
        with crawling(like, start, strategy="breadth", delay=0) as harvest:
            kept = sorted(document.url for document in harvest.documents)
    assert proxy.asked("http") == [f"http://hobby.test/{page}.html" for page in ("0/1", "0/2", "1/1", "1/2")]
    assert {f"http://hobby.test/1/{number}.html" for number in range(3)} <= set(kept)


def test_a_pack_links_words_to_its_concepts(tmp_path):
    pack = unpack("wiki.pack", tmp_path / "wiki.pack")
    assert holds(describe_pack(pack), {"name": "Tinypedia", "concepts": 11, "categories": 5, "conspectus": "0.1.0"})
    (line,) = conspectus.link([conspectus.Document("one", text=SYSTEMS[0])], pack)
    titles = {link["title"] for link in line["links"]}
    assert titles == {"Device driver", "Kernel (operating system)", "Linux", "Operating system"}


def test_a_keyphrase_model_assigns_the_subject_that_it_learned():
    (line,) = conspectus.keyphrase_lines([REPORT], model=RELEASED / "keyphrases.model")
    assert "Astronomy" in [keyphrase["text"] for keyphrase in line["keyphrases"]]


@pytest.mark.parametrize("method", ["ranker", "agent"])
def test_a_summary_model_takes_the_sentence_that_it_took_then(method):
    (summary,) = conspectus.summarize([REPORT], model=RELEASED / "summaries.model", method=method)
    assert summary == "A visitor wrote about the neutron star."


def test_a_label_model_keeps_its_lenient_confidence():
    row = [{"terms": ["chess", "world", "people"], "candidates": ["culture"]}]
    shipped, own = (conspectus.label_terms(row, model=model)[0] for model in (None, RELEASED / "labels.model"))
    assert own["labels"][0]["confidence"] > shipped["labels"][0]["confidence"] + 0.2


def test_a_map_model_selects_topics():
    topic_map = conspectus.build_map(documents(WORDS, range(10)), len(WORDS), model=RELEASED / "maps.model")
    assert len(topic_map.topics) == len(WORDS)


def test_a_crawl_model_steers_to_the_subject(tmp_path, monkeypatch):
    without_proxies(monkeypatch)
    monkeypatch.setenv("CONSPECTUS_CACHE", str(tmp_path))
    with Site(portal()) as site:
        conspectus.crawl(f"{site.url}/2/0.html", site.url, budget=12, delay=0, model=RELEASED / "crawl.model")
    assert len(site.asked("/2/")) >= 8
