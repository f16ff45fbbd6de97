"""One request at a time to each host, with a pause between them, across all the clients of a process."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic, sleep

import httpx


class Pace:
    """When one host may next be asked."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._ready = 0.0

    @contextmanager
    def turn(self, delay: float) -> Iterator[None]:
        """Wait for the host to be free, keep it within the block, and then let it rest for `delay` seconds."""
        with self._lock:
            sleep(self.left())
            try:
                yield
            finally:
                self.rest(delay)

    def left(self) -> float:
        """Return the seconds until the host's rest is over."""
        return max(0.0, self._ready - monotonic())

    def rest(self, seconds: float) -> None:
        """Let nobody ask the host within this time."""
        self._ready = max(self._ready, monotonic() + seconds)


_paces: dict[tuple[str, int | None], Pace] = {}


def of(address: httpx.URL | str) -> Pace:
    """Return the pace of the address's host."""
    url = httpx.URL(address)
    return _paces.setdefault((url.host, url.port), Pace())
