// Saving the listed documents with their topics, for a reference manager or a spreadsheet.
import { el } from "../dom.js";
import { narrowest } from "../model/hierarchy.js";
import { asText } from "../wording.js";

// What a spreadsheet would run, and the numbers among that; as in csv_table.py, whose reader undoes the guard.
const FORMULA = /^'*(\s*[=+\-@]|[\t\r])/;
const PLAIN_NUMBER = /^([+-]?(\d+([.,]\d+)*|[.,]\d+)(e[+-]?\d+)?%?|-+)$/i;
const RIS_TAGS = {
  ID: "id",
  TI: "title",
  AU: "authors",
  PY: "year",
  JO: "journal",
  VL: "volume",
  IS: "issue",
  PB: "publisher",
  AB: "text",
  DO: "doi",
  UR: "url",
  KW: "keywords",
};

/** Return the names of a document's topics, the main one first, as `MapData.topics_by_document` does. */
function topicNames({ topics, record }) {
  const stated = topics.find((topic) => topic.id === record.get("main_topic"));
  const main = stated ?? narrowest(topics).toSorted((a, b) => a.documents.size - b.documents.size)[0];
  return main ? [...new Set([main, ...topics])].map((topic) => topic.name) : [];
}

function risRecord(doc) {
  const own = Object.entries(RIS_TAGS).flatMap(([tag, key]) => [doc.record.get(key)].flat().map((one) => [tag, one]));
  const [first, last] = asText(doc.record.get("pages")).split(/\s*[-–]+\s*/);
  const type = doc.record.get("journal") ? "JOUR" : "GEN";
  const lines = [["TY", type], ...own, ...topicNames(doc).map((name) => ["KW", name]), ["SP", first], ["EP", last]]
    .map(([tag, value]) => [tag, asText(value).replace(/[\s\p{Cc}]+/gu, " ")])
    .filter(([, text]) => text.trim())
    .map(([tag, text]) => `${tag}  - ${text.trim()}\r\n`);
  return `${lines.join("")}ER  - \r\n\r\n`;
}

function csvLine(values) {
  const guarded = values
    .map(asText)
    .map((text) => (FORMULA.test(text) && !PLAIN_NUMBER.test(text) ? `'${text}` : text));
  return `${guarded.map((text) => `"${text.replaceAll('"', '""')}"`).join(",")}\r\n`;
}

function csvTable(documents) {
  const columns = [...new Set(documents.flatMap((doc) => [...doc.record.keys()]))];
  const taken = new Set(columns.map((name) => name.toLowerCase()));
  let added = "topic";
  while (taken.has(added) || taken.has(`${added}s`)) added = `map_${added}`;
  const rows = documents.map((doc) => {
    const cell = (name) => (name === "keyphrases" && doc.keyphrases.length ? doc.keyphrases : doc.record.get(name));
    const names = topicNames(doc);
    return [...columns.map(cell), names[0], names];
  });
  // Without the byte order mark, Excel garbles accents.
  return `\ufeff${[[...columns, added, `${added}s`], ...rows].map(csvLine).join("")}`;
}

export const DOWNLOADS = [
  { label: "RIS", type: "application/x-research-info-systems", write: (all) => all.map(risRecord).join("") },
  { label: "CSV", type: "text/csv", write: csvTable },
];

export function download(map, documents, { label, type, write }) {
  const href = URL.createObjectURL(new Blob([write(documents)], { type }));
  const name = map.title.match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "documents";
  el("a", { href, download: `${[...name].slice(0, 60).join("")}.${label.toLowerCase()}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
