// Saving the listed documents with their topics, for a reference manager or a spreadsheet.
import { el } from "../dom.js";
import { phrasesOf } from "../model/map.js";
import { mainFirst } from "../model/memberships.js";
import { asText } from "../wording.js";

// Where a spreadsheet would run what follows, and the numbers among that; as in formulas.py, which undoes the guard.
const FORMULA =
  /^(?='*(?:[\s\p{Cc}\u200b]*[=+\-@]|[\t\r]))|(?<=[;\t])(?='*["\0\ufeff]*(?:[+\-@]| *=))|(?<=[\r\n])(?='*["\0\ufeff]*(?: *=|[+\-@] *[\w.]*[(|!+*]))/gu;
const PLAIN_NUMBER = /^([+-]?(\d+([.,]\d+)*|[.,]\d+)(e[+-]?\d+)?%?|-+)(;|$)/i;
const RIS_TAGS =
  "ID:id TI:title AU:authors PY:year JO:journal VL:volume IS:issue SP:pages PB:publisher DO:doi UR:url KW:keywords";
const [LONGEST_CELL, CUT] = [32_767, " [cut to fit a cell]"];
const ADDED_COLUMNS = [
  ["topic", "topics"],
  ["topic_score", "topic_reason", "topic_scores", "topic_reasons"],
  ["topic_kind", "topic_kinds", "topic_doubtful", "topics_doubtful"],
];

function unbroken(text) {
  return text.replace(/[\s\p{Cc}]+/gu, " ").trim();
}

/** Begin a record for a host that gives only a saved map. */
function plainRecord({ record }) {
  const own = RIS_TAGS.split(" ").flatMap((pair) =>
    [record.get(pair.slice(3))].flat().map((one) => [pair.slice(0, 2), one]),
  );
  return [["TY", record.get("journal") ? "JOUR" : "GEN"], ...own]
    .map(([tag, value]) => [tag, unbroken(asText(value))])
    .map(([tag, text]) => text && `${tag}  - ${text}\r\n`)
    .join("");
}

/** Complete a record that ris.py has begun. */
function risRecord(doc, begun) {
  const typed = asText(doc.record.get("text")).trim();
  const paragraphs = typed.split(/\n\s*\n/).map(unbroken);
  const own = begun.split("\r\n").filter((line) => line.startsWith("KW  - "));
  const topics = mainFirst(doc).map(({ typedName }) => `KW  - ${unbroken(typedName)}`);
  const added = [...new Set(topics)].filter((line) => !own.includes(line));
  if (!own.length && added.length === 1 && added[0].includes(",")) added.push(added[0]); // Or Zotero would split it.
  const text = typed && `AB  - ${paragraphs.filter(Boolean).join("\r\n\r\n      ")}`;
  return `${begun}${[text, ...added, "ER  - \r\n\r\n"].filter(Boolean).join("\r\n")}`;
}

async function risRecords(documents, app) {
  const begun = new Map(Object.entries(await app.references()));
  return documents.map((doc) => risRecord(doc, begun.get(doc.id) ?? plainRecord(doc))).join("");
}

function csvCell(value) {
  const text = asText(value).replace(FORMULA, (_, at, whole) =>
    PLAIN_NUMBER.test(whole.slice(at, at + 99)) ? "" : "'",
  );
  const fitting = text.length > LONGEST_CELL ? text.slice(0, LONGEST_CELL - CUT.length) + CUT : text;
  return `"${fitting.replaceAll('"', '""')}"`;
}

function csvLine(values) {
  return `${values.map(csvCell).join(",")}\r\n`;
}

/** Return the names of the added columns, as `topic_columns` in topics.py does. */
function topicColumns(columns) {
  const taken = new Set(columns.map((name) => name.toLowerCase()));
  let prefix = "";
  return ADDED_COLUMNS.flatMap((group) => {
    while (group.some((name) => taken.has(prefix + name))) prefix += "map_";
    return group.map((name) => prefix + name);
  });
}

function topicCells(doc) {
  const topics = mainFirst(doc);
  const names = topics.map((topic) => topic.typedName);
  const memberships = topics.map((topic) => topic.memberships.get(doc));
  const known = memberships.some(Boolean) ? memberships : [];
  const [scores, reasons] = [known.map((one) => one?.score.toFixed(2)), known.map((one) => one?.reason)];
  const kinds = topics.some((topic) => topic.kind) ? topics.map((topic) => topic.kind) : [];
  const doubts = topics.map((topic) => (topic.doubtful ? "yes" : "no"));
  return [names[0], names, scores[0], reasons[0], scores, reasons, kinds[0], kinds, doubts[0], doubts];
}

function csvTable(documents) {
  const columns = [...new Set(documents.flatMap((doc) => [...doc.record.keys()]))];
  const rows = documents.map((doc) => {
    const phrases = phrasesOf(doc.record.get("keyphrases"));
    const cell = (name) => (name === "keyphrases" && phrases.length ? phrases : doc.record.get(name));
    return [...columns.map(cell), ...topicCells(doc)];
  });
  // Without the byte order mark, Excel garbles accents.
  return `\ufeff${[[...columns, ...topicColumns(columns)], ...rows].map(csvLine).join("")}`;
}

export const DOWNLOADS = [
  { label: "RIS", type: "application/x-research-info-systems", write: risRecords },
  { label: "CSV", type: "text/csv", write: csvTable },
];

export async function download(app, content, { label, type, write }) {
  const href = URL.createObjectURL(new Blob([await write(content, app)], { type }));
  const name = app.map.title.match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-") ?? "documents";
  el("a", { href, download: `${[...name].slice(0, 60).join("")}.${label.toLowerCase()}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
