// From the reader's choices to what is shown. A part that has not changed stays the same object, and is not redrawn.
import { periodFor, timesOf } from "./dates.js";
import { filterTest } from "./filters.js";
import { countIn } from "./groups.js";
import { arrange } from "./hierarchy.js";
import { lassoed } from "./lasso.js";
import { isScored, mentions } from "./memberships.js";
import { relatedTo } from "./related.js";
import { samePhrase, searchTest } from "./search.js";

const COLLATOR = new Intl.Collator(undefined, { numeric: true });

/** Return `compute`, which now keeps its result for as long as its arguments stay the same. */
export function remembering(compute) {
  let [last, result] = [null, null];
  return (...inputs) => {
    if (!last?.every((input, i) => input === inputs[i])) [last, result] = [inputs, compute(...inputs)];
    return result;
  };
}

/** With a shelf, that has done the search: `found` then holds the ids, or is null for all. */
function searchDocuments(map, query, keyphrase, found) {
  if (found !== undefined) return map.documents.filter((doc) => !found || found.has(doc.id));
  const hasKeyphrase = (doc) => !keyphrase || doc.keyphrases.some((phrase) => samePhrase(phrase, keyphrase));
  return map.documents.filter(hasKeyphrase).filter(searchTest(query));
}

/** Return the documents that pass all filters, but for that of the field named `spared`. */
function findMatching(map, documents, filters, spared) {
  const applied = [...filters].filter(([name]) => name !== spared);
  const tests = applied.map(([name, filter]) => filterTest(map.fields.get(name), filter));
  return new Set(documents.filter((doc) => tests.every((test) => test(doc))));
}

/** Sort by a field, or else by title. Documents without a value come last in both directions. */
function sortedBy(documents, field, descending) {
  const keyed = documents.map((doc) => [field ? field.values(doc)[0] : doc.heading, doc]);
  const compare = field?.kind === "number" ? (a, b) => a - b : COLLATOR.compare;
  const known = keyed.filter(([key]) => key !== undefined).sort(([a], [b]) => compare(a, b) * (descending ? -1 : 1));
  return [...known, ...keyed.filter(([key]) => key === undefined)].map(([, doc]) => doc);
}

function surestFirst(documents, { memberships }, reversed) {
  const keyed = documents.map((doc) => [memberships.get(doc).score, doc]);
  return keyed.sort(([a], [b]) => (b - a) * (reversed ? -1 : 1)).map(([, doc]) => doc);
}

function listDocuments(map, matching, scope, topic, mentioning, sort, descending) {
  const isListed = (doc) => matching.has(doc) && (!scope || scope.has(doc)) && (!mentioning || mentions(doc, topic));
  const documents = map.documents.filter(isListed);
  if (sort) return sortedBy(documents, map.fields.get(sort), descending);
  if (!topic) return documents;
  const ordered = [...new Set([...topic.central.filter(isListed), ...documents])];
  return isScored(topic) ? surestFirst(ordered, topic, descending) : ordered;
}

/** Return the function that turns a state of this map into a view. */
export function viewer(map) {
  const placesAt = remembering((shown) => arrange(map.topics.slice(0, shown), (a, b) => a.rank - b.rank));
  const unplacedAt = remembering(
    (shown) => new Set(map.documents.filter((doc) => doc.topics.every((topic) => topic.position >= shown))),
  );
  const searchedFor = remembering(searchDocuments);
  const lassoedFor = remembering(lassoed);
  const [matchingFor, sparingFor] = [remembering(findMatching), remembering(findMatching)];
  const times = timesOf(map);
  const countsFor = remembering((matching) => new Map(map.topics.map((t) => [t, countIn(t.documents, matching)])));
  const relatedFor = remembering(relatedTo);
  const listedFor = remembering(listDocuments);
  const aloneFor = remembering((doc) => [doc]);
  return (state, found, points) => {
    const topic = map.topicById.get(state.topic);
    const unplaced = unplacedAt(state.shown);
    const scope = state.unplaced ? unplaced : topic?.documents;
    const mentioning = state.mentioning && topic?.memberships.size > 0;
    const searched = lassoedFor(
      searchedFor(map, state.query, state.keyphrase, found),
      state.lasso,
      state.lasso && points,
    );
    const matching = matchingFor(map, searched, state.filters);
    const time = times.find((field) => field.name === state.time) ?? times[0];
    const chosen = listedFor(map, matching, scope, topic, mentioning, state.sort, state.descending);
    const picked = map.documentById.get(state.document);
    return {
      state,
      points,
      places: placesAt(state.shown),
      topic,
      related: relatedFor(map, topic, state.shown),
      unplaced,
      scope,
      mentioning,
      time,
      period: periodFor(time, state),
      matching,
      matchingBesides: (name) => (state.filters.has(name) ? sparingFor(map, searched, state.filters, name) : matching),
      filtered: matching.size < map.documents.length,
      counts: countsFor(matching),
      chosen,
      picked,
      listed: picked ? aloneFor(picked) : chosen,
    };
  };
}
