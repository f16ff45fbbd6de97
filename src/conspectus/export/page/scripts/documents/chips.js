// The small buttons for a keyphrase and for a topic.
import { button, el } from "../dom.js";
import { samePhrase } from "../model/search.js";
import { NO_SELECTION, selecting } from "../model/state.js";

/** A keyphrase finds its documents in the whole collection, so it ends the selection of a topic. */
export function keyphraseChips(app, phrases) {
  const chips = phrases.map((phrase) => {
    const pressed = samePhrase(phrase, app.state.keyphrase);
    const onclick = () => app.update(pressed ? { keyphrase: "" } : { keyphrase: phrase, ...NO_SELECTION });
    return button({ class: "keyphrase", dir: "auto", "aria-pressed": pressed, onclick }, phrase);
  });
  return chips.length > 0 && el("div", { class: "chips", role: "group", "aria-label": "Keyphrases" }, chips);
}

export function topicChip(app, topic) {
  const onclick = () => app.update(selecting(app.state, topic));
  return button({ class: "topic-chip", "--hue": topic.hue, onclick }, el("bdi", {}, topic.name));
}
