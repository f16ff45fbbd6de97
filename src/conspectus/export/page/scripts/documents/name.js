// What stands behind a topic's name: its definition, how sure it is, its runners-up and its evidence.
import { el, inRow, isolate, link, setChildren } from "../dom.js";
import { languageName } from "../model/languages.js";
import { percent, shortened } from "../wording.js";
import { settingOf } from "../writing.js";

const SOURCE_LENGTH = 70;

export function sourceLink(doc) {
  return link(doc.address, isolate(shortened(doc.heading, SOURCE_LENGTH), doc.language));
}

/** Return the definition with its credit. A topic that has a page is credited, with or without a definition. */
export function definitionOf({ definition, credit, uri, language }) {
  const host = uri.match(/^https?:\/\/([^/?#]+)/i)?.[1];
  const source = (credit || host) && el("cite", {}, !definition && "Source: ", link(uri, isolate(credit || host)));
  return (
    (definition || source) &&
    el("p", { class: "definition", ...settingOf(definition, language) }, definition, " ", source)
  );
}

/** Return the names whose mention counts as the topic's own. */
export function includesLine({ includes, language }) {
  const title = "A document that mentions one of these counts as mentioning the topic";
  return includes.length > 0 && el("p", { class: "includes", title }, "Includes ", inRow(includes, ", ", language));
}

function rowsAbout({ aliases, names, runnersUp, evidence, language }) {
  const rated = ({ text, confidence }) => (confidence === null ? text : `${text} (${percent(confidence, 1)})`);
  const lines = (items) => items.map((item) => el("div", {}, item));
  const spellings = aliases.filter((alias) => names.every(([, name]) => name !== alias));
  const rows = [
    ...names.map(([code, name]) => [`In ${languageName(code)}`, [isolate(name, code)]]),
    ["Also called", inRow(spellings, ", ", language)],
    ["Runners-up", inRow(runnersUp.map(rated), ", ", language)],
    ["Terms", inRow(evidence.terms, ", ", language)],
    ["Documents", lines(evidence.documents.map(sourceLink))],
    ["Pages", lines(evidence.pages.map(({ text, uri }) => link(uri, isolate(text))))],
  ];
  return rows.filter(([, value]) => value.length > 0);
}

/** Fill a `details` element, and return it if there is anything to tell. */
export function nameDetails(details, topic) {
  const pairs = rowsAbout(topic).map(([label, value]) => [el("dt", {}, label), el("dd", {}, value)]);
  const sure = topic.confidence !== null && ` · ${percent(topic.confidence, 1)} confidence`;
  const meaning = sure && el("p", {}, "Confidence is the estimated chance that a reader finds the name fitting.");
  const summary = el("summary", {}, topic.doubtful ? "Doubtful name" : "Why this name", sure);
  details.classList.toggle("warning", topic.doubtful);
  return (pairs.length > 0 || sure) && setChildren(details, summary, el("dl", {}, pairs), meaning);
}
