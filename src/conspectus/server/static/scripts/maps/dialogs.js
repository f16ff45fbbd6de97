// What can be done with a map as a whole, from the list or from its own view.
import { api, download } from "../api.js";
import { el } from "../page.js";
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
  md: ["Markdown", "An outline with references"],
  ris: ["RIS", "Tagged for Zotero or EndNote"],
  bib: ["BibTeX", "With topics as keywords"],
  bookmarks: ["Bookmarks", "In folders, for a browser"],
  json: ["JSON", "The whole map, to load again"],
  ttl: ["SKOS", "A concept scheme in Turtle"],
  dot: ["DOT", "A graph for Graphviz"],
};

export function askTitle(facts, rename) {
  const fields = field("Title", input({ name: "title", required: "", maxlength: 200, value: facts.title }));
  ask("Rename the map", { fields, action: "Rename", submit: rename });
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
  const fields = [
    el("div", { class: "tiles", role: "radiogroup", "aria-label": "Format" }, choices),
    checkbox("bare", "Leave out the documents’ texts, for publishing"),
  ];
  const submit = ({ format, bare }) => download(`/maps/${facts.id}/download/${format}?text=${!bare}`);
  ask("Download the map", { fields, action: "Download", submit });
}

export function askDelete(facts, onDeleted) {
  const loss = `“${facts.title}” goes with its documents, corrections and reviews. This cannot be undone.`;
  const remove = () => api.delete(`/maps/${facts.id}?version=${facts.version}`).then(onDeleted);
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
