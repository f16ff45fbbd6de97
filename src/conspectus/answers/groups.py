"""The documents split by a field. The page's model/groups.js follows this."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from conspectus.answers import periods
from conspectus.answers.columns import Column
from conspectus.errors import InputError
from conspectus.readers.dates import Span

MOST_NUMBERS, RANGES = 12, 7  # A field with more different numbers is split into ranges.
MOST_GROUPS = 5_000


class Group(NamedTuple):
    """Some documents, by their places in the collection. A period has its `span`."""

    label: str
    documents: list[int]
    span: Span | None = None


def groups_of(column: Column, period: str | None = None) -> list[Group]:
    """Return the periods of a field of dates, the ranges of one of numbers, or else its categories."""
    if column.dates or period:
        return periods_of(column, period)
    groups = _categories(column) if column.numbers is None else list(_ranges(column.numbers))
    if len(groups) > MOST_GROUPS:
        raise InputError(
            f"The field {column.name!r} has {len(groups):,} different values, and a comparison takes "
            f"{MOST_GROUPS:,}. Choose a field whose values the documents share."
        )
    return groups


def periods_of(column: Column, period: str | None = None) -> list[Group]:
    """Return every period from the first date to the last. A date such as "2020" lies in no month."""
    period = _checked(column, period)
    found: defaultdict[Span, list[int]] = defaultdict(list)
    for place, span in enumerate(column.spans):
        if span and (own := periods.holding(span, period)):
            found[own].append(place)
    if not found:
        raise InputError(f"No date of {column.name!r} tells its {period}. Take the period {column.period!r}.")
    first, last = min(found).first, max(found).last
    if len(spans := list(islice(periods.between(first, last, period), MOST_GROUPS + 1))) > MOST_GROUPS:
        raise InputError(f"From {first} to {last} are over {MOST_GROUPS:,} {period}s. Take a longer period.")
    return [Group(periods.label(span.first, period), found[span], span) for span in spans]


def _checked(column: Column, period: str | None) -> str:
    if period is not None and (period := str(period).lower()) not in periods.PERIODS:
        raise InputError(f"There is no period {period!r}. Choose one of: {', '.join(periods.PERIODS)}.")
    if not column.dates:
        example = next((f", but such as {own[0][:40]!r}" for own in column.cells if own), "")
        advice = (
            'Numbers count as dates under a name with "date" in it' if column.numbers else "Write them as 2025-07-22"
        )
        raise InputError(f"The field {column.name!r} holds no dates{example}. {advice}, or compare by it.")
    if column.dates.doubt and period != "year":
        raise InputError(
            f"The dates of {column.name!r} are ambiguous: {column.dates.doubt}. "
            "Say which comes first with --day-first or --month-first, or in Python with day_first=True or False."
        )
    return period or column.period


def _categories(column: Column) -> list[Group]:
    """The commonest come first. Values that differ only in letter case or spaces are one, in its commonest spelling."""
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    places: defaultdict[str, dict[int, None]] = defaultdict(dict)
    for place, own in enumerate(column.cells):
        for text in (" ".join(text.split()) for text in own):
            spellings[text.lower()][text] += 1
            places[text.lower()][place] = None
    labels = {key: min(own, key=lambda text: (-own[text], text)) for key, own in spellings.items()}
    return [Group(labels[key], list(places[key])) for key in sorted(places, key=lambda key: (-len(places[key]), key))]


def _ranges(numbers: list[list[float]]) -> Iterator[Group]:
    """Yield each number, or else ranges with about as many documents each."""
    places: defaultdict[float, list[int]] = defaultdict(list)
    for place, own in enumerate(numbers):
        for number in set(own):
            places[number].append(place)
    values = sorted(places)
    free, left = len(values) if len(values) <= MOST_NUMBERS else RANGES, sum(map(len, places.values()))
    start, held = 0, list[int]()
    for at, value in enumerate(values):
        held += places[value]
        if len(held) >= left / free or len(values) - at <= free:
            yield Group(f"{values[start]:.15g}" + (f"–{value:.15g}" if at > start else ""), sorted(set(held)))
            free, left, start, held = free - 1, left - len(held), at + 1, []
