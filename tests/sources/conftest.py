import pytest
from sources.services import Services


@pytest.fixture(autouse=True)
def services(monkeypatch, tmp_path):
    """Used by every test, so that none can reach a live service."""
    with Services() as services:
        services.install(monkeypatch, tmp_path)
        yield services
