"""Each way in which a connection fails has words of its own. All servers here are the tests' own, on loopback."""

import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager

import pytest
from crawler.web import Site, portal
from net.loopback import Handler, Server

import conspectus
from conspectus.crawler import examples
from conspectus.crawler.fetching import PRIVATE, Fetcher
from conspectus.errors import InputError
from conspectus.net import Client, UnreachableError, client, obstacles
from conspectus.net.guard import Guard


@pytest.fixture
def closed():
    """An address at which the test holds the port, and takes no connection."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


@contextmanager
def secure(folder):
    """Serve HTTPS with a certificate for another name, which signs itself."""
    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    command = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=other.test"
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    context, server = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), Server()
    context.load_cert_chain(folder / "cert.pem", folder / "key.pem")
    server._http.socket = context.wrap_socket(server._http.socket, server_side=True)
    with server:
        yield f"127.0.0.1:{server.port}"


def obstacle_at(url, *, guarded=False):
    with pytest.raises(UnreachableError) as caught, Client(guard=Guard([url]) if guarded else None) as own:
        own.once(url, delay=0)
    return caught.value.obstacle


@pytest.mark.parametrize("guarded", [False, True])
def test_a_refusal_a_server_without_https_and_an_unknown_name_are_told_apart(monkeypatch, closed, guarded):
    def unknown(*_, **__):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    assert obstacle_at(f"http://{closed}/", guarded=guarded) == obstacles.REFUSED
    with Server() as plain:
        assert obstacle_at(f"https://127.0.0.1:{plain.port}/", guarded=guarded) == obstacles.NO_HTTPS
    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    assert obstacle_at("https://nowhere.test/", guarded=guarded) == obstacles.UNKNOWN_HOST


def test_a_server_that_says_nothing(monkeypatch):
    monkeypatch.setattr(client, "CONNECT_TIMEOUT", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert obstacle_at(f"https://127.0.0.1:{silent.getsockname()[1]}/") == obstacles.SILENT


def test_a_bad_certificate_is_named_and_never_leads_to_plain_http(monkeypatch, tmp_path):
    with secure(tmp_path) as host:
        with Fetcher(0, [typed := examples.address(host)]) as fetcher:
            assert fetcher.follow(typed).failure.startswith(obstacles.UNTRUSTED.cause)
        assert list(fetcher.sites) == [f"https://{host}"]
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert.pem"))
        assert obstacle_at(f"https://{host}/") == obstacles.MISNAMED


@pytest.mark.parametrize(("status", "expected"), [(403, obstacles.PROXY_REFUSAL), (407, obstacles.PROXY_LOGIN)])
def test_a_proxy_that_refuses_or_is_not_there(monkeypatch, closed, status, expected):
    monkeypatch.setattr(Handler, "do_CONNECT", lambda self: self.send_error(status), raising=False)
    with Server() as proxy:
        monkeypatch.setenv("HTTPS_PROXY", proxy.url)
        assert obstacle_at(f"https://{closed}/") == expected
    monkeypatch.setenv("HTTPS_PROXY", f"http://{closed}")
    assert obstacle_at(f"https://{closed}/") == obstacles.NO_PROXY


def test_an_address_without_a_scheme_reaches_a_plain_server_under_its_rules():
    with Site(portal(("trains", "bees"), 3) | {"/robots.txt": "User-agent: *\nDisallow: /0/"}) as site:
        host = f"127.0.0.1:{site.port}"
        harvest = conspectus.crawl(examples.address(f"{host}/1/0.html"), host, delay=0)
    assert {f"{site.url}/1/{number}.html" for number in range(3)} <= {one.url for one in harvest.documents}
    assert not site.asked("/0/")


def test_no_other_address_is_sent_on_to_plain_http():
    with Site(portal(("trains", "bees"), 3)) as site:
        host = f"127.0.0.1:{site.port}"
        with pytest.raises(InputError, match=r"does not speak HTTPS\. Type its address with http://"):
            conspectus.crawl(f"https://{host}/1/0.html", host, delay=0)
        with pytest.raises(InputError, match=PRIVATE):
            conspectus.crawl(examples.address(f"{host}/1/0.html"), host, delay=0, allow_private=False)
        assert not site.requests
        harvest = conspectus.crawl(examples.address(f"{host}/1/0.html"), f"https://{host}/unlinked", delay=0)
    assert not site.asked("/unlinked")
    assert "Type its address with http://" in str(harvest)
