// Memberships in words: why a document is under a topic, and how many of a topic's documents mention it.
import { el } from "../dom.js";
import { narrowest } from "../model/hierarchy.js";
import { mentions } from "../model/memberships.js";
import { formatted, percent } from "../wording.js";
import { isolated } from "../writing.js";

const NAMED_NARROWER = 3;
const REASON_WORDS = {
  mention: "Mentions the topic’s name",
  likeness: "Like the topic’s other documents",
  narrower: "In a narrower topic",
  person: "Put here by a person",
};

/** Return a membership's score and reason as one phrase, or undefined where the map has none. */
export function membershipText(doc, topic) {
  const membership = topic.memberships.get(doc);
  if (!membership) return undefined;
  const below = membership.reason === "narrower" ? doc.topics.filter((own) => own.ancestors.has(topic)) : [];
  const names = narrowest(below)
    .slice(0, NAMED_NARROWER)
    .map((own) => isolated(own.name));
  const reason = [REASON_WORDS[membership.reason], names.join("; ")].filter(Boolean).join(": ");
  return `${percent(membership.score, 1)} sure · ${reason}`;
}

export function reasonLine(doc, topic) {
  const text = membershipText(doc, topic);
  const title = `Why it is under ${isolated(topic.name)}, and the estimated chance that it is about that`;
  return text && el("span", { class: "reason", title }, text);
}

/** Return the count of the documents that mention the topic's name, with the box that lists only these. */
export function mentionsLine(app, { topic, mentioning }) {
  const { documents, memberships } = topic;
  if (memberships.size === 0) return null;
  const count = [...memberships.keys()].filter((doc) => mentions(doc, topic)).length;
  const unknown = documents.size - memberships.size;
  const text = [
    `${formatted(count)} of ${formatted(memberships.size)} ${count === 1 ? "mentions" : "mention"} its name`,
    unknown > 0 && `no reason was saved for the other ${formatted(unknown)}`,
  ];
  const box = el("input", {
    type: "checkbox",
    "data-key": "mentioning",
    checked: mentioning ? "" : null,
    onchange: () => app.update({ mentioning: box.checked }),
  });
  const control = (count > 0 || mentioning) && el("label", {}, box, "Only those that mention it");
  return el("p", { class: "mentions" }, el("span", {}, text.filter(Boolean).join("; ")), control);
}
