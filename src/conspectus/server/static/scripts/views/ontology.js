// Teaching one ontology by yes-or-no questions (Mirylenka 5.4), and getting its files.
import { api, download } from "../api.js";
import { button, counted, el, formatted, inRow, isolate, isolated, link, percent, setChildren } from "../page.js";
import { confirmFirst, menu } from "../ui/dialogs.js";
import { acting, column, frame, heading, sections } from "../ui/frame.js";
import { pictured } from "../ui/icons.js";
import { isActive, jobCard } from "../ui/jobs.js";

const REPLIES = { Yes: true, No: false, Skip: null };
const FILES = { html: "Web page", owl: "OWL", skos: "SKOS", csv: "CSV" };
const SETTLED =
  "The model has foreseen your latest answers, so more are unlikely to help. Build the ontology, or go on.";

function control(label, action, attributes = {}) {
  return button({ class: "control", ...attributes, onclick: acting(action) }, label);
}

function questionCard({ root, asking: { question, settled } }, answer) {
  if (!question) return el("p", { class: "blank" }, "There is nothing more to ask about this field.");
  const { category, path, chance, examples, uri } = question;
  const row = (name, text) => text.length > 0 && [el("dt", {}, name), el("dd", {}, text)];
  const replies = Object.entries(REPLIES).map(([label, reply]) =>
    control(label, () => answer(category, reply), { "aria-keyshortcuts": label[0], title: `Or press ${label[0]}` }),
  );
  return el(
    "section",
    { class: "sheet question", "aria-label": "Question" },
    settled && el("p", { class: "settled" }, SETTLED),
    el("h2", {}, "Does “", link(uri, isolate(category)), `” belong to ${isolated(root)}?`),
    el(
      "dl",
      {},
      row("Under", inRow(path.slice(0, -1), " › ")),
      row("Holds", inRow(examples, " · ")),
      row("The model", `gives it a chance of ${percent(chance, 1)}`),
    ),
    el("div", { class: "tools" }, replies),
  );
}

function resultCard({ id, built }, build) {
  if (!built) {
    const words = el("p", {}, "You can build it at any time. Your answers always overrule the model.");
    return [words, el("div", { class: "tools" }, control("Build the ontology", build, { class: "control primary" }))];
  }
  const { classes, individuals, links, left_out: left, branches, notes } = built;
  const sizes = [`${formatted(classes)} ${classes === 1 ? "class" : "classes"}`, counted(individuals, "individual")];
  const save = ([format, name]) =>
    control([pictured("download"), name], () => download(`/ontologies/${id}/download/${format}`));
  return [
    el("p", { role: "status" }, [...sizes, counted(links, "link"), `${formatted(left)} left out`].join(" · ")),
    notes.map(({ text }) => el("p", {}, text)),
    el(
      "div",
      { class: "chips" },
      branches.map((name) => el("span", { class: "keyphrase" }, isolate(name))),
    ),
    el("div", { class: "tools" }, Object.entries(FILES).map(save)),
  ];
}

function answerRows({ answers }, answer) {
  const row = ([category, given]) => {
    const choice = ([label, reply]) =>
      control(label, () => reply === given || answer(category, reply), {
        class: "control small",
        "aria-pressed": reply === given,
      });
    const choices = el(
      "span",
      { class: "tools", role: "group", "aria-label": category },
      Object.entries(REPLIES).map(choice),
    );
    return el("li", {}, el("div", {}, isolate(category)), choices);
  };
  return Object.entries(answers).reverse().map(row);
}

function actionsFor({ id, root }) {
  const remove = () => api.delete(`/ontologies/${id}`).then(() => location.assign("/ontologies"));
  const loss = `“${isolated(root)}” goes with all its answers. This cannot be undone.`;
  return el(
    "div",
    { class: "actions" },
    menu({ class: "quiet", "aria-label": "More actions" }, pictured("dots"), [
      ["Download the answers", () => download(`/ontologies/${id}/download/answers`)],
      ["Delete the ontology", () => confirmFirst("Delete the ontology?", loss, "Delete", remove)],
    ]),
  );
}

export async function show(_about, id) {
  const path = `/ontologies/${id}`;
  let own = await api.get(path);
  const [asking, result, given] = [
    el("div", { class: "asking" }),
    el("section", { class: "sheet built" }),
    el("section"),
  ];
  const refresh = async () => {
    const jobs = await api.get("/jobs");
    own = await api.get(path);
    draw(jobs.find((job) => job.ontology === id));
  };
  const send = (route, body) => api.post(path + route, body).finally(refresh);
  const answer = (category, reply) => send("/answers", { version: own.version, category, answer: reply });
  const draw = (job) => {
    const resume = () =>
      el(
        "div",
        { class: "blank" },
        control("Ask the next question", () => send("/question")),
      );
    const waiting = job && jobCard(job, { onDone: refresh, onGone: refresh });
    const rows = answerRows(own, answer);
    setChildren(asking, waiting || (own.asking ? questionCard(own, answer) : resume()));
    setChildren(
      result,
      el("h2", {}, "The ontology"),
      resultCard(own, () => send("/build")),
    );
    setChildren(
      given,
      rows.length > 0 && [el("h2", {}, counted(rows.length, "answer")), el("ul", { class: "listing answers" }, rows)],
    );
    result.inert = given.inert = Boolean(job && isActive(job));
  };
  addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey, repeat }) => {
    if (ctrlKey || metaKey || altKey || repeat || document.querySelector("dialog")) return;
    [...asking.querySelectorAll("button")].find((one) => one.ariaKeyShortcuts === key.toUpperCase())?.click();
  });
  await refresh();
  const intro = heading(own.root, `The categories are from ${own.knowledge}. Each answer is saved as you give it.`);
  frame(own.root, [sections("Ontologies"), actionsFor(own)], column(intro, asking, result, given));
}
