import signal
import subprocess
import sys
import threading

import pytest
from crawler.web import Site, portal

from conspectus.api.crawling import crawling
from conspectus.errors import OutputError


@pytest.mark.parametrize(("stop", "most_repeats"), [(signal.SIGINT, 0), (signal.SIGKILL, 1)])
def test_the_same_command_goes_on_after_a_stop(run, good, tmp_path, stop, most_repeats):
    """Only a reply that was under way at a kill is asked for again."""
    pages, reached = portal(), threading.Event()
    with Site(pages | {"/1/3.html": lambda request: reached.set() or pages["/1/3.html"]}) as site:
        arguments = ["crawl", "--like", str(good), "--from", site.url, "--strategy", "breadth", "-o", "out.jsonl"]
        command = [sys.executable, "-m", "conspectus", *arguments, "--delay", "0.02"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=_hear_interrupts) as process:
            assert reached.wait(120)
            process.send_signal(stop)
            told = process.communicate()[1]
        assert len(site.asked()) < 45
        result = run(*arguments, "--delay", 0)
    assert ("The same command goes on" in told) == (stop == signal.SIGINT)
    assert len(site.repeats()) <= most_repeats
    assert len(set(site.asked())) == 45
    assert "No links are left: requests 45, pages read 45" in result.stderr
    assert (tmp_path / "out.jsonl").read_text().count('.html", "title"') == 10


def _hear_interrupts():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # A test run in the background would hand down a deaf ear.


def test_cancelling_gives_what_was_found_and_can_be_taken_up(crawl):
    cancel, seen = threading.Event(), []

    def listen(progress):
        seen.append(progress)
        if progress.promising == 4:
            cancel.set()

    with Site(portal()) as site:
        first = crawl(site, strategy="learned", budget=30, on_progress=listen, cancel=cancel)
        second = crawl(site, strategy="learned", budget=30)
    assert [progress.requests for progress in seen] == list(range(1, first.requests + 1))
    assert (first.ending, second.ending) == ("cancelled", "budget")
    assert 3 <= len(first.documents) < 10 <= len(second.documents)
    assert len(set(site.asked())) == len(site.asked()) == 30


def test_a_finished_crawl_starts_afresh_unless_resumed(crawl):
    with Site(portal()) as site:
        for settings, total in [({}, 5), ({}, 10), ({"resume": True}, 10), ({"resume": True, "budget": 8}, 13)]:
            crawl(site, **{"budget": 5} | settings)
            assert len(site.asked()) == total


def test_a_crawl_whose_output_failed_is_not_fetched_again_unless_refreshed(crawl, good):
    with Site(portal()) as site:
        for refresh, total in [(False, 5), (False, 5), (True, 10)]:
            with (
                pytest.raises(OutputError, match="already running"),
                crawling(good, site.url, budget=5, delay=0, refresh=refresh),
            ):
                crawl(site, strategy="learned")
            assert len(site.asked()) == total
