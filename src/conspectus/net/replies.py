"""What a server answered, as plain data."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from email.utils import mktime_tz, parsedate_tz
from http import HTTPStatus

REDIRECTS = {301, 302, 303, 307, 308}


@dataclass(frozen=True)
class Reply:
    """A whole reply. `url` is the address that gave it, and the names of `headers` are in lower case."""

    url: str
    status: int
    headers: Mapping[str, str]
    content: bytes = field(repr=False)
    cached: bool = False

    @property
    def ok(self) -> bool:
        """Whether the status means success."""
        return HTTPStatus.OK <= self.status < HTTPStatus.MULTIPLE_CHOICES

    @property
    def location(self) -> str | None:
        """Where a redirect points, perhaps relative to `url`."""
        return self.headers.get("location") if self.status in REDIRECTS else None

    @property
    def retry_after(self) -> float:
        """The seconds that the server asks us to wait, whether it gives a number or a date; else 0."""
        value = self.headers.get("retry-after", "").strip()
        if value.replace(".", "", 1).isdecimal():
            return float(value)
        try:
            return max(0.0, mktime_tz(date) - time.time()) if (date := parsedate_tz(value)) else 0.0
        except (ValueError, OverflowError):
            return 0.0
