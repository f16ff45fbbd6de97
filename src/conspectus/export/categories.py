"""Telling the columns that sort documents, by a date or a category, from those that tell of single cases or people."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from conspectus.readers import cleaning

# Such a column stays private even where its values repeat, as when one customer writes many tickets.
PERSONAL = re.compile(
    r"^(?:(?:first|last|full|given|family|sur|user|vor|nach|display|contact) ?)?name$|^(?:user|customer|client|patient"
    r"|employee|person|student|respondent|participant|requester|reporter|creator|sender|caller|kunde)s?"
    r"(?: ?name| ?id)?$"
    r"|\b(?:e ?mail|(?:tele)?phone|mobile|address(?:es)?|ip|passwords?|notes?|notiz(?:en)?|comments?|remarks?|private"
    r"|internal|confidential|salary|wage|gehalt|birth\w*|dob|born|geburt\w*|iban|ssn|paths?|files?|attachments?)\b"
)
MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
DATE = re.compile(
    rf"(?:[a-z]{{3,9}},? )?(?:\d{{4}}[-/.]\d\d?(?:[-/.]\d\d?)?/*|\d\d?([-/.])\d\d?\1(?:\d\d){{1,2}}|(?:1[89]|20)\d\d"
    rf"|(?:\d\d?\.?[-/ ])?{MONTH}(?: \d\d?)?,?[-/ ]\d{{2,4}}|\d{{4}} {MONTH}(?: \d\d?)?)"
    r"(?:[T, ]+\d\d?:[\d:.]+ ?(?:[ap]m)? ?(?:[a-z]{1,4}|[-+][\d:]+)?)?",
    re.I,
)
CONTACT = re.compile(r"\S@\S|://|\\|^[~.]?/|/\S*\.\w+$|\d(?:[ ()./-]*\d){6}|[.!?。]$(?<!\b\w\.)")
NUMBER = re.compile(r"[^\w]{0,2}\d[\d.,' ]*\W?")
LABEL_WORDS, LABEL_CHARACTERS = 5, 60
MOST_LABELS, MOST_GRADES = 200, 12
USES = 2  # A category's values are each used this often on average.


def is_date_or_category(name: str, values: Sequence[Any]) -> bool:
    """Tell whether a column holds dates, or a few short labels that several documents share."""
    words = re.sub(r"[\W_]+", " ", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)).strip().lower()
    if PERSONAL.search(words) or any(isinstance(value, dict | list) for value in values):
        return False
    uses = Counter(str(value).strip() for value in values if value is not None)
    labels = [label for label in uses if not cleaning.is_placeholder(label)]
    if not labels or all(map(DATE.fullmatch, labels)):
        return bool(labels)
    if len(labels) > min(MOST_LABELS, sum(uses[label] for label in labels) / USES):
        return False
    if all(map(NUMBER.fullmatch, labels)):  # Grades and cluster numbers, but no amounts.
        return len(labels) <= MOST_GRADES and all(re.fullmatch(r"-?\d\d?(\.\d)?", label) for label in labels)
    return all(map(_is_label, labels))


def _is_label(text: str) -> bool:
    return len(text) <= LABEL_CHARACTERS and len(text.split()) <= LABEL_WORDS and not CONTACT.search(text)
