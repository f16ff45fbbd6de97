"""Each document's language as a field, in a collection that has several."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from conspectus.documents import DETECTED_LANGUAGE, Collection

FIELD = "language"
MIXED_SHARE = 0.02  # Fewer documents in other languages may be mistakes.


def with_languages(collection: Collection, codes: Sequence[str]) -> Collection:
    """Return a mixed collection with each document's language as a field, beside any that says it otherwise."""
    if max(Counter(codes).values(), default=0) > (1 - MIXED_SHARE) * len(codes):
        return collection
    pairs = list(zip(collection, codes, strict=True))
    is_free = all(value == code for one, code in pairs for name, value in one.fields.items() if name.lower() == FIELD)
    name = FIELD if is_free and not any(DETECTED_LANGUAGE in one.fields for one in collection) else DETECTED_LANGUAGE
    return replace(collection, documents=tuple(replace(one, fields={**one.fields, name: code}) for one, code in pairs))
