// What can be done with a map as a whole, from the list or from its own view.
import { afresh, api, discard, download } from "../api.js";
import { el, isolated, setChildren } from "../page.js";
import { buildingFields } from "../starts/building.js";
import { ask, confirmFirst } from "../ui/dialogs.js";
import { checkbox, field, input, radio } from "../ui/forms.js";

const FORMATS = {
  html: ["Web page", "One file to explore offline"],
  site: ["Web directory", "A page for each topic, zipped"],
  pdf: ["PDF", "A figure for a paper"],
  svg: ["SVG", "A figure to edit"],
  png: ["PNG", "A figure for slides"],
  csv: ["CSV", "Every row with its topics"],
  xlsx: ["Excel", "Documents, topics, trends and comparisons"],
  md: ["Markdown", "An outline with references"],
  ris: ["RIS", "Tagged for Zotero or EndNote"],
  bib: ["BibTeX", "With topics as keywords"],
  bookmarks: ["Bookmarks", "In folders, for a browser"],
  json: ["JSON", "The whole map, to load again"],
  jsonl: ["JSON Lines", "Every document with its topics"],
  ttl: ["SKOS", "A concept scheme in Turtle"],
  dot: ["DOT", "A graph for Graphviz"],
};
const WORKING = ["csv", "xlsx", "ris", "bib", "json", "jsonl"];

export function askTitle(facts, rename) {
  const fields = field("Title", input({ name: "title", required: "", maxlength: 200, value: facts.title }));
  ask("Rename the map", { fields, action: "Rename", submit: rename });
}

/** Return the part of the download form that says which columns go out, and offers the others. */
function columnChoice(facts) {
  const node = el("div", { class: "columns", "aria-live": "polite" });
  const line = (text) => el("div", { class: "about-columns", dir: "auto" }, text);
  let [asked, others] = [0, []];
  const chosen = (values) => others.filter((_, i) => values[`column${i}`]);
  const draw = async ({ format, bare }) => {
    const [turn, before] = [++asked, [...node.querySelectorAll("label:has(:checked)")].map((one) => one.textContent)];
    const isLimited = bare || format === "html";
    const columns = isLimited && (await api.get(`/maps/${facts.id}/columns?text=${!bare}`));
    if (turn !== asked) return;
    others = columns ? columns.left_out : [];
    setChildren(
      node,
      columns && line(`It holds the columns ${columns.held.map(isolated).join(", ")}.`),
      WORKING.includes(format) && !bare && line("It holds every column, private ones too."),
      others.length > 0 && line("These stay out, unless you tick them:"),
      others.map((name, i) => checkbox(`column${i}`, name, before.includes(name))),
    );
  };
  return {
    node,
    chosen,
    draw: (values) => draw(values).catch((error) => setChildren(node, line(error.message))),
  };
}

export function askFormat(about, facts) {
  const offered = new Set([
    ...Object.keys(FORMATS).filter((format) => about.formats.includes(format)),
    ...about.formats,
  ]);
  const choices = [...offered].map((format, i) => {
    const [name, use] = FORMATS[format] ?? [format];
    return el(
      "label",
      {},
      radio("format", format, { checked: i ? null : "" }),
      el("b", {}, name),
      el("small", {}, use),
    );
  });
  const columns = columnChoice(facts);
  const fields = [
    el("div", { class: "tiles", role: "radiogroup", "aria-label": "Format" }, choices),
    checkbox("bare", "Leave out the documents’ texts, for publishing"),
    columns.node,
  ];
  const submit = (values) => {
    const query = new URLSearchParams([
      ["text", !values.bare],
      ...columns.chosen(values).map((one) => ["column", one]),
    ]);
    return download(`/maps/${facts.id}/download/${values.format}?${query}`);
  };
  const form = ask("Download the map", { fields, action: "Download", submit }).querySelector("form");
  const redraw = () => columns.draw({ format: form.elements.format.value, bare: form.elements.bare.checked });
  form.addEventListener("change", ({ target }) => columns.node.contains(target) || redraw());
  redraw();
}

/** `factsNow()` gives the map's facts as this tab last saw them, which `reload()` brings up to date. */
export function askDelete(factsNow, reload, onDeleted) {
  const loss = `“${isolated(factsNow().title)}” goes with its documents, corrections and reviews. This cannot be undone.`;
  const remove = () => afresh(discard(`/maps/${factsNow().id}?version=${factsNow().version}`), reload).then(onDeleted);
  confirmFirst("Delete the map?", loss, "Delete", remove);
}

export function askRebuild(about, facts, onStarted, preset = {}) {
  const { knowledge, further } = buildingFields(about, { ...facts.origin.building, ...preset });
  const promise = el(
    "p",
    {},
    "The topics are chosen anew. Those that you corrected stay as they are, and you can undo it.",
  );
  const submit = async (values) => onStarted(await api.post(`/maps/${facts.id}/rebuild`, values));
  ask("Rebuild the map", {
    fields: [promise, el("div", { class: "fields" }, knowledge, further)],
    action: "Rebuild",
    submit,
  });
}
