"""Merging the references to one work. The result does not depend on their order."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from conspectus.documents import Document
from conspectus.readers.likeness import Traits, is_preprint, may_share_id, may_share_title

# A reference is compared with this many groups of the same key, so that a thousand "Editorial"s take linear time.
NEIGHBOURS = 20


@dataclass
class _Group:
    first: int
    reasons: dict[int, str]  # By each member's position, why it belongs; the first needs no reason.
    traits: set[Traits]


def find_groups(documents: Sequence[Document]) -> list[dict[int, str]]:
    """Return the references to each work: their positions in order, and why each was merged."""
    traits = [Traits.of(document) for document in documents]
    order = sorted(range(len(documents)), key=lambda position: traits[position])
    groups = [_Group(position, {position: ""}, {own}) for position, own in enumerate(traits)]
    _join(groups, ((n, key) for n in order for key in traits[n].id_keys()), may_share_id, any)
    _join(groups, ((n, key) for n in order for key in traits[n].title_keys()), may_share_title, all)
    distinct = {id(group): group for group in groups}
    return [dict(sorted(group.reasons.items())) for group in distinct.values()]


def _join(
    groups: list[_Group],
    keys: Iterable[tuple[int, tuple[str, Hashable]]],
    may_join: Callable[[Traits, Traits], bool],
    enough: Callable[[Iterable[bool]], bool],
) -> None:
    """Join the groups that share a key, where `enough` pairs of their members agree. A key opens with its reason."""
    holders: dict[Hashable, list[int]] = {}
    for position, key in keys:
        earlier, own = holders.setdefault(key, []), groups[position]
        for other in (groups[n] for n in reversed(earlier[-NEIGHBOURS:])):
            if other is own:
                break
            if enough(may_join(a, b) for a in own.traits for b in other.traits):
                _absorb(groups, own, other, key[0])
                break
        else:
            earlier.append(position)


def _absorb(groups: list[_Group], one: _Group, other: _Group, reason: str) -> None:
    small, large = sorted([one, other], key=lambda group: len(group.reasons))
    large.reasons |= small.reasons | {max(small.first, large.first): reason}
    large.first = min(small.first, large.first)
    large.traits = set(sorted(large.traits | small.traits)[:NEIGHBOURS])
    for position in small.reasons:
        groups[position] = large


def unite(documents: Sequence[Document]) -> Document:
    """Return one document with the facts of all. Where they differ, the published and the fuller reference wins."""
    if len(documents) == 1:
        return documents[0]
    ranked = sorted(documents, key=_rank)
    fields: dict[str, Any] = {}
    for name, value in (item for document in ranked for item in document.fields.items()):
        fields[name] = _united(name, fields[name], value) if name in fields else value
    facts = {name: next(filter(None, (getattr(d, name) for d in ranked)), None) for name in ("year", "doi", "url")}
    return replace(
        ranked[0],
        id=next((document.id for document in ranked if document.id), ""),
        title=min((document.title for document in ranked), key=lambda title: (not title, title.isupper())),
        text=max((document.text for document in ranked), key=len),
        authors=max((document.authors for document in ranked), key=len),
        fields=fields,
        **facts,
    )


def _rank(document: Document) -> tuple[bool, bool, int, str]:
    facts = document.to_json()
    return is_preprint(document.doi or ""), not document.text, -len(facts), repr(sorted(facts.items()))


def _united(name: str, kept: Any, other: Any) -> Any:
    if isinstance(kept, list) and isinstance(other, list):
        known = {str(item).casefold() for item in kept}
        return kept + [item for item in other if str(item).casefold() not in known]
    if name == "citations" and isinstance(kept, int) and isinstance(other, int):
        return max(kept, other)
    return other if kept in (None, "") else kept
