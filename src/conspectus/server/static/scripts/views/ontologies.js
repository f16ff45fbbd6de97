// Starting an ontology, and the earlier ones.
import { api } from "../api.js";
import { counted, el, isolate, setChildren } from "../page.js";
import { knowledgeChoices } from "../starts/building.js";
import { field, form, input, moreOptions, select, submitButton } from "../ui/forms.js";
import { ago, column, frame, heading, sections } from "../ui/frame.js";
import { jobCard, openResult } from "../ui/jobs.js";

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

function newOntology(about, watch) {
  const offered = knowledgeChoices(about).filter(([name]) => name !== "builtin");
  const root = input({ name: "root", required: "", maxlength: 200, placeholder: "Computing, Music, Mathematics" });
  return form({
    fields: [
      el(
        "div",
        { class: "fields" },
        el("div", { class: "whole large" }, field("Field", root)),
        field("Categories from", select("knowledge", offered, offered.at(-1)[0])),
      ),
      moreOptions(field("Ask about", select("strategy", STRATEGIES))),
    ],
    actions: submitButton("Start"),
    submit: async (values) => watch(await api.post("/ontologies", values)),
  });
}

function ontologyRow({ id, root, knowledge, answers, changed }) {
  const facts = [knowledge, counted(Object.keys(answers).length, "answer"), ago(changed)].join(" · ");
  const title = el("h3", {}, el("a", { href: `/ontologies/${id}` }, isolate(root)));
  return el("li", {}, el("div", {}, title, el("small", {}, facts)));
}

export async function show(about) {
  const [listed, unfinished] = await Promise.all([api.get("/ontologies"), api.get("/jobs")]);
  const card = (job) => jobCard(job, { onDone: openResult });
  const jobs = el("div", { class: "jobs" });
  setChildren(jobs, unfinished.filter((job) => job.kind === "ontology" && !job.ontology).map(card));
  const start = newOntology(about, (job) => jobs.prepend(card(job)));
  const earlier = listed.length
    ? el("ul", { class: "listing" }, listed.map(ontologyRow))
    : el("p", { class: "blank" }, "Your ontologies will be listed here, with every answer that you give.");
  frame(
    "Ontologies",
    sections("Ontologies"),
    column(
      heading("A first ontology of a field", PROMISE),
      el("section", { class: "sheet", "aria-label": "New ontology" }, start),
      jobs,
      el("section", {}, el("h2", {}, "Your ontologies"), earlier),
    ),
  );
  start.elements.root.focus();
}
