// The links between the topics that the slider shows (Mirylenka 3.4.6), and the trees that they form.

/** Give each topic `ancestors`, the set of all topics above it in the whole map. */
export function closeHierarchy(topics, topicById) {
  for (const topic of topics) {
    const ancestors = new Set([topic]);
    // A set's iterator also visits what is added on the way.
    for (const reached of ancestors) {
      for (const id of reached.broader) if (topicById.has(id)) ancestors.add(topicById.get(id));
    }
    ancestors.delete(topic);
    topic.ancestors = ancestors;
  }
}

function isAbove(upper, lower) {
  return lower.ancestors.has(upper) && !upper.ancestors.has(lower);
}

/** Return the topics that are above no other one of them. */
export function narrowest(topics) {
  return topics.filter((topic) => !topics.some((other) => isAbove(topic, other)));
}

/**
 * Return one place for each topic, in reading order: `{topic, depth, broader, parent, children}`.
 * `broader` is the transitive reduction among these topics. A place is drawn under `parent`, the deepest of them,
 * and among equals one of its own colour.
 */
export function arrange(topics, compare) {
  const places = new Map();
  const placeOf = (topic) => {
    if (!places.has(topic)) {
      const broader = narrowest(topics.filter((other) => isAbove(other, topic))).map(placeOf);
      const alike = (place) => place.topic.hue === topic.hue;
      const parent = broader.toSorted((a, b) => b.depth - a.depth || alike(b) - alike(a))[0];
      places.set(topic, { topic, broader, parent, depth: parent ? parent.depth + 1 : 0, children: [] });
    }
    return places.get(topic);
  };
  const ordered = topics.toSorted(compare).map(placeOf);
  for (const place of ordered) place.parent?.children.push(place);
  const withAllBelow = (place) => [place, ...place.children.flatMap(withAllBelow)];
  return ordered.filter((place) => !place.parent).flatMap(withAllBelow);
}
