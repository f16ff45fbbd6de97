// What the listed documents are: the selected topic with its trend, keyphrases and sentences, or the whole collection.
import { button, el, link, setChildren, whenChanged } from "../dom.js";
import { periodsOf } from "../model/groups.js";
import { narrowest } from "../model/hierarchy.js";
import { NO_SELECTION } from "../model/state.js";
import { trendChart } from "../trend.js";
import { counted, percent, shortened } from "../wording.js";
import { keyphraseChips, topicChip } from "./chips.js";

const TREND_BARS = 40;
const SOURCE_LENGTH = 70;
const NO_TOPICS = "This map has no topics: its documents are too few, or have too little in common.";

function quotation({ text, source }) {
  const cited = source && el("cite", {}, link(source.address, shortened(source.heading, SOURCE_LENGTH)));
  return el("blockquote", { dir: "auto" }, el("p", {}, text), cited);
}

function scopeHeading(app, { topic, scope }) {
  const name = topic ? link(topic.uri, topic.name) : scope ? "Under no topic" : "All documents";
  const clear = scope && button({ class: "plain", onclick: () => app.update(NO_SELECTION) }, "Show all");
  return el("div", { class: "heading" }, el("h2", { dir: "auto" }, name), clear);
}

function scopeFacts(map, { topic, scope }) {
  if (!scope) return map.topics.length === 0 && el("p", {}, NO_TOPICS);
  const size = `${counted(scope.size, "document")}, ${percent(scope.size, map.documents.length)} of all`;
  return el("p", {}, size, topic?.aliases.length > 0 && ` · also called ${topic.aliases.slice(0, 4).join(", ")}`);
}

function broaderChips(app, topic) {
  const chips = narrowest([...topic.ancestors]).map((upper) => topicChip(app, upper));
  return chips.length > 0 && el("div", { class: "chips" }, "Under", chips);
}

export function createAbout(app) {
  const periods = periodsOf(app.map, TREND_BARS);
  const node = el("div", { class: "about" });
  // The element outlives the topic, so that a reader who has unfolded the sentences finds them so in the next one.
  const rest = el("details");
  const redraw = (view) => {
    const { topic } = view;
    node.style.setProperty("--hue", topic?.hue ?? "");
    const [first, ...others] = topic?.sentences.map(quotation) ?? [];
    setChildren(rest, el("summary", {}, counted(others.length, "more sentence")), others);
    setChildren(
      node,
      scopeHeading(app, view),
      scopeFacts(app.map, view),
      topic && broaderChips(app, topic),
      trendChart(app, periods, view),
      topic && keyphraseChips(app, topic.keyphrases),
      first && el("div", { class: "sentences" }, first, others.length > 0 && rest),
    );
  };
  return { node, draw: whenChanged(({ listed }) => [listed], redraw) };
}
