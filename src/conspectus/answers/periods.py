"""Days, weeks, months, quarters and years. Weeks are ISO's, which start on Monday."""

from collections.abc import Collection, Iterator
from datetime import date, timedelta

from conspectus.readers.dates import Span, month_span, year_span

PERIODS = ("day", "week", "month", "quarter", "year")
MOST_BY_DEFAULT = 31
FITTING = 0.9  # Unasked, a period is so long that this share of the dates lie within one.


def period_of(day: date, period: str) -> Span:
    """Return the period that holds a day."""
    if period == "day":
        return Span(day, day)
    if period == "week":
        monday = day - timedelta(day.weekday())
        return Span(monday, monday + timedelta(6))
    if period == "quarter":
        first = day.month - (day.month - 1) % 3
        return Span(date(day.year, first, 1), month_span(day.year, first + 2).last)
    return month_span(day.year, day.month) if period == "month" else year_span(day.year)


def holding(span: Span, period: str) -> Span | None:
    """Return the period that holds all the days that a date may mean, if one does."""
    own = period_of(span.first, period)
    return own if span.last <= own.last else None


def label(day: date, period: str) -> str:
    """Return the name of the period that holds a day: 2025-03-18, 2025-W12, 2025-03, 2025-Q1 or 2025."""
    if period == "week":
        return f"{day.isocalendar().year}-W{day.isocalendar().week:02}"
    if period == "quarter":
        return f"{day.year}-Q{(day.month + 2) // 3}"
    return day.isoformat()[: {"day": 10, "month": 7, "year": 4}[period]]


def between(first: date, last: date, period: str) -> Iterator[Span]:
    """Yield the periods from the one that holds a day to the one that holds another."""
    while first <= last:
        yield (own := period_of(first, period))
        first = own.last + timedelta(1)


def usual_period(spans: Collection[Span]) -> str:
    """Return the shortest period that the dates are exact enough for, and of which few cover them."""
    for period in PERIODS[:-1]:
        held = [own for span in spans if (own := holding(span, period))]
        if held and len(held) >= FITTING * len(spans):
            covering = between(min(held).first, max(held).first, period)
            if not any(number >= MOST_BY_DEFAULT for number, _ in enumerate(covering)):
                return period
    return "year"
