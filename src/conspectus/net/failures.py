"""The ways in which a request fails. Messages name the host only, since an address may hold a password."""

import httpx

from conspectus.errors import ServiceError
from conspectus.net.obstacles import Obstacle
from conspectus.net.replies import Reply


class TransientError(ServiceError):
    """A fault that may pass, such as a time-out or a cut-off reply. The client asks again before it raises this."""


class UnreachableError(TransientError):
    """No connection could be made, because of the `obstacle`."""

    def __init__(self, host: str, obstacle: Obstacle) -> None:
        super().__init__(f"Cannot reach {host}: {obstacle.cause}. {obstacle.remedy}.")
        self.obstacle = obstacle


class TooLargeError(ServiceError):
    """The reply, once unpacked, is past the client's limit."""


class PrivateAddressError(ServiceError):
    """The host is not on the open internet, and the client's guard keeps away from it."""


class StatusError(ServiceError):
    """The server answered, but not with success. Its `reply` may say why."""

    def __init__(self, reply: Reply) -> None:
        status = f"{reply.status} {httpx.codes.get_reason_phrase(reply.status)}".strip()
        super().__init__(f"{httpx.URL(reply.url).host} answered {status}.")
        self.reply = reply
