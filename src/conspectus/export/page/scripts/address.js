// Keeps the state in the address, after the #, so that a view can be reloaded, shared and gone back to.
import { isFilter } from "./model/filters.js";
import { isLasso } from "./model/lasso.js";
import { PERIODS } from "./model/periods.js";
import { initialState } from "./model/state.js";

const PLAIN_KEYS = [
  "shown",
  "tab",
  "topic",
  "unplaced",
  "mentioning",
  "query",
  "keyphrase",
  "lasso",
  "document",
  "sort",
  "descending",
  "compare",
  "time",
  "period",
];

function toHash(map, state) {
  const initial = initialState(map);
  const entries = PLAIN_KEYS.filter((key) => state[key] !== initial[key]).map((key) => [key, state[key]]);
  entries.unshift(["inside", state.inside]);
  for (const [name, { values = [], besides = [], min, max }] of state.filters) {
    entries.push(
      ...values.map((value) => [`is.${name}`, value]),
      ...besides.map((value) => [`besides.${name}`, value]),
    );
    entries.push([`min.${name}`, min], [`max.${name}`, max]);
  }
  return `#${new URLSearchParams(entries.filter(([, value]) => value))}`;
}

function filterFrom({ name, kind }, parameters) {
  if (kind !== "text") return { min: parameters.get(`min.${name}`), max: parameters.get(`max.${name}`) };
  const besides = parameters.getAll(`besides.${name}`);
  return besides.length > 0 ? { besides } : { values: parameters.getAll(`is.${name}`) };
}

function filtersFrom(map, parameters) {
  const filters = [...map.fields.values()].map((field) => [field.name, filterFrom(field, parameters)]);
  return new Map(filters.filter(([, filter]) => isFilter(filter)));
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
    lasso: valid("lasso", (text) => app.points && isLasso(text)),
    document: valid("document", (id) => map.documentById.has(id)),
    filters: filtersFrom(map, parameters),
    sort: valid("sort", (name) => name === "title" || map.fields.has(name)),
    descending: parameters.has("descending"),
    compare: valid("compare", (name) => map.fields.has(name)),
    time: valid("time", (name) => map.fields.has(name)),
    period: valid("period", (name) => PERIODS.includes(name)),
  };
}

/** Show the view that the address holds, and follow it. Abort `signal` when the app leaves the document. */
export function keepInAddress(app, signal) {
  // Back undoes a choice, and not each step of the slider or letter of a search: `choosing` is the control amid one.
  let [shown, choosing] = ["", null];
  const endChoice = () => {
    choosing = null;
  };
  const follow = () => {
    app.show(fromHash(app, location.hash));
    [shown, choosing] = [toHash(app.map, app.state), null];
  };
  follow();
  if (location.protocol === "about:") return; // A notebook's frame has no address to write to.
  addEventListener("hashchange", follow, { signal });
  addEventListener("pointerdown", endChoice, { signal });
  addEventListener("focusout", endChoice, { signal });
  addEventListener("keydown", ({ key }) => key === "Enter" && endChoice(), { signal });
  app.onUpdate = (state, _before, control) => {
    const hash = toHash(app.map, state);
    if (hash === shown) return;
    history[control && control === choosing ? "replaceState" : "pushState"](null, "", hash);
    [shown, choosing] = [hash, control];
  };
}
