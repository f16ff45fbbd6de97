"""What one server allows, and how fast."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from http import HTTPStatus

from protego import Protego

from conspectus.crawler.parsing import AGENT
from conspectus.net import Reply, pace

RULES_BYTES, RULES_SECONDS = 512_000, 24 * 60 * 60  # RFC 9309, 2.5 and 2.4.
LONGEST_PAUSE = 120.0
MOST_FAILURES = 5
FIRST_BACK_OFF = 1.0
FORBIDDEN = "forbidden by robots.txt"
BUSY = {HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE}


@dataclass
class Site:
    """`closed` says why the server is asked no more, and `may_reopen` whether a later run could fare better."""

    origin: str
    least_delay: float
    closed: str = ""
    may_reopen: bool = False
    _slowdown: float = 0.0
    _failures: int = 0
    _rules: Protego = field(default_factory=lambda: Protego.parse(""))
    _rules_expire: float = 0.0

    def __post_init__(self) -> None:
        self.pace = pace.of(self.origin)

    @property
    def delay(self) -> float:
        """The pause after each request."""
        return max(self.least_delay, self._rules.crawl_delay(AGENT) or 0.0, self._slowdown)

    @property
    def needs_rules(self) -> bool:
        """Whether robots.txt must be read before a page is."""
        return not self.closed and time.time() > self._rules_expire

    def refusal(self, url: str, linked: Iterable[str]) -> str:
        """Return why an address may not be fetched: the rules must allow it, and one way in which it was `linked`."""
        allows = partial(self._rules.can_fetch, user_agent=AGENT)
        is_allowed = allows(url) and any(spelling == url or allows(spelling) for spelling in linked)
        return self.closed or ("" if is_allowed else FORBIDDEN)

    def set_rules(self, reply: Reply | None) -> None:
        """Take in robots.txt. Where there is none, everything is allowed."""
        text = reply.content[:RULES_BYTES].decode("utf-8-sig", "replace") if reply and reply.ok else ""
        self._rules, self._rules_expire = Protego.parse(text), time.time() + RULES_SECONDS
        if (self._rules.crawl_delay(AGENT) or 0) > LONGEST_PAUSE:
            self.closed = f"its robots.txt asks for over {LONGEST_PAUSE:.0f} s between requests"
        else:
            self.pace.rest(self.delay)

    def answered(self) -> None:
        """Note a sound reply, and speed up again little by little."""
        self._failures, self._slowdown = 0, self._slowdown * 0.7 if self._slowdown > FIRST_BACK_OFF / 10 else 0.0

    def back_off(self, cause: str, asked: float = 0.0, patience: int = MOST_FAILURES) -> None:
        """Note a failure: slow down, wait as long as was asked, or give the server up for this run."""
        self._failures += 1
        self._slowdown = min(LONGEST_PAUSE, max(FIRST_BACK_OFF, 2 * self.delay))
        if self._failures >= patience or asked > LONGEST_PAUSE:
            self.closed, self.may_reopen = cause, True
        else:
            self.pace.rest(max(asked, self.delay))
