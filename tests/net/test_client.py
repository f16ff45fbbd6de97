import gzip
import logging
import socket
import time
from email.utils import formatdate

import pytest
from net.loopback import HANG_UP, Answer, Server, redirect, trickle

from conspectus.errors import InputError, ServiceError
from conspectus.net import Cache, Client, Key, Reply, StatusError, TransientError, UnreachableError

SECRET = "s3cret-0123456789"


def in_turn(*answers):
    """A server that gives these answers, and then the last one for ever."""
    left = list(answers)
    return Server(lambda request: left.pop(0) if len(left) > 1 else left[0])


def get(url, key=None, **settings):
    with Client(**{"delay": 0} | settings) as client:
        return client.get(url, key=key)


def test_requests_to_a_host_are_paced_across_clients(waits):
    with in_turn(Answer("a")) as one, in_turn(Answer("b")) as other:
        for url in (one.url, other.url, one.url):
            get(url, delay=3)
    assert waits == [3]


@pytest.mark.parametrize(
    "fault",
    [
        Answer(status=503),
        Answer(status=429),
        HANG_UP,
        Answer("cut", headers={"Content-Length": 100}),
        Answer(gzip.compress(b"text" * 99)[:-12], headers={"Content-Encoding": "gzip"}),
    ],
)
def test_a_passing_fault_is_retried_after_longer_and_longer_waits(fault, waits):
    with in_turn(fault, fault, fault, Answer("at last")) as server:
        assert get(server.url).content == b"at last"
    assert waits == [1, 2, 4]


@pytest.mark.parametrize(
    ("answer", "requests"),
    [(Answer(status=500), 4), (Answer(status=404), 1), (Answer(status=429, headers={"Retry-After": 7200}), 1)],
)
def test_retries_are_bounded(answer, requests):
    with in_turn(answer) as server, pytest.raises(StatusError, match=str(answer.status)):
        get(server.url)
    assert len(server.requests) == requests


def test_retry_after_is_obeyed(waits):
    with in_turn(Answer(status=429, headers={"Retry-After": 17}), Answer("fine")) as server:
        get(server.url)
    assert waits == [17]


@pytest.mark.parametrize(("value", "seconds"), [("5", 5), ("1.5", 1.5), ("-3", 0), ("soon", 0), ("", 0), (None, 120)])
def test_retry_after_is_seconds_or_a_date(value, seconds):
    header = formatdate(time.time() + 120, usegmt=True) if value is None else value
    assert Reply("", 429, {"retry-after": header}, b"").retry_after == pytest.approx(seconds, rel=0.1)


def test_a_trickling_reply_is_given_up():
    with in_turn(Answer(trickle())) as server, pytest.raises(TransientError, match=r"within 0\.3 seconds"):
        get(server.url, timeout=0.3, attempts=1)


@pytest.mark.parametrize(
    "answer", [Answer(b"x" * 2_000_000), Answer(gzip.compress(b"x" * 9_000_000), headers={"Content-Encoding": "gzip"})]
)
def test_a_reply_past_the_limit_is_refused_and_not_retried(answer):
    with in_turn(answer) as server, pytest.raises(ServiceError, match="limit of 1 MB"):
        get(server.url, max_bytes=1_000_000)
    assert len(server.requests) == 1


def test_no_connection_is_named():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(UnreachableError, match=r"Cannot reach 127\.0\.0\.1.*Check your network"):
            get(f"http://127.0.0.1:{deaf.getsockname()[1]}/")


def test_redirects_are_followed_but_not_for_ever():
    with in_turn(redirect("/b"), Answer("here"), redirect("/loop")) as server:
        assert get(server.url).url == f"{server.url}/b"
        with pytest.raises(ServiceError, match="redirects more than"):
            get(server.url)


def test_a_redirect_cannot_open_a_file(tmp_path):
    (tmp_path / "own.txt").write_text("private")
    with in_turn(redirect((tmp_path / "own.txt").as_uri())) as server, pytest.raises(ServiceError, match="http://"):
        get(server.url)


def test_the_proxy_comes_from_the_environment(monkeypatch):
    with in_turn(Answer("by proxy")) as proxy, in_turn(Answer("direct")) as server:
        monkeypatch.setenv("HTTP_PROXY", proxy.url)
        assert get(f"{server.url}/page").content == b"by proxy"
    assert proxy.requests[0].target == f"{server.url}/page"


def test_the_user_agent_names_the_program_and_its_operator(monkeypatch):
    monkeypatch.setenv("CONSPECTUS_CONTACT", "me@example.org\r\nX-Other: 1")
    with in_turn(Answer()) as server:
        get(server.url)
    headers = server.requests[0].headers
    assert headers["user-agent"].startswith("Conspectus/")
    assert "(me@example.org" in headers["user-agent"]
    assert "x-other" not in headers


def test_the_cache_answers_until_it_is_stale_refreshed_or_damaged():
    with in_turn(*(Answer(str(number)) for number in range(5))) as server:
        caches = [Cache("t"), Cache("t"), Cache("t", refresh=True), Cache("t"), Cache("t", max_age=0), Cache("t")]
        assert [get(server.url, cache=cache).content for cache in caches] == [b"0", b"0", b"1", b"1", b"2", b"3"]
        next(Cache("t").folder.iterdir()).write_bytes(b"damaged")
        assert get(server.url, cache=Cache("t")).content == b"4"


def test_a_cache_that_cannot_be_written_costs_only_a_warning(monkeypatch, tmp_path, caplog):
    (tmp_path / "file").touch()
    monkeypatch.setenv("CONSPECTUS_CACHE", str(tmp_path / "file"))
    with in_turn(Answer("fine")) as server:
        assert get(server.url, cache=Cache("t")).content == b"fine"
    assert "Set CONSPECTUS_CACHE" in caplog.text


@pytest.mark.parametrize("key", [Key("TEST_KEY", header="x-key"), Key("TEST_KEY", parameter="key")])
def test_a_key_reaches_its_service_and_no_log_cache_or_other_server(key, monkeypatch, caplog):
    monkeypatch.setenv("TEST_KEY", SECRET)
    caplog.set_level(logging.INFO)
    with in_turn(Answer()) as other, in_turn(Answer(f"Hello, {SECRET}"), redirect(other.url)) as service:
        reply = get(f"{service.url}/?q=1", key, cache=Cache("t"))
        get(service.url, key)
    kept = [gzip.decompress(path.read_bytes()) for path in Cache("t").folder.iterdir()]
    assert SECRET in str(service.requests[0])
    assert len(kept) == len(other.requests) == 1
    assert SECRET not in str([reply, reply.content, kept, caplog.text, other.requests, service.requests[0].target])


def test_a_misshapen_key_is_refused_without_being_shown(monkeypatch):
    monkeypatch.setenv("TEST_KEY", f"{SECRET}\nmore")
    with in_turn(Answer()) as server, pytest.raises(InputError, match="TEST_KEY holds") as caught:
        get(server.url, Key("TEST_KEY", header="x-key"))
    assert SECRET not in str(caught.value)
