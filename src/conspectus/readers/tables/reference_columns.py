"""The fields of a reference that a table's row gives."""

from collections.abc import Mapping
from typing import Any

from conspectus.documents import OWN_KEYS
from conspectus.readers import cleaning


def reference_fields(
    cells: Mapping[str, Any], roles: Mapping[str, tuple[str, ...]], mentions: list[Any]
) -> dict[str, Any]:
    """Return the fields under their own names; `roles` has the columns of each, and `mentions` may give an id."""
    given = {
        role: [cells[name] for name in names if cells.get(name) not in (None, "")] for role, names in roles.items()
    }
    found = {role: values[0] for role, values in given.items() if values and role not in OWN_KEYS}
    keywords = found.get("keywords", "")
    fields: dict[str, Any] = {role: str(cell).strip() for role, cell in found.items() if isinstance(cell, str | int)}
    ends = [fields.pop(end, "") for end in ("first_page", "last_page")]
    fields.setdefault("pages", "-".join(filter(None, ends)))
    fields["keywords"] = map(str, keywords) if isinstance(keywords, list) else cleaning.split_keywords(str(keywords))
    return cleaning.clean_fields(fields, mentions)
