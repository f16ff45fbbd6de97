// What the listed documents are: the selected topic with its trend, keyphrases and sentences, or the whole collection.
import { button, el, nameElement, setChildren, whenChanged } from "../dom.js";
import { narrowest } from "../model/hierarchy.js";
import { NO_SELECTION } from "../model/state.js";
import { trendChart } from "../trend.js";
import { counted, percent } from "../wording.js";
import { settingOf } from "../writing.js";
import { keyphraseChips, relatedChips, topicChip } from "./chips.js";
import { mentionsLine } from "./memberships.js";
import { definitionOf, includesLine, nameDetails, sourceLink } from "./name.js";

const NO_TOPICS = "This map has no topics: its documents are too few, or have too little in common.";

function quotation({ text, source }) {
  const cited = source && el("cite", {}, sourceLink(source));
  return el("blockquote", settingOf(text, source?.language), el("p", {}, text), cited);
}

function scopeHeading(app, { topic, scope }) {
  const name = topic?.name ?? (scope ? "Under no topic" : "All documents");
  const clear = scope && button({ class: "plain", onclick: () => app.update(NO_SELECTION) }, "Show all");
  const heading = nameElement("h2", { class: topic?.doubtful ? "doubtful" : null }, name, topic?.language);
  return el("div", { class: "heading" }, heading, clear);
}

function scopeFacts(app, { topic, scope }) {
  const { map } = app;
  if (!scope) return map.topics.length === 0 && el("p", {}, NO_TOPICS);
  const size = `${counted(scope.size, "document")}, ${percent(scope.size, map.documents.length)} of all`;
  const chips = narrowest([...(topic?.ancestors ?? [])]).map((upper) => topicChip(app, upper));
  const kind = topic?.kind && el("span", { class: "badge kind", title: "The topic’s kind" }, topic.kind);
  return el("div", { class: "chips facts" }, kind, size, chips.length > 0 && [" · under", chips]);
}

function opener(app, topic) {
  const label = `Open its map of ${counted(topic.inner.length, "topic")}`;
  return topic.inner.length > 0 && button({ class: "open", onclick: () => app.open(topic) }, label);
}

export function createAbout(app) {
  const node = el("div", { class: "about" });
  // These outlive the topic, so that a reader who has unfolded one finds it so in the next topic.
  const [naming, sentences] = [el("details", { class: "naming" }), el("details", { class: "sentences" })];
  const redraw = (view) => {
    const { topic } = view;
    node.style.setProperty("--hue", topic?.hue ?? "");
    const quotations = topic?.sentences.map(quotation) ?? [];
    // One passage stands open, so that the list stays in sight: the definition, or else the first sentence.
    const first = !topic?.definition && quotations.shift();
    setChildren(sentences, el("summary", {}, first ? "More from the documents" : "From the documents"), quotations);
    setChildren(
      node,
      scopeHeading(app, view),
      scopeFacts(app, view),
      topic && [mentionsLine(app, view), includesLine(topic), relatedChips(app, view)],
      topic && [opener(app, topic), app.extras.topic?.(topic), definitionOf(topic)],
      trendChart(app, view),
      topic && keyphraseChips(app, topic.keyphrases, topic.language),
      first,
      topic && el("div", { class: "folds" }, quotations.length > 0 && sentences, nameDetails(naming, topic)),
    );
  };
  return { node, draw: whenChanged(({ listed, related, time, period }) => [listed, related, time, period], redraw) };
}
