// What Compare shows: its field, and that field's groups as columns.
import { formatted } from "../wording.js";
import { periodFor } from "./dates.js";
import { categoryTest } from "./filters.js";
import { groupsOf } from "./groups.js";

const MOST_COLUMNS = 60;

/** Return the first field that splits the documents into groups worth comparing, or else the first of all. */
export function likelyField(map) {
  const fields = [...map.fields.values()];
  const splits = (field) => {
    const groups = groupsOf(map, field);
    const shown = field.kind === "text" ? groups.slice(0, MOST_COLUMNS) : groups;
    const [held, all] = [shown.flatMap((group) => group.documents).length, map.documents.length];
    return groups.length > 1 && groups.length < held && held >= all / 2;
  };
  return fields.find(splits) ?? fields[0];
}

/** The commonest categories and those that the reader has ticked keep their columns. The rest share one. */
function withOther(groups, filter) {
  const isTicked = categoryTest(filter?.values ?? filter?.besides);
  const isOwn = (group, i) => i < MOST_COLUMNS || isTicked(group.filter.values[0]);
  const [own, rest] = [groups.filter(isOwn), groups.filter((group, i) => !isOwn(group, i))];
  if (rest.length < 2) return groups;
  const besides = own.flatMap((group) => group.filter.values);
  return [
    ...own,
    {
      label: `Other (${formatted(rest.length)} values)`,
      filter: { besides },
      documents: [...new Set(rest.flatMap((one) => one.documents))],
    },
  ];
}

/**
 * Return the groups with the documents that match. The field's own filter removes none, since a click on a cell sets
 * it. It only tells for a column whether it `isOut`.
 */
export function columnsOf(map, field, { state, matching, matchingBesides }) {
  let groups = groupsOf(map, field, periodFor(field, state));
  if (field.kind === "text") groups = withOther(groups, state.filters.get(field.name));
  else if (groups.length > MOST_COLUMNS) groups = groups.filter((group) => group.documents.length > 0);
  const counted = matchingBesides(field.name);
  return groups.map((group) => ({
    ...group,
    documents: group.documents.filter((doc) => counted.has(doc)),
    isOut: state.filters.has(field.name) && !group.documents.some((doc) => matching.has(doc)),
  }));
}
