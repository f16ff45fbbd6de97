"""Telling the columns that sort documents, by a date or a category, from those that tell of single cases or people."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from conspectus.readers import cleaning
from conspectus.readers.dates import read_dates

# Such a column stays private even where its values repeat, as when one customer writes many tickets.
PERSONAL = re.compile(
    r"name\b|\b(?:nom|nombre|users?|customers?|clients?|patients?|employees?|persons?|students?|respondents?|kunden?"
    r"|participants?|requester|reporter|creator|authors?|owner|assignee|agent|sender|recipient|caller|contact|from)\b"
    r"|\b(?:by|for|to)$|\b(?:e ?mail|(?:tele)?phone|telefon|mobile|address(?:es)?|street|anschrift|adresse|ip|pin"
    r"|passwor[dt]s?|notes?|notiz(?:en)?|bemerkung(?:en)?|comments?|kommentar|remarks?|private|internal|confidential"
    r"|salary|wage|gehalt|birth\w*|d ?o ?b|born|geburt\w*|iban|ssn|paths?|files?|attachments?)\b"
)
# But a customer's type is no customer, and a product's name no person's.
CLASSIFYING = re.compile(
    r"\b(?:type|kind|group|class|category|segment|tier|level|status|source|channel|country|region|role|team|os|opt in"
    r"|external|satisfaction|rating|date)$|^(?:product|project|team|queue|category|topic|cluster|group|journal) name$"
)
BIRTH = re.compile(r"birth|geburt")
CONTACT = re.compile(r"\S@\S|://|:\\|\\\\|^[~.]?/|/\S*/|\d(?:[ ()./-]*\d){8}|\b\d{3}-\d{4}|\s\S+\s\S+[.!?。]$")
NUMBER = re.compile(r"[^\w]{0,2}\d[\d,' ]*(?:\.\d+)?\W?")
GRADE = re.compile(r"-?\d{1,3}(?:[.,]\d)?%?")
LABEL_WORDS, LABEL_CHARACTERS, MOST_LABELS = 8, 60, 200
USES = 2  # A category's values are each used this often on average.
USES_ALONE = 5  # A column with one value and fewer uses is a remark on a few rows.


def is_date_or_category(name: str, values: Sequence[Any]) -> bool:
    """Tell whether a column holds dates, or short labels that several documents share. Dates may have a "TBD"."""
    words = re.sub(r"[\W_]+", " ", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)).strip().lower()
    is_personal = BIRTH.search(words) or (PERSONAL.search(words) and not CLASSIFYING.search(words))
    if is_personal or any(isinstance(value, dict | list) for value in values):
        return False
    uses = Counter(str(value).strip() for value in values if value is not None)
    filled = [text for text in uses if not cleaning.is_placeholder(text)]
    if dates := read_dates(name, values):
        return all(text.isalpha() for text in filled if text not in dates.spans)
    total = sum(uses[text] for text in filled)
    if len(filled) > MOST_LABELS or total < (USES_ALONE if len(filled) < 2 else USES * len(filled)):
        return False
    if all(map(NUMBER.fullmatch, filled)):  # Grades, codes and cluster numbers, but no amounts.
        return all(map(GRADE.fullmatch, filled))
    return all(map(_is_label, filled))


def _is_label(text: str) -> bool:
    return len(text) <= LABEL_CHARACTERS and len(text.split()) <= LABEL_WORDS and not CONTACT.search(text)
