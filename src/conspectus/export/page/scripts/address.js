// Keeps the state in the address, after the #, so that a view can be reloaded, shared and gone back to.
import { initialState } from "./model/state.js";

const PLAIN_KEYS = [
  "shown",
  "tab",
  "topic",
  "unplaced",
  "mentioning",
  "query",
  "keyphrase",
  "sort",
  "descending",
  "compare",
];

function toHash(map, state) {
  const initial = initialState(map);
  const entries = PLAIN_KEYS.filter((key) => state[key] !== initial[key]).map((key) => [key, state[key]]);
  entries.unshift(["inside", state.inside]);
  for (const [name, { values = [], min, max }] of state.filters) {
    entries.push(...values.map((value) => [`is.${name}`, value]), [`min.${name}`, min], [`max.${name}`, max]);
  }
  return `#${new URLSearchParams(entries.filter(([, value]) => value))}`;
}

function filtersFrom(map, parameters) {
  const filters = [...map.fields.values()].map(({ name, kind }) => [
    name,
    kind === "text"
      ? { values: parameters.getAll(`is.${name}`) }
      : { min: parameters.get(`min.${name}`), max: parameters.get(`max.${name}`) },
  ]);
  return new Map(filters.filter(([, { values, min, max }]) => values?.length || min || max));
}

/** Return the state in an address. What does not fit its map is ignored. */
function fromHash(app, hash) {
  const parameters = new URLSearchParams(hash.slice(1));
  const map = app.mapAt(parameters.get("inside") ?? "");
  const initial = initialState(map);
  const valid = (key, test) => (test(parameters.get(key)) ? parameters.get(key) : initial[key]);
  const topic = valid("topic", (id) => map.topicById.has(id));
  return {
    inside: map.path,
    shown: Math.min(Number(valid("shown", (text) => /^[1-9]\d*$/.test(text))), map.topics.length),
    tab: valid("tab", Boolean),
    topic,
    unplaced: !topic && parameters.has("unplaced"),
    mentioning: Boolean(topic) && parameters.has("mentioning"),
    query: valid("query", Boolean),
    keyphrase: valid("keyphrase", Boolean),
    filters: filtersFrom(map, parameters),
    sort: valid("sort", (name) => name === "title" || map.fields.has(name)),
    descending: parameters.has("descending"),
    compare: valid("compare", (name) => map.fields.has(name)),
  };
}

/** Show the view that the address holds, and follow it. Abort `signal` when the app leaves the document. */
export function keepInAddress(app, signal) {
  const follow = () => app.show(fromHash(app, location.hash));
  follow();
  if (location.protocol === "about:") return; // A notebook's frame has no address to write to.
  addEventListener("hashchange", follow, { signal });
  app.onUpdate = (state, before) => {
    // Back undoes a choice, and not each step of the slider or letter of a search.
    const isChoice = ["inside", "topic", "unplaced", "keyphrase", "tab"].some((key) => state[key] !== before[key]);
    history[isChoice ? "pushState" : "replaceState"](null, "", toHash(app.map, state));
  };
}
