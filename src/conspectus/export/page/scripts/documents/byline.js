// The facts under a document's heading: a reference's authors, year and journal, or a row's date and categories.

import { categoryKey } from "../model/fields.js";
import { sampleOf } from "../model/groups.js";
import { idTest } from "../model/search.js";
import { asText } from "../wording.js";
import { isolated } from "../writing.js";

const NAMED_AUTHORS = 3;
const NAMED_CATEGORIES = 3;
const [SAMPLED_DOCUMENTS, MOST_CATEGORIES] = [1000, 100];

/** Return the first fields of text whose values tell documents apart, and are each shared by several. */
export function categoryFields({ fields, documents }) {
  const sample = sampleOf(documents, SAMPLED_DOCUMENTS);
  const isCategory = (field) => {
    const values = sample.flatMap(field.values);
    const { size } = new Set(values.map(categoryKey));
    return size > 1 && size <= Math.min(MOST_CATEGORIES, values.length / 2);
  };
  return [...fields.values()].filter((field) => field.kind === "text" && isCategory(field)).slice(0, NAMED_CATEGORIES);
}

/** A date in doubt is given as it was typed, which says more than its year. */
function labelledFact(doc, field) {
  const value = asText(field.doubt ? doc.record.get(field.name) : field.values(doc).map(field.shown));
  return value && `${isolated(field.label)}: ${isolated(value)}`;
}

export function bylineOf(doc, { fields }, categories, { sort, query }) {
  const authors = fields.get("authors")?.values(doc) ?? [];
  const names = authors.length > NAMED_AUTHORS ? `${authors[0]} et al.` : authors.join("; ");
  const journal = asText(doc.record.get("journal"));
  const isDate = (field) => field.kind === "date" && field.name !== "year" && field.values(doc).length > 0;
  const [date, ...others] = names || journal ? [] : [[...fields.values()].find(isDate), ...categories];
  // The value by which the list is sorted explains its order, and an id why the search has found the document.
  const sorted = ["authors", "year", "journal"].includes(sort) ? null : fields.get(sort);
  const facts = [
    idTest(query)(doc) && `Id: ${isolated(asText(doc.id))}`,
    [names, date ? "" : asText(doc.record.get("year")), journal].map(isolated),
    [...new Set([date, sorted, ...others])].map((field) => field && labelledFact(doc, field)),
  ];
  return facts.flat().filter(Boolean).join(" · ");
}
