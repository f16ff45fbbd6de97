import pytest
from net.loopback import without_proxies

from conspectus.net import pace


@pytest.fixture(autouse=True)
def waits(monkeypatch, tmp_path):
    """The pauses that the client asked for, to the nearest second. None is really made."""
    without_proxies(monkeypatch)
    monkeypatch.setenv("CONSPECTUS_CACHE", str(tmp_path / "cache"))
    clock, waits = [0.0], []

    def sleep(seconds):
        clock[0] += seconds
        waits.extend([round(seconds)] if seconds else [])

    monkeypatch.setattr(pace, "_paces", {})
    monkeypatch.setattr(pace, "sleep", sleep)
    monkeypatch.setattr(pace, "monotonic", lambda: clock[0])
    return waits
