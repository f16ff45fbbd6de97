// A saved map, indexed for the page. Keys that are optional may be missing or have any shape.
import { asText, shortened } from "../wording.js";
import { DATES } from "./dates.js";
import { findFields } from "./fields.js";
import { arrange, closeHierarchy } from "./hierarchy.js";
import { isKind } from "./kinds.js";
import { LANGUAGE_FIELDS, languageCode } from "./languages.js";
import { readMemberships } from "./memberships.js";

// Hues on the OKLCH circle, ordered so that neighbours differ most.
const HUES = [255, 165, 50, 305, 205, 10, 125, 280, 80, 340];
const HEADING_LENGTH = 220;
const READABLE = "conspectus:readable"; // As in overlays.py.

/** Return a record with the readable form of each text that has LaTeX, where the host has added that. */
function overlaid(record) {
  return record[READABLE] ? { ...record, ...record[READABLE] } : record;
}

/** Python owns the threshold, and hands it to every host in the stylesheet. */
function doubtfulUnder() {
  return Number(getComputedStyle(document.documentElement).getPropertyValue("--doubtful-under"));
}

function listOf(value) {
  return Array.isArray(value) ? value : [];
}

export function phrasesOf(value) {
  const texts = listOf(value).map((phrase) => phrase?.text ?? phrase);
  return texts.filter((text) => typeof text === "string" && text.trim());
}

function confidenceOf({ confidence }) {
  return typeof confidence === "number" ? confidence : null;
}

/** Return `[code, name]` for each of a topic's names in other languages. */
function namesOf({ names }) {
  return Object.entries(names ?? {}).filter(([code, name]) => languageCode(code) && typeof name === "string");
}

function withText(value) {
  return listOf(value).filter((item) => typeof item?.text === "string");
}

function readEvidence(evidence, documentsOf) {
  const ofKind = (kind) => listOf(evidence).filter((item) => item?.kind === kind);
  const documents = documentsOf(ofKind("document").map((item) => item.id));
  return { terms: phrasesOf(ofKind("term")), documents, pages: withText(ofKind("page")) };
}

function addressOf({ doi, url }) {
  const name = asText(doi).replace(/^(https?:\/\/(dx\.)?doi\.org\/|doi:\s*)/i, "");
  return name ? `https://doi.org/${name.replace(/[%#?\\]/g, encodeURIComponent)}` : asText(url).trim();
}

/** `record` holds what was typed, for the downloads; `saved` is all that the host gave. `language` is the map's. */
export function readDocument(saved, language) {
  const record = overlaid(saved);
  const [title, text] = [asText(record.title).trim(), asText(record.text).trim()];
  return {
    saved,
    record: new Map(Object.entries(saved).filter(([key]) => key !== READABLE)),
    id: record.id,
    title,
    text,
    language: LANGUAGE_FIELDS.map((name) => languageCode(record[name])).find(Boolean) ?? language,
    heading: title || shortened(text, HEADING_LENGTH) || `Document ${record.id}`,
    summary: typeof record.summary === "string" ? record.summary : "",
    keyphrases: phrasesOf(record.keyphrases),
    address: addressOf(record),
    isNew: record.is_new === true,
    topics: [],
  };
}

function readTopic(saved, position, documentById, threshold, language) {
  const record = overlaid(saved);
  const documentsOf = (ids) => listOf(ids).flatMap((id) => documentById.get(id) ?? []);
  return {
    id: record.id,
    name: asText(record.name),
    language,
    typedName: asText(saved.name),
    kind: isKind(record.kind) ? record.kind : null,
    uri: asText(record.uri),
    definition: asText(record.definition),
    credit: asText(record.credit),
    confidence: confidenceOf(record),
    doubtful: (confidenceOf(record) ?? 1) < threshold,
    runnersUp: withText(record.runners_up).map((name) => ({ text: name.text, confidence: confidenceOf(name) })),
    evidence: readEvidence(record.evidence, documentsOf),
    given: record.given === true,
    proposed: record.proposed === true,
    position,
    aliases: phrasesOf(record.aliases),
    names: namesOf(record),
    includes: phrasesOf(record.includes),
    related: listOf(record.related),
    broader: listOf(record.broader),
    documents: new Set(documentsOf(record.documents)),
    memberships: readMemberships(record, listOf(record.documents), documentById),
    keyphrases: phrasesOf(record.keyphrases),
    central: documentsOf(record.central),
    inner: listOf(record.map?.topics).filter((topic) => typeof topic?.id === "string"),
    sentences: withText(record.sentences).map(({ text, document }) => ({ text, source: documentById.get(document) })),
  };
}

/** Fix each topic's rank and colour by the whole map, so that the slider changes neither. */
function settle(topics) {
  let trees = 0;
  for (const [rank, { topic, parent }] of arrange(topics, (a, b) => b.documents.size - a.documents.size).entries()) {
    topic.rank = rank;
    topic.hue = parent ? parent.topic.hue : HUES[trees++ % HUES.length];
  }
}

/** An inner map is given the `fields` of the one around it, so that a filter means the same in both. */
export function readMap(data, fields) {
  const language = languageCode(data.built_with?.language);
  const documents = data.documents.map((saved) => readDocument(saved, language));
  const documentById = new Map(documents.map((doc) => [doc.id, doc]));
  const threshold = doubtfulUnder();
  const topics = data.topics.map((record, at) => readTopic(record, at, documentById, threshold, language));
  const topicById = new Map(topics.map((topic) => [topic.id, topic]));
  closeHierarchy(topics, topicById);
  settle(topics);
  for (const topic of topics) for (const doc of topic.documents) doc.topics.push(topic);
  const title = asText(overlaid(data).title) || "Topic map";
  const split = { fields: fields ?? findFields(documents, data[DATES]), groups: new Map() };
  return { title, language, documents, documentById, topics, topicById, ...split };
}

/** Return the topics of the map inside a topic, without the cost of opening it. */
export function innerTopicsOf(map, topic) {
  const [held, threshold] = [new Map([...topic.documents].map((doc) => [doc.id, doc])), doubtfulUnder()];
  return topic.inner.map((record, at) => readTopic(record, at, held, threshold, map.language));
}
