"""The JSON routes: all documented, every download sound, and no server error whatever is sent."""

import io
import zipfile

import pytest
import schemathesis
from editing.invented import things, with_inner_maps
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from server.hosting import saved_map
from server.local import Local

from conspectus.api.web.jobs import classroom
from conspectus.api.web.maps import FORMATS
from conspectus.api.web.offer import Offer
from conspectus.api.web.task import Task

SIGNATURES = {"png": b"\x89PNG", "pdf": b"%PDF"}


@pytest.mark.parametrize("format_", FORMATS)
def test_a_correction_reaches_every_download(local, format_):
    path = f"/api/maps/{local.add(saved_map(web=True))}"
    local.post(f"{path}/corrections", json={"version": 1, "kind": "rename", "topic": "t0", "name": "Sedum"})
    content = local.get(f"{path}/download/{format_}?text=false").content
    if part := {"site": "index.html", "xlsx": "xl/sharedStrings.xml"}.get(format_):
        content = zipfile.ZipFile(io.BytesIO(content)).read(part)
    assert SIGNATURES.get(format_, b"Sedum") in content
    assert b"rainwater" not in content


def furnish(local, lesson):
    """Return an id for each kind of thing in a path, so that requests get past the 404."""
    store, id_ = local.workspace, local.add(saved_map(10))
    store.lessons.open(id_, store.maps.collection(id_), *lesson, [])
    item = {"subject": {"title": ""}, "parts": [{"text": "A", "sources": [0], "confidence": 0.5}], "record": {}}
    return {
        "map": id_,
        "review": store.reviews.create(id_, "labels", ["Ours", "Theirs"], [item]),
        "job": local.post("/api/search", json={"query": "city"}).json()["id"],
        "ontology": store.ontologies.create("Music", "wikipedia", "margin", {"question": {"category": "t0"}}),
        "item": 1,
    }


def prepared_lesson(local):
    store, id_ = local.workspace, local.add(saved_map(10))
    store.jobs.move(job := store.jobs.add("classroom", "", {}, id_, ()), ("waiting",), "running")
    classroom.run(Task(store, Offer(), job, {}, id_))
    material = store.lessons.material(store.lessons.standing(id_)["id"])
    return material["candidates"], material["graph"]


def test_schemathesis_finds_no_server_error(tmp_path):
    with Local(tmp_path) as local:
        statuses, lesson = set(), prepared_lesson(local)
        for operation in schemathesis.openapi.from_dict(local.app.openapi()).get_all_operations():
            statuses |= fuzz(local, lesson, operation.ok())
    assert {200, 202, 204, 400, 404, 409, 422} <= statuses


def fuzz(local, lesson, operation):
    """Send valid and invalid requests, most of them about things that exist, and return the replies' statuses."""
    ids, statuses = furnish(local, lesson), set()
    cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode])

    @settings(
        max_examples=settings().max_examples // 5, suppress_health_check=list(HealthCheck), phases=[Phase.generate]
    )
    @given(cases, st.sampled_from([True, True, False]))
    def send(case, real):
        if real:
            case.path_parameters = {name: ids.get(name, value) for name, value in (case.path_parameters or {}).items()}
        if real and isinstance(case.body, dict):
            known = {"version": 1, "topic": "t0", "into": "t1", "document": "d0", "category": "t0"}
            case.body |= {name: value for name, value in known.items() if name in case.body}
        request = case.as_transport_kwargs(base_url=str(local.base_url))
        request.pop("cookies", None)
        if isinstance(request.get("data"), bytes | str):
            request["content"] = request.pop("data")
        reply = local.request(**request)
        assert reply.status_code < 500, reply.text
        statuses.add(reply.status_code)

    send()
    return statuses


def test_more_pages_are_found_for_a_topic_of_an_inner_map(local):
    path = f"/api/maps/{local.add(with_inner_maps(things()))}/more"
    assert local.post(path, json={"topic": "high", "inside": "animals"}).json()["title"] == "Find more like “High”"
    assert "no such topic" in local.post(path, json={"topic": "high"}).json()["error"]
