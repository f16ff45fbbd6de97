// Starting an ontology, and the earlier ones.
import { api } from "../api.js";
import { counted, el, isolate, setChildren } from "../page.js";
import { knowledgeChoices } from "../starts/building.js";
import { field, form, input, moreOptions, select, submitButton } from "../ui/forms.js";
import { ago, column, frame, heading, sections } from "../ui/frame.js";
import { jobList, openResult } from "../ui/jobs.js";

const PROMISE =
  "Name a category of Wikipedia. Conspectus sorts what lies below it into classes and individuals, " +
  "and learns where the field ends from a few dozen of your answers.";
const STRATEGIES = [
  ["margin", "The most doubtful category"],
  ["frontier", "The likeliest of those left out"],
  ["latest", "The last one that was kept"],
  ["first-mistake", "Any, and learn at the first mistake"],
  ["random", "Any, at random"],
];

function newOntology(about, watch, last = {}) {
  const offered = knowledgeChoices(about).filter(([name]) => name !== "builtin");
  const [chosen] = offered.find(([name]) => name === last.knowledge) ?? offered.at(-1);
  const placeholder = "Computing, Music, Mathematics";
  const root = input({ name: "root", required: "", maxlength: 200, placeholder, value: last.root });
  return form({
    fields: [
      el(
        "div",
        { class: "fields" },
        el("div", { class: "whole large" }, field("Field", root)),
        field("Categories from", select("knowledge", offered, chosen)),
      ),
      moreOptions(field("Ask about", select("strategy", STRATEGIES, last.strategy))),
    ],
    actions: submitButton("Start"),
    submit: async (values) => watch(await api.post("/ontologies", values)),
  });
}

function ontologyRow({ id, root, knowledge, answers, changed, missing }) {
  const source = missing ? `${knowledge} (missing)` : knowledge;
  const facts = [source, counted(Object.keys(answers).length, "answer"), ago(changed)].join(" · ");
  const title = el("h3", {}, el("a", { href: `/ontologies/${id}` }, isolate(root)));
  return el("li", {}, el("div", {}, title, el("small", {}, facts)));
}

export async function show(about) {
  const [listed, unfinished] = await Promise.all([api.get("/ontologies"), api.get("/jobs")]);
  const sheet = el("section", { class: "sheet", "aria-label": "New ontology" });
  const onChange = (failed) => {
    setChildren(
      sheet,
      newOntology(about, (job) => jobs.add(job, failed), failed?.request),
    );
    sheet.querySelector("input").focus();
  };
  const starting = unfinished.filter((job) => job.kind === "ontology" && !job.ontology);
  const jobs = jobList(starting, { onDone: openResult, onChange });
  const earlier = listed.length
    ? el("ul", { class: "listing" }, listed.map(ontologyRow))
    : el("p", { class: "blank" }, "Your ontologies will be listed here, with every answer that you give.");
  frame(
    "Ontologies",
    sections("Ontologies"),
    column(
      heading("A first ontology of a field", PROMISE),
      sheet,
      jobs.node,
      el("section", {}, el("h2", {}, "Your ontologies"), earlier),
    ),
  );
  onChange();
}
