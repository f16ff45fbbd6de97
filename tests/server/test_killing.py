"""A server that is killed, and started again. It is also the one without --crawl-private."""

import random
import threading
from contextlib import suppress
from itertools import count

import httpx
import pytest
from crawler.web import Site, article, portal
from net.loopback import Answer
from server.hosting import Hosted, saved_map, until
from server.local import Local
from sources.services import Services


@pytest.fixture(scope="module")
def victim(tmp_path_factory):
    folder = tmp_path_factory.mktemp("killed")
    with Services(works=10) as services, Hosted(folder, services) as app:
        app.services, app.map = services, Local(folder, name=app.workspace.name).add(saved_map())
        yield app


def test_a_kill_among_writes_loses_none_that_was_acknowledged(victim):
    chance, path = random.Random(1), f"/maps/{victim.map}"

    def write(url, version, acknowledged):
        with httpx.Client(base_url=url, trust_env=False, timeout=180) as client, suppress(httpx.TransportError):
            for seen in count(version):
                rename = {"version": seen, "kind": "rename", "topic": "t0", "name": f"Name {seen + 1}"}
                acknowledged.append(client.post(f"/api{path}/corrections", json=rename).json()["version"])

    for _ in range(2):
        done = []
        (writer := threading.Thread(target=write, args=[victim.url, victim.get(path)["version"], done])).start()
        until(done.copy)
        writer.join(chance.uniform(0.05, 0.2))
        victim.kill()
        writer.join()
        after = victim.start().get(path)
        assert after["version"] - done[-1] in (0, 1)  # The last write may have been made, and not yet answered.
        assert after["map"]["topics"][0]["name"] == f"Name {after['version']}"
        assert len(after["map"]["corrections"]) == after["version"] - 1


def test_a_job_blocks_nothing_and_after_a_kill_is_reported_and_tried_again(victim, monkeypatch):
    asked, released = threading.Event(), threading.Event()
    with monkeypatch.context() as patch:
        patch.setattr(victim.services, "respond", lambda _: (asked.set(), released.wait(), Answer(status=400))[-1])
        job = victim.api.post("/search", json={"query": "city", "map": victim.map}).json()
        assert asked.wait(180)
        victim.correct(victim.map, kind="rename", topic="t1", name="During the job").raise_for_status()
        victim.kill()
        released.set()
    assert [(one["id"], one["state"]) for one in victim.start().get("/jobs")] == [(job["id"], "interrupted")]
    assert "Search OpenAlex for “city”" in victim.log.read_text()
    assert victim.ended(victim.api.post(f"/jobs/{job['id']}/retry"))["state"] == "done"
    assert "During the job" in victim.topics(victim.map)


def test_without_the_flag_no_crawl_reaches_a_private_address(victim):
    with Site(portal()) as site:
        example = {"files": ("bees.html", article("bees", 1).encode())}
        for data, files in (({"like": f"{site.url}/2/0.html"}, None), ({"starts": site.url}, example)):
            assert "--crawl-private" in victim.ended(victim.api.post("/crawl", data=data, files=files))["error"]
    assert not site.requests
