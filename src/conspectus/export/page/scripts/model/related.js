// The topics that share many documents with one, and are neither above nor below it; as in related.py.
import { countIn } from "./groups.js";

/** Return the number of shared documents by topic, the highest first, for those that the slider shows. */
export function relatedTo(map, topic, shown) {
  const isBeside = (other) => other !== topic && !other.ancestors.has(topic) && !topic.ancestors.has(other);
  const others = (topic?.related ?? []).map((id) => map.topicById.get(id)).filter((other) => other?.position < shown);
  const counts = others.filter(isBeside).map((other) => [other, countIn(other.documents, topic.documents)]);
  return new Map(counts.filter(([, count]) => count > 0).sort((a, b) => b[1] - a[1]));
}
