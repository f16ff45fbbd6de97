"""Keys to services. They come from the environment, and go nowhere but into a request's headers or body."""

import os
import re
from dataclasses import dataclass, replace
from typing import Any

import httpx

from conspectus.errors import InputError
from conspectus.net.replies import Reply

MASK = "[key]"
SHORTEST_REAL_KEY = 8


@dataclass(frozen=True)
class Key:
    """Where a key is found and how it is sent: in a `header` after a `prefix`, or else as a form's `parameter`."""

    variable: str
    header: str = ""
    prefix: str = ""
    parameter: str = ""

    def __bool__(self) -> bool:
        """Whether the user has set the key. A blank one is none: services refuse it."""
        return bool(self._value())

    def request(self, url: httpx.URL) -> dict[str, Any]:
        """Return the arguments of an httpx request for the address that carries the key."""
        if self.header:
            return {"method": "GET", "url": url, "headers": {self.header: self.prefix + self._value()}}
        # Never in the address, which httpx, proxies and servers all log.
        form = {**url.params, self.parameter: self._value()}
        return {"method": "POST", "url": url.copy_with(query=None), "data": form}

    def hide(self, reply: Reply) -> Reply:
        """Return the reply without the key, which some services repeat."""
        value = self._value()
        if reply.ok and len(value) < SHORTEST_REAL_KEY:  # Masking a stand-in such as "test" would damage texts.
            return reply
        headers = {name: text.replace(value, MASK) for name, text in reply.headers.items()}
        return replace(reply, headers=headers, content=reply.content.replace(value.encode(), MASK.encode()))

    def _value(self) -> str:
        value = os.environ.get(self.variable, "").strip()
        if not re.fullmatch(r"[!-~]*", value):
            raise InputError(f"{self.variable} holds a space or a character that no key has. Copy the key again.")
        return value
