"""What the frameworks and SQLite refuse is said in plain words."""

import pytest
from server.hosting import saved_map
from server.local import Local

from conspectus.server.access import Access
from conspectus.workspace import WorkspaceError

PAGE = {"like": "example.test"}


@pytest.mark.parametrize(
    ("route", "sent", "words"),
    [
        ("/api/crawl", {"data": {"like": ["a", "b" * 2001]}}, "Shorten number 2 of the good pages to 2,000 characters"),
        ("/api/crawl", {"data": {"like": ["a"] * 501}}, "Give at most 500 of the good pages at once."),
        ("/api/search", {"json": {"query": " "}}, "Fill in “query”."),
        ("corrections", {"json": {"version": 1, "kind": "paint"}}, "choose one of 'rename', "),
        ("rebuild", {"json": {"topics": 2.5, "colour": 1}}, "Give a whole number for “topics”. Leave out “colour”"),
        ("undo", {"content": "{", "headers": {"Content-Type": "application/json"}}, "as valid JSON."),
        ("/api/ontologies", {"json": {"strategy": "best"}}, "Give the field. For “strategy”, choose 'margin', "),
        ("/api/crawl", {"data": PAGE | {"budget": 10**6}}, "Lower “budget” to 100,000 or less."),
        ("/api/crawl", {"data": PAGE | {"threshold": -1}}, "Raise “threshold” to 0 or more."),
        ("/api/files", {"files": [("files", ("a.txt", b"a"))] * 1001}, "At most 1,000 files can be sent at once. Put"),
        ("/api/files", {"files": {"files": b"a"}, "data": {"map": "a" * 2**21}}, "holds too much text"),
        ("/api/nothing", {}, "There is nothing at this address."),
        ("/api/about", {}, "does not take that kind of request"),
    ],
)
def test_a_refusal_says_what_to_mend(tmp_path, route, sent, words):
    with Local(tmp_path, Access(5)) as local:
        path = route if route.startswith("/") else f"/api/maps/{local.add(saved_map(3))}/{route}"
        assert words in local.post(path, **sent).json()["error"]


def test_a_full_disk_is_named(local):
    local.workspace.maps.database.rows("PRAGMA max_page_count = 1")
    with pytest.raises(WorkspaceError, match="the disk is full"):
        local.add(saved_map(300))
