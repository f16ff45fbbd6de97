"""Fixtures for all tests, and the rule that nothing is skipped in CI."""

import os
import warnings
from pathlib import Path

import pytest
from click.testing import CliRunner
from huggingface_hub import constants
from hypothesis import settings

from conspectus.cli import main
from conspectus.errors import ConspectusError
from conspectus.text.encoders import DEFAULT, MULTILINGUAL, hub, open_encoder

SHARED = Path(__file__).resolve().parents[2] / "shared"
LONGEST = ("tests/maps/test_quality.py", "tests/maps/test_trust.py", "tests/test_docs.py")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of real data, which is not part of the repository."""
    if not (SHARED / "data").is_dir():
        pytest.skip("needs the real data in ../shared")
    return SHARED


@pytest.fixture(autouse=True, scope="session")
def own_cache(tmp_path_factory):
    """Keep the tests out of the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CONSPECTUS_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True, scope="session")
def default_encoder():
    """Fetch the real encoders once, into a cache that every process finds. Tell whether the English one is there.

    Without them every map would be static, which in CI is a failure.
    """
    is_strict = bool(os.environ.get("CONSPECTUS_NO_SKIPS"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HF_HUB_CACHE", constants.HF_HUB_CACHE)
        try:
            for name in (DEFAULT, MULTILINGUAL):
                hub.fetched(name, seconds=300 if is_strict else None)
        except ConspectusError as error:
            if is_strict:
                pytest.fail(f"The tests need the default encoders. {error}", pytrace=False)
            warnings.warn(f"The tests run on the static encoder, so some floors will fail. {error}", stacklevel=1)
            patch.setenv("HF_HUB_OFFLINE", "1")
            patch.setattr(constants, "HF_HUB_OFFLINE", True)
        yield hub.cached(DEFAULT) is not None


@pytest.fixture
def real_encoder(default_encoder):
    """The default encoder."""
    if not default_encoder:
        pytest.skip("needs the default encoder")
    return open_encoder(DEFAULT)


@pytest.fixture(scope="session")
def multilingual_encoder(default_encoder):
    """The default encoder for other languages than English."""
    if not hub.cached(MULTILINGUAL):
        pytest.skip("needs the multilingual encoder")
    return open_encoder(MULTILINGUAL)


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run the command line in an empty folder; an unexpected exception fails the test."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=None):
        return CliRunner().invoke(main, [str(argument) for argument in arguments], stdin, catch_exceptions=False)

    return run


def pytest_collection_modifyitems(items):
    """The longest files go first, so that no worker is left alone with one at the end."""
    items.sort(key=lambda item: not item.nodeid.startswith(LONGEST))


def fail_if_skipped(report):
    if report.skipped and os.environ.get("CONSPECTUS_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"Nothing may be skipped here: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_if_skipped((yield))
