"""A web server on loopback for tests. Other folders use it as `from net.loopback import Answer, Server`."""

import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Request:
    """`target` is the path with its query, and `params` come from the query or a form."""

    method: str
    target: str
    path: str
    params: dict
    headers: dict
    time: float


@dataclass
class Answer:
    """A body of text or bytes is sent whole; any other iterable of bytes is sent as it comes."""

    body: str | bytes | Iterable[bytes] = b""
    status: int = 200
    headers: dict = field(default_factory=dict)


HANG_UP = Answer(status=0)


def redirect(location, status=302):
    return Answer(status=status, headers={"Location": location})


def trickle(pause=0.05):
    """A body that never ends."""
    while True:
        yield b"<p>.</p>"
        time.sleep(pause)


class Server:
    """Within a `with` block, answers each request with `respond(request)`, and keeps them all in `requests`."""

    def __init__(self, respond=None, host="127.0.0.1", port=0):
        self.respond = respond or self.respond
        self.requests = []
        self._http = ThreadingHTTPServer((host, port), Handler)
        self._http.owner = self
        self.port = self._http.server_port
        self.url = f"http://{host}:{self.port}"

    def respond(self, request):
        return Answer(status=404)

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address, form = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        params, headers = dict(parse_qsl(address.query or form)), {k.lower(): v for k, v in self.headers.items()}
        request = Request(self.command, self.path, address.path, params, headers, time.monotonic())
        self.server.owner.requests.append(request)
        if (answer := self.server.owner.respond(request)) is not HANG_UP:
            with suppress(ConnectionError):
                self.send(answer)

    def do_POST(self):
        self.do_GET()

    def send(self, answer):
        body = answer.body.encode() if isinstance(answer.body, str) else answer.body
        length = {"Content-Length": len(body)} if isinstance(body, bytes) else {}
        self.send_response(answer.status)
        for name, value in ({"Content-Type": "text/html"} | length | answer.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        for chunk in [body] if isinstance(body, bytes) else body:
            self.wfile.write(chunk)

    def log_message(self, *_):
        pass


def without_proxies(monkeypatch):
    """Make requests go straight to the test's server."""
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
