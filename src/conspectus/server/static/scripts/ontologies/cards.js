// An ontology's open question, its files and its earlier answers.
import { download } from "../api.js";
import { counted, el, formatted, inRow, isolate, isolated, link, percent } from "../page.js";
import { control } from "../ui/frame.js";
import { pictured } from "../ui/icons.js";

export const REPLIES = { Yes: true, No: false, Skip: null };
const FILES = { html: "Web page", owl: "OWL", skos: "SKOS", csv: "CSV", pack: "Pack" };
const SETTLED =
  "The model has foreseen your latest answers, so more are unlikely to help. Build the ontology, or go on.";
const EARLIER = "These files are from before your latest answers.";

/** Return a category's row of a list, with a button for each of some replies. That of `given` is pressed. */
export function categoryRow(category, answer, { labels = Object.keys(REPLIES), given, facts }) {
  const choice = (label) =>
    control(label, () => REPLIES[label] === given || answer(category, REPLIES[label]), {
      class: "control small",
      "aria-pressed": given === undefined ? null : REPLIES[label] === given,
    });
  const choices = el("span", { class: "tools", role: "group", "aria-label": category }, labels.map(choice));
  return el("li", {}, el("div", {}, isolate(category), facts && el("small", {}, facts)), choices);
}

export function questionCard({ root, asking: { question, settled } }, answer) {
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

function filesOf({ id, files }, { classes, individuals, links, left_out: left, branches, notes }) {
  const sizes = [`${formatted(classes)} ${classes === 1 ? "class" : "classes"}`, counted(individuals, "individual")];
  const save = (format) =>
    control([pictured("download"), FILES[format]], () => download(`/ontologies/${id}/download/${format}`));
  const chips = branches.map((name) => el("span", { class: "keyphrase" }, isolate(name)));
  const command = el("code", {}, `conspectus map FILE --knowledge ${files.pack}`);
  return [
    el("p", { role: "status" }, [...sizes, counted(links, "link"), `${formatted(left)} left out`].join(" · ")),
    notes.map(({ text }) => el("p", {}, text)),
    el("div", { class: "chips" }, chips),
    el("div", { class: "tools" }, Object.keys(files).map(save)),
    files.pack && el("small", {}, "The pack names a map’s topics: ", command),
  ];
}

/** Return the files that there are, and a way to make those that are due. Without `build`, there is no such way now. */
export function resultCard(own, build) {
  const facts = own.built ?? own.built_earlier;
  const isDue = !own.built || Object.keys(FILES).some((format) => !own.files[format]);
  const label = facts ? "Build it again" : "Build the ontology";
  const start = control(label, build, { class: "control primary", disabled: build ? null : "" });
  return [
    el("h2", {}, "The ontology"),
    own.built_earlier && el("p", { class: "earlier" }, EARLIER),
    facts ? filesOf(own, facts) : el("p", {}, "You can build it at any time. Your answers always overrule the model."),
    own.built && isDue && el("p", {}, "Build it again to get a pack as well."),
    isDue && el("div", { class: "tools" }, start),
  ];
}

export function answersCard({ answers }, answer) {
  const rows = Object.entries(answers).map(([category, given]) => categoryRow(category, answer, { given }));
  const list = el("ul", { class: "listing categories answers" }, rows.reverse());
  return rows.length > 0 && [el("h2", {}, counted(rows.length, "answer")), list];
}
