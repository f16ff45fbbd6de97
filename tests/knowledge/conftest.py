import pytest
from knowledge import mediawiki
from knowledge.tiny_wiki import dump_xml
from net.loopback import without_proxies

from conspectus.knowledge import open_knowledge
from conspectus.knowledge.building import build_pack
from conspectus.net import pace


@pytest.fixture(autouse=True)
def waits(monkeypatch, tmp_path):
    """The pauses that the client would have made. Each test has a cache of its own."""
    without_proxies(monkeypatch)
    monkeypatch.setenv("CONSPECTUS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(pace, "_paces", {})
    monkeypatch.setattr(pace, "sleep", (waits := []).append)
    return waits


@pytest.fixture(scope="session")
def pack_path(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pack")
    (folder / "tiny.xml").write_bytes(dump_xml())
    build_pack([folder / "tiny.xml"], folder / "tiny.pack")
    return folder / "tiny.pack"


@pytest.fixture
def pack(pack_path):
    with open_knowledge(pack_path) as knowledge:
        yield knowledge


@pytest.fixture
def build(tmp_path):
    """Build and open a pack from files that are given as {name: content}."""
    opened = []

    def build(files, **options):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content)
        output = tmp_path / f"{len(opened)}.pack"
        build_pack([tmp_path / name for name in files], output, **options)
        opened.append(open_knowledge(output))
        return opened[-1]

    yield build
    for knowledge in opened:
        knowledge.close()


@pytest.fixture(scope="session")
def wiki(tmp_path_factory):
    if not mediawiki.is_installed():
        pytest.skip("needs the Debian packages mediawiki, php-sqlite3 and php-cli")
    with mediawiki.Wiki(tmp_path_factory.mktemp("wiki"), dump_xml()).served() as served:
        yield served
