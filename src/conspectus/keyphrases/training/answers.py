"""Taking the keyphrases that people gave out of a field of their documents."""

import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from conspectus.documents import Document
from conspectus.errors import InputError
from conspectus.readers.cleaning import split_keywords

log = logging.getLogger(__name__)


def take_answers(documents: Sequence[Document], field: str) -> tuple[list[Document], list[list[str]]]:
    """Return the documents that have words and keyphrases, with that field gone, and each one's keyphrases."""
    kept, answers = [], []
    for document in documents:
        names = [name for name in document.fields if name.strip().lower() == field.strip().lower()]
        texts = [text for name in names for text in listed(document.fields[name])]
        if texts and (document.title or document.text):
            rest = {name: value for name, value in document.fields.items() if name not in names}
            kept.append(replace(document, fields=rest))
            answers.append([*dict.fromkeys(texts)])
    if not kept:
        others = ", ".join(sorted({name for document in documents for name in document.fields} - {field})[:20])
        advice = f"Name the field that holds them with --field: {others}." if others else "Add it as a list of strings."
        raise InputError(f'No document has both a text and keyphrases in the field "{field}". {advice}')
    if len(kept) < len(documents):
        log.warning(
            "Left out %d of %d documents, which lack text or %s.", len(documents) - len(kept), len(documents), field
        )
    return kept, answers


def listed(value: Any) -> list[str]:
    """Return the keyphrases of a list, of the lines that `keyphrases` writes, or of one cell of a table."""
    if isinstance(value, str):
        is_written_list = re.fullmatch(r"""\[\s*["'].*["']\s*\]""", value.strip(), re.S)
        value = re.split(r"""["']\s*,\s*["']""", value.strip("[]\"' \n")) if is_written_list else split_keywords(value)
    items = (
        [item.get("text") if isinstance(item, Mapping) else item for item in value]
        if isinstance(value, list | tuple)
        else []
    )
    return [" ".join(item.split()) for item in items if isinstance(item, str) and any(map(str.isalnum, item))]
