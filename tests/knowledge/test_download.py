import bz2
import gzip
import hashlib
import shutil
from types import SimpleNamespace

import pytest
from knowledge.tiny_wiki import dump_xml, page_id, table_sql
from net.loopback import Answer, Server

from conspectus.knowledge import open_knowledge
from conspectus.knowledge.dumps import download, releases

DAY = list(releases._first_days())[1]
STAMP = DAY.replace("-", "")
PAGES = bz2.compress(dump_xml())
NEW = f"/other/mediawiki_content_current/tinywiki/{DAY}/xml/bzip2"
TABLES = {
    "categorylinks": table_sql("categorylinks", "cl_from cl_target_id", [f"({page_id('Linux')},7)"]),
    "linktarget": table_sql("linktarget", "lt_id lt_namespace lt_title", ["(7,14,'Free_software')"]),
    "page_props": table_sql("page_props", "pp_page pp_propname", ["(1,'other')"]),
}


class Mirror(Server):
    """Serves last month's dump, in the new and the classic layout."""

    def __init__(self, new=True, ranges=True):
        super().__init__()
        self.ranges, self.files, self.gone_from = ranges, {}, None
        classic = {f"tinywiki-{STAMP}-{name}.sql.gz": gzip.compress(sql) for name, sql in TABLES.items()}
        classic[f"tinywiki-{STAMP}-pages-articles.xml.bz2"] = PAGES
        self.publish(f"/tinywiki/{STAMP}", f"tinywiki-{STAMP}-sha1sums.txt", hashlib.sha1, classic)
        if new:
            self.publish(NEW, "SHA256SUMS", hashlib.sha256, {f"tinywiki-{DAY}-p1p21.xml.bz2": PAGES})

    def publish(self, folder, list_name, digest, files):
        sums = "".join(f"{digest(content).hexdigest()}  {name}\n" for name, content in files.items())
        self.files |= {f"{folder}/{name}": content for name, content in (files | {list_name: sums.encode()}).items()}

    def respond(self, request):
        if (content := self.files.get(request.path)) is None:
            return Answer(status=404)
        if not self.ranges or "range" not in request.headers:
            return Answer(content)
        first, last = map(int, request.headers["range"].removeprefix("bytes=").split("-"))
        if first == self.gone_from:
            return Answer(status=403)
        return Answer(content[first : last + 1], 206, {"Content-Range": f"bytes {first}-{last}/{len(content)}"})

    def page_ranges(self):
        return [request.headers["range"] for request in self.requests if request.path.endswith(".xml.bz2")]


@pytest.fixture
def fetch(run, monkeypatch):
    monkeypatch.setattr(download, "PIECE_BYTES", 500)
    return lambda mirror, *options, wiki="tinywiki": run(
        "knowledge", "download", wiki, "--mirror", mirror.url, *options
    )


@pytest.mark.parametrize("layout", [{}, {"new": False}, {"ranges": False}], ids=str)
def test_the_newest_dump_becomes_a_pack(fetch, tmp_path, layout):
    with Mirror(**layout) as mirror:
        assert fetch(mirror).stderr.startswith(f"tinywiki of {DAY} is 0.1 MB to download")
    assert [path.name for path in tmp_path.iterdir()] == ["tinywiki.pack"]
    with open_knowledge(tmp_path / "tinywiki.pack") as pack:
        assert "Category:Free software" in pack.concepts(["Linux"])["Linux"].broader
        assert ("pages-articles" in pack.facts["sources"][0]) == ("new" in layout)


def test_a_dry_run_fetches_nothing(fetch, tmp_path):
    with Mirror() as mirror:
        assert "of disk" in fetch(mirror, "--dry-run").stderr
    assert mirror.page_ranges() == ["bytes=0-0"]
    assert not list(tmp_path.iterdir())


def test_a_stopped_download_goes_on(fetch, tmp_path):
    with Mirror() as mirror:
        mirror.gone_from = 1000
        assert fetch(mirror).exit_code == 1
        mirror.gone_from, mirror.requests = None, []
        assert fetch(mirror, "--keep").exit_code == 0
    assert mirror.page_ranges()[1].startswith("bytes=1000-")
    assert next((tmp_path / "tinywiki.pack.download").glob("*.bz2")).read_bytes() == PAGES


def test_a_wrong_checksum_gives_no_pack(fetch, tmp_path):
    with Mirror() as mirror:
        mirror.files[f"{NEW}/tinywiki-{DAY}-p1p21.xml.bz2"] = bz2.compress(dump_xml({"A": "Other"}))
        assert "does not match its checksum" in fetch(mirror).stderr
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_an_unknown_wiki_or_a_full_disk_is_told_first(fetch, monkeypatch):
    with Mirror() as mirror:
        assert "has no dump of xxwiki" in fetch(mirror, wiki="xx").stderr
        assert "not the name of a wiki" in fetch(mirror, wiki="simple wiki").stderr
        monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=10))
        assert "on another disk" in fetch(mirror).stderr
    assert mirror.page_ranges() == ["bytes=0-0"]
