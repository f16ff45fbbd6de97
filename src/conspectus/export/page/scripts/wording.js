// Numbers and texts as the page writes them.

const NUMBER_FORMAT = new Intl.NumberFormat("en");

export function formatted(number) {
  return NUMBER_FORMAT.format(number);
}

export function counted(number, noun) {
  return `${formatted(number)} ${noun}${number === 1 ? "" : "s"}`;
}

export function percent(part, whole) {
  const share = Math.round((100 * part) / (whole || 1));
  return part > 0 && share === 0 ? "<1%" : `${share}%`;
}

/** Return the start of a text, cut between words where it has any. */
export function shortened(text, length) {
  if (text.length <= length) return text;
  return `${text.slice(0, length).replace(/\s+\S{0,30}$|[\ud800-\udbff]$/, "")}…`;
}

/** Return any value of a field as text. */
export function asText(value) {
  if (Array.isArray(value)) return value.map(asText).join("; ");
  if (value === null || value === undefined) return "";
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}
