// How surely, and why, a document stands under a topic. Only the map knows: where it has no membership, there is none.
import { narrowest } from "./hierarchy.js";

const REASONS = ["mention", "likeness", "narrower", "person"];
const AS_SURE = 10;
const HEAD_START = 45;

/** The exported page has a membership as "m93", and any other host as a saved map does. */
function unpacked(text) {
  return { reason: REASONS.find((reason) => reason[0] === text?.[0]), score: Number(text?.slice(1)) / 100 };
}

/** Return a saved topic's `{score, reason}` by document. */
export function readMemberships({ memberships: saved }, ids, documentById) {
  const packed = typeof saved === "string" && saved.split(",");
  const memberships = new Map();
  for (const [i, id] of ids.entries()) {
    const [doc, one] = [documentById.get(id), packed ? unpacked(packed[i]) : saved?.[id]];
    if (doc && REASONS.includes(one?.reason) && Number.isFinite(one.score)) memberships.set(doc, one);
  }
  return memberships;
}

export function mentions(doc, topic) {
  return topic.memberships.get(doc)?.reason === "mention";
}

/** Return whether the topic's documents can be ranked by their scores. */
export function isScored(topic) {
  return topic?.memberships.size > 0 && topic.memberships.size === topic.documents.size;
}

/** Return a document's topics, or some of them, the main one first, as `MapData.topics_by_document` does. */
export function mainFirst(doc, topics = doc.topics) {
  const specific = narrowest(topics);
  const scores = specific.map(({ memberships }) =>
    memberships.has(doc) ? Math.round(100 * memberships.get(doc).score) : null,
  );
  const best = Math.max(...scores);
  const sure = specific.filter((_, i) => best - (scores[i] ?? best) <= AS_SURE);
  const stated = topics.find((topic) => topic.id === doc.record.get("main_topic"));
  const given = specific.filter((topic, i) => topic.given && best - (scores[i] ?? best) <= HEAD_START);
  const scoreOf = (topic) => scores[specific.indexOf(topic)] ?? 0;
  const surest = given.toSorted((a, b) => scoreOf(b) - scoreOf(a))[0];
  const main = stated ?? surest ?? sure.toSorted((a, b) => a.documents.size - b.documents.size)[0];
  return main ? [...new Set([main, ...topics])] : [];
}
