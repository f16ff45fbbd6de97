// The ontology as linked objects. A category that was left out is one too, of no kind and with no link of a relation.
import { folded, patternOf } from "../../../page/scripts/model/search.js";

const BY_NAME = new Intl.Collator("en", { numeric: true }).compare;
const RELATIONS = ["subclass_of", "instance_of", "part_of", "related_to", null];

function readCategories({ entities, rejections, language }) {
  const kept = entities.map(([name, kind, confidence, relevance, keptBy, , parent, uri, definition, aliases]) => {
    return { name, kind, confidence, relevance, decidedBy: keptBy, parent, uri, definition, aliases };
  });
  const leftOut = rejections.map(([name, parent, relevance, answered]) => {
    return { name, kind: null, relevance, decidedBy: answered ? "answer" : "model", parent, aliases: [] };
  });
  return [...kept, ...leftOut].map((category) => Object.assign(category, { language, above: [], below: [] }));
}

export function readField(data) {
  const categories = readCategories(data);
  const named = new Map(categories.map((category) => [category.name, category]));
  const untyped = data.rejections.map(([name, parent]) => [name, null, parent]);
  for (const [child, relation, parent, confidence] of [...data.links, ...untyped]) {
    const edge = { child: named.get(child), relation, parent: named.get(parent), confidence };
    edge.child.above.push(edge);
    edge.parent.below.push(edge);
  }
  return { root: categories[0], categories, named };
}

/** Return the links down from a category, by relation and name. */
export function edgesBelow(category, withLeftOut) {
  const rank = (edge) => RELATIONS.indexOf(edge.relation);
  const edges = category.below.filter((edge) => edge.relation || withLeftOut);
  return edges.sort((a, b) => rank(a) - rank(b) || BY_NAME(a.child.name, b.child.name));
}

/** Return the link through which the walk came to a category. The root has none. */
export function walkedEdge(category) {
  return category.above.find((edge) => edge.parent.name === category.parent);
}

export function pathTo(category) {
  return category.parent === null ? [category] : [...pathTo(walkedEdge(category).parent), category];
}

/** Return the categories in whose name or aliases every word of the query begins a word, the shortest name first. */
export function matching(categories, query) {
  const words = folded(query).match(/[^\s_"“”]+/g) ?? [];
  const patterns = words.map((word) => new RegExp(patternOf(word)));
  const found = categories.filter((category) => {
    category.searched ??= folded([category.name, ...category.aliases].join("\n")).replaceAll("_", " ");
    return patterns.every((pattern) => pattern.test(category.searched));
  });
  return found.sort((a, b) => a.name.length - b.name.length);
}

/** Return the chance of a category's least sure decision: to keep it or not, its kind, or its walked link. */
export function sureness(category) {
  if (!category.kind) return 1 - category.relevance;
  return Math.min(category.relevance, category.confidence, walkedEdge(category)?.confidence ?? 1);
}
