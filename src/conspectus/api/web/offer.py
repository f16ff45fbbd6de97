"""What requests may use. Paths and addresses are fixed when the app starts, and a request picks one by its name."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from conspectus.errors import InputError

ALWAYS = {"builtin": "builtin", "wikipedia": "wikipedia"}


@dataclass(frozen=True)
class Offer:
    """`knowledge` gives the `--knowledge` behind each name. `crawl_private` lets a crawl start on a private host.

    `encoder` builds and rebuilds every map, if there is one.
    """

    knowledge: dict[str, str] = field(default_factory=ALWAYS.copy)
    crawl_private: bool = False
    encoder: str | None = None

    @classmethod
    def of(cls, knowledge: Iterable[str] = (), crawl_private: bool = False, encoder: str | None = None) -> "Offer":
        """Return the offer of some packs and wikis, beside the knowledge that is always there."""
        from conspectus.api.knowledge import describe_pack
        from conspectus.knowledge import LIVE
        from conspectus.text.encoders import open_encoder

        named = ALWAYS.copy()
        for given in knowledge:
            if given in ALWAYS or LIVE.fullmatch(given):
                named[given] = given
            else:
                describe_pack(given)  # A wrong path should fail now, and not in the first job.
                path = Path(given).resolve()
                named[path.name if named.get(path.name, str(path)) == str(path) else str(path)] = str(path)
        return cls(named, crawl_private, None if encoder is None else open_encoder(encoder).name)

    def knowledge_named(self, name: str) -> str:
        """Return the path or address of some knowledge."""
        if name not in self.knowledge:
            raise InputError(
                f"The knowledge “{name}” is not on offer. Choose one of {', '.join(self.knowledge)}, "
                "or start the app with --knowledge PACK."
            )
        return self.knowledge[name]
