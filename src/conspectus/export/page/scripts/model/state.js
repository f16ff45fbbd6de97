// What the reader has chosen. Everything on the page follows from the map and this.
import { isFilter } from "./filters.js";

const FIRST_TOPICS = 20;

/** The screens on which the topics and the documents no longer fit side by side; as in styles/. */
export const NARROW = "(max-width: 860px)";

export function initialState(map) {
  return {
    inside: map.path,
    shown: Math.min(FIRST_TOPICS, map.topics.length),
    tab: matchMedia(NARROW).matches ? "outline" : "map",
    topic: "",
    unplaced: false,
    mentioning: false,
    query: "",
    keyphrase: "",
    lasso: "",
    document: "",
    filters: new Map(),
    sort: "",
    descending: false,
    compare: "",
    time: "",
    period: "",
  };
}

/** Return the change that selects a topic, and moves the slider far enough to show it. */
export function selecting(state, topic) {
  return { topic: topic.id, unplaced: false, shown: Math.max(state.shown, topic.position + 1) };
}

/** Return the change that goes to another map, inner or outer. All but the selection and the slider comes along. */
export function entering(map) {
  const { inside, shown } = initialState(map);
  return { inside, shown, ...NO_SELECTION };
}

export const NO_SELECTION = { topic: "", unplaced: false, mentioning: false };

export function toggling(state, topic) {
  return state.topic === topic.id ? NO_SELECTION : selecting(state, topic);
}

/** Return the change that sets a field's filter, or removes it if the filter is empty. */
export function filtering(state, name, filter) {
  const filters = new Map(state.filters);
  if (isFilter(filter)) filters.set(name, filter);
  else filters.delete(name);
  return { filters };
}
