// What the graph and the outline share: how a topic's element shows the selection and the filters, and takes keys.
import { el, nameElement } from "../dom.js";
import { arrowKeys } from "../keys.js";
import { counted, formatted } from "../wording.js";
import { isolated } from "../writing.js";

/** Return a topic's name, with a mark if it is doubtful. */
export function topicName({ name, doubtful, language }) {
  return el("span", { class: doubtful ? "name doubtful" : "name" }, nameElement("bdi", {}, name, language));
}

/** Return how a topic stands to the selected one, for the styles. */
export function relationTo(selected, topic) {
  if (!selected) return "none";
  if (topic === selected) return "selected";
  if (topic.ancestors.has(selected)) return "narrower";
  return selected.ancestors.has(topic) ? "broader" : "other";
}

export function markTopic(node, { topic, broader }, { topic: selected, related, counts, filtered }) {
  const count = counts.get(topic);
  const size = `${filtered ? `${formatted(count)} of ` : ""}${counted(topic.documents.size, "document")}`;
  const above = broader.length ? `, under ${broader.map((place) => isolated(place.topic.name)).join(" and ")}` : "";
  node.dataset.topic = topic.id;
  node.dataset.relation = relationTo(selected, topic);
  node.classList.toggle("related", related.has(topic));
  node.classList.toggle("empty", count === 0);
  node.classList.toggle("proposed", topic.proposed);
  node.querySelector(".count").textContent = formatted(count);
  const remarks = `${topic.proposed ? " (proposed)" : ""}${topic.doubtful ? " (doubtful name)" : ""}`;
  const beside = related.has(topic) ? `, related to ${isolated(selected.name)}` : "";
  node.title = `${isolated(topic.name)}${remarks}, ${size}${above}${beside}`;
  node.setAttribute("aria-label", node.title);
}

/** Up and down go through the topics in reading order, left to the broader one, right to the first narrower one. */
export function treeKeys(placesNow, nodeOf) {
  return arrowKeys(
    () => placesNow().map(nodeOf),
    (at) => {
      const { parent, children } = placesNow()[at];
      return { ArrowLeft: parent && nodeOf(parent), ArrowRight: children[0] && nodeOf(children[0]) };
    },
  );
}
