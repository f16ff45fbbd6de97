// One document in the list.
import { button, el, isolate, link, setChildren } from "../dom.js";
import { narrowest } from "../model/hierarchy.js";
import { splitAtHits } from "../model/search.js";
import { asText, shortened } from "../wording.js";
import { settingOf } from "../writing.js";
import { bylineOf } from "./byline.js";
import { keyphraseChips, topicChip } from "./chips.js";
import { reasonLine } from "./memberships.js";

const EXCERPT_LENGTH = 200;
const SUMMARY_LENGTH = 420;
const BEFORE_HIT = 60;
const FOLDED_KEYPHRASES = 5;

function highlighted(text, query) {
  return splitAtHits(text, query).map((piece, i) => (i % 2 ? el("mark", {}, piece) : piece));
}

/** Return the passage that the search found, or else the summary, or else the start of the text. */
function excerptOf(doc, query) {
  const [before, hit] = splitAtHits(doc.text, query);
  if (hit && before.length > EXCERPT_LENGTH - BEFORE_HIT && doc.text !== doc.heading) {
    const lead = before.slice(-BEFORE_HIT).replace(/^\S{0,30}\s|^[\udc00-\udfff]/, "");
    return `…${shortened(lead + doc.text.slice(before.length), EXCERPT_LENGTH)}`;
  }
  if (!doc.title) return "";
  return doc.summary && !hit ? shortened(doc.summary, SUMMARY_LENGTH) : shortened(doc.text, EXCERPT_LENGTH);
}

function factList(doc, { fields }) {
  const facts = [...fields.values(), { name: "doi", label: "DOI" }, { name: "id", label: "Id" }];
  const rows = facts
    .map(({ name, label, kind, shown }) => [label, (kind === "text" ? shown : String)(asText(doc.record.get(name)))])
    .filter(([, value]) => value);
  const pairs = rows.map(([label, value]) => [el("dt", {}, label), el("dd", {}, isolate(value, doc.language))]);
  return el("dl", {}, pairs);
}

function cardBody(app, doc, open) {
  const { query } = app.state;
  const text = open ? doc.text !== doc.heading && doc.text : excerptOf(doc, query);
  return [
    text &&
      el("p", { class: open ? "text whole" : "text", ...settingOf(text, doc.language) }, highlighted(text, query)),
    keyphraseChips(app, open ? doc.keyphrases : doc.keyphrases.slice(0, FOLDED_KEYPHRASES), doc.language),
    open && factList(doc, app.map),
  ];
}

export function documentCard(app, doc, { state, topic }, categories) {
  const body = el("div", { class: "body" });
  const more = button({ class: "plain", onclick: () => setOpen(more.getAttribute("aria-expanded") === "false") });
  const setOpen = (open) => {
    setChildren(body, cardBody(app, doc, open));
    more.textContent = open ? "Less" : "More";
    more.setAttribute("aria-expanded", open);
    more.setAttribute("aria-label", `${more.textContent} about ${doc.heading}`);
  };
  setOpen(false);
  const badge = topic?.central.includes(doc) && el("span", { class: "badge" }, "Central");
  const byline = shortened(bylineOf(doc, app.map, categories, state), EXCERPT_LENGTH);
  const facts = [
    doc.isNew && el("span", { class: "badge new" }, "New"),
    badge,
    byline && el("span", {}, highlighted(byline, state.query)),
    topic && reasonLine(doc, topic),
  ];
  const topics = narrowest(doc.topics).map((own) => topicChip(app, own, doc));
  return el(
    "li",
    { class: "card", "--hue": topic?.hue ?? "" },
    el("h3", settingOf(doc.heading, doc.language), link(doc.address, highlighted(doc.heading, state.query))),
    facts.some(Boolean) && el("p", { class: "byline" }, facts),
    body,
    el("div", { class: "last" }, el("div", { class: "chips", role: "group", "aria-label": "Topics" }, topics), more),
    app.extras.document?.(doc, topic),
  );
}
