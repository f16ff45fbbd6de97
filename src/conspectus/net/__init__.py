"""The only HTTP client: polite to each host, bounded in time and size, with a cache on disk."""

from conspectus.net.cache import Cache
from conspectus.net.client import Client
from conspectus.net.failures import StatusError, TransientError, UnreachableError
from conspectus.net.keys import Key
from conspectus.net.replies import Reply

__all__ = ["Cache", "Client", "Key", "Reply", "StatusError", "TransientError", "UnreachableError"]
