// The kinds of topics, as KINDS in topics.py, in the order in which their groups stand.
import { arrange } from "./hierarchy.js";

const KIND_HEADINGS = new Map([
  ["condition", "Conditions"],
  ["substance", "Substances"],
  ["group of people", "Groups of people"],
  ["method", "Methods"],
  ["field", "Fields"],
  ["product", "Products"],
  ["organisation", "Organisations"],
  ["place", "Places"],
  ["event", "Events"],
  [null, "Other"],
]);

export function isKind(value) {
  return value !== null && KIND_HEADINGS.has(value);
}

/** Return `{kind, heading, places}` for each kind among these topics. Each group is a tree of its own. */
export function groupedByKind(topics) {
  const groups = [...KIND_HEADINGS].map(([kind, heading]) => {
    const own = topics.filter((topic) => topic.kind === kind);
    return { kind, heading, places: arrange(own, (a, b) => b.documents.size - a.documents.size) };
  });
  return groups.filter((group) => group.places.length > 0);
}
