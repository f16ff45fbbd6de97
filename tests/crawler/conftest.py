import pytest
from crawler.web import write_examples
from net.loopback import without_proxies

from conspectus.api import crawling
from conspectus.crawler import sites
from conspectus.net import pace


@pytest.fixture(autouse=True)
def apart(monkeypatch, tmp_path):
    without_proxies(monkeypatch)
    monkeypatch.setenv("CONSPECTUS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(pace, "_paces", {})
    monkeypatch.setattr(sites, "FIRST_BACK_OFF", 0.02)


@pytest.fixture
def good(tmp_path):
    """A folder of examples on bees."""
    return write_examples(tmp_path / "good")


@pytest.fixture
def crawl(good):
    """Crawl for bees from some sites or addresses, breadth-first unless told otherwise, with no delay."""

    def crawl(*starts, **settings):
        addresses = [getattr(start, "url", start) for start in starts]
        return crawling.crawl(settings.pop("like", good), addresses, **{"delay": 0, "strategy": "breadth"} | settings)

    return crawl
