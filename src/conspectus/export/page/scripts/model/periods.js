// Days, weeks, months, quarters and years, as answers/periods.py.
// A span is the days that a date may mean: "2025-07-22", or "2025-07-01/2025-07-31".

export const PERIODS = ["day", "week", "month", "quarter", "year"];
const MONTHS_IN = { month: 1, quarter: 3, year: 12 };
const DAY_MILLISECONDS = 86_400_000;

export function firstDay(span) {
  return span.slice(0, 10);
}

export function lastDay(span) {
  return span.slice(-10);
}

function isoDay(time) {
  return new Date(time).toJSON()?.slice(0, 10);
}

function daysLater(day, days) {
  return isoDay(Date.parse(day) + days * DAY_MILLISECONDS);
}

/** Return the span of the period that holds a day. */
export function periodOf(day, period) {
  if (period === "day") return day;
  const date = new Date(day);
  if (period === "week") {
    const monday = daysLater(day, -((date.getUTCDay() + 6) % 7));
    return `${monday}/${daysLater(monday, 6)}`;
  }
  const [year, months] = [date.getUTCFullYear(), MONTHS_IN[period]];
  const month = date.getUTCMonth() - (date.getUTCMonth() % months);
  return `${isoDay(Date.UTC(year, month, 1))}/${isoDay(Date.UTC(year, month + months, 0))}`;
}

/** Return the period that holds all of a span, if one does. */
export function periodHolding(span, period) {
  const own = periodOf(firstDay(span), period);
  return lastDay(span) <= lastDay(own) ? own : undefined;
}

/** Return a period's name: 2025-03-18, 2025-W12, 2025-03, 2025-Q1 or 2025. */
export function periodLabel(span, period) {
  if (period === "week") {
    const thursday = daysLater(firstDay(span), 3); // It decides the week's year.
    const days = (Date.parse(thursday) - Date.parse(`${thursday.slice(0, 4)}-01-01`)) / DAY_MILLISECONDS;
    return `${thursday.slice(0, 4)}-W${String(Math.floor(days / 7) + 1).padStart(2, "0")}`;
  }
  if (period === "quarter") return `${span.slice(0, 4)}-Q${Math.ceil(span.slice(5, 7) / 3)}`;
  return span.slice(0, { day: 10, month: 7, year: 4 }[period]);
}

/** Return the name of the period that a span is, if it is one. */
export function spanLabel(span) {
  const period = PERIODS.find((one) => periodOf(firstDay(span), one) === span);
  return period && periodLabel(span, period);
}

/** Return every period from the first of these to the last, but no more than `most`. */
export function periodsAcross(spans, period, most = Infinity) {
  const sorted = spans.toSorted();
  const all = sorted.slice(0, 1);
  while (all.at(-1) < sorted.at(-1) && all.length < most) all.push(periodOf(daysLater(lastDay(all.at(-1)), 1), period));
  return all;
}
