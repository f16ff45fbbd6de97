// The small buttons for a keyphrase and for a topic.
import { button, el } from "../dom.js";
import { samePhrase } from "../model/search.js";
import { NO_SELECTION, selecting } from "../model/state.js";
import { topicName } from "../topics/marks.js";
import { counted, formatted, percent } from "../wording.js";
import { isolated, settingOf } from "../writing.js";
import { membershipText } from "./memberships.js";

/** A keyphrase finds its documents in the whole collection, so it ends the selection of a topic. */
export function keyphraseChips(app, phrases, language) {
  const chips = phrases.map((phrase) => {
    const pressed = samePhrase(phrase, app.state.keyphrase);
    const onclick = () => app.update(pressed ? { keyphrase: "" } : { keyphrase: phrase, ...NO_SELECTION });
    return button({ class: "keyphrase", ...settingOf(phrase, language), "aria-pressed": pressed, onclick }, phrase);
  });
  return chips.length > 0 && el("div", { class: "chips", role: "group", "aria-label": "Keyphrases" }, chips);
}

/** On a document's card, the chip has the score of its membership, and the reason as a tooltip. */
export function topicChip(app, topic, doc) {
  const onclick = () => app.update(selecting(app.state, topic));
  const membership = topic.memberships.get(doc);
  const score = membership && [" ", el("small", {}, percent(membership.score, 1))];
  const attributes = { class: "topic-chip", "--hue": topic.hue, title: membershipText(doc, topic), onclick };
  return button(attributes, topicName(topic), score);
}

/** Return the selected topic's related ones, each with the number of documents that the two share. */
export function relatedChips(app, { topic, related }) {
  const chips = [...related].map(([other, count]) => {
    const onclick = () => app.update(selecting(app.state, other));
    const title = `${counted(count, "document")} under both ${isolated(topic.name)} and ${isolated(other.name)}`;
    const attributes = { class: "topic-chip related", "--hue": other.hue, title, onclick };
    return button(attributes, topicName(other), " ", el("small", {}, `${formatted(count)} shared`));
  });
  const attributes = { class: "chips beside", role: "group", "aria-label": "Related topics" };
  return chips.length > 0 && el("div", attributes, "Related", chips);
}
