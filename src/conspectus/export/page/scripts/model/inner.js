// Maps inside topics. A path is the ids of the opened topics, from the outermost, with a slash between them.
import { readMap } from "./map.js";

/** Return the map inside a topic. It has the documents that the topic has now, whatever was filed or taken out since. */
function openTopic(outer, topic) {
  const documents = [...topic.documents].map((doc) => doc.saved);
  const data = { title: topic.name, documents, topics: topic.inner, built_with: { language: outer.language } };
  return { ...readMap(data, outer.fields), path: pathInto(outer, topic), outer, topic };
}

export function pathInto(map, topic) {
  return map.path ? `${map.path}/${topic.id}` : topic.id;
}

/** Return the function that gives the map at a path, or at as much of the path as exists. */
export function mapFinder(data) {
  const top = { ...readMap(data), path: "" };
  let last = top;
  const step = (map, id) => {
    const topic = map.topicById.get(id);
    return topic?.inner.length ? openTopic(map, topic) : map;
  };
  return (path) => {
    if (path !== last.path) last = path.split("/").reduce(step, top);
    return last;
  };
}

/** Return the maps around this one, from the outermost. Each comes with the topic that leads inward. */
export function wayIn(map) {
  return map.outer ? [...wayIn(map.outer), { map: map.outer, topic: map.topic }] : [];
}
