// A map's blind reviews, and starting another.
import { api, multipart } from "../api.js";
import { openMap } from "../maps/store.js";
import { el, formatted, isolate, setChildren } from "../page.js";
import { field, form, radio, select, submitButton } from "../ui/forms.js";
import { ago, column, frame, heading, mapViews } from "../ui/frame.js";
import { jobList, jobsOf, openResult } from "../ui/jobs.js";

const PURPOSE = "Rate what Conspectus wrote for this map, mixed with a rival’s work. You are not told which is whose.";
const KINDS = {
  labels: { name: "Labels", about: "The topics’ names", baseline: "The topic’s top tf-idf phrase" },
  keyphrases: { name: "Keyphrases", about: "Each document’s set", baseline: "The top tf-idf phrases" },
  summaries: { name: "Summaries", about: "Sentence by sentence", baseline: "The text’s first sentences" },
  pages: { name: "Found pages", about: "What the crawl kept", baseline: "Your own good pages", fixed: true },
};
const OWN_FIELDS = ["id", "title", "text", "authors", "year", "doi", "url", "keyphrases", "summary", "is_new"];
const MODEL = "/model";

function referenceFields(documents) {
  const textOf = (item) => (typeof item === "string" ? item : (item?.label ?? ""));
  const isText = (value) => [value].flat().some((item) => /\p{L}{3}/u.test(textOf(item)));
  const names = new Set(documents.flatMap((doc) => Object.keys(doc).filter((name) => isText(doc[name]))));
  return [...names].filter((name) => !OWN_FIELDS.includes(name));
}

/** The form starts from the choices of a `job` that failed, if there is one. */
function newReview(store, watch, job) {
  const { kind: chosen = "labels", field: named = "" } = job?.request ?? {};
  const [model] = job?.files ?? [];
  const crawled = store.documents.some((doc) => doc.url && "score" in doc);
  const kinds = Object.entries(KINDS).filter(([kind]) => kind !== "pages" || crawled);
  const references = referenceFields(store.documents).map((name) => [
    name,
    `The documents’ own “${name.replace(/^input_/, "")}”`,
  ]);
  const rival = select(
    "field",
    [["", ""], ...references, [MODEL, "A second model, from a file"]],
    model ? MODEL : named,
  );
  const file = el("input", { type: "file" });
  const upload = field(
    "A file from “conspectus train”",
    file,
    model && ["Unless you choose another: ", isolate(model.name)],
  );
  const update = () => {
    const { baseline, fixed } = KINDS[node.elements.kind.value];
    [rival.options[0].textContent, rival.disabled] = [baseline, Boolean(fixed)];
    if (fixed) rival.value = "";
    [upload.hidden, file.required] = [rival.value !== MODEL, rival.value === MODEL && !model];
  };
  const tiles = kinds.map(([kind, { name, about }]) =>
    el(
      "label",
      {},
      radio("kind", kind, { checked: kind === chosen ? "" : null }),
      el("b", {}, name),
      el("small", {}, about),
    ),
  );
  const node = form({
    fields: [
      el("div", { class: "tiles", role: "radiogroup", "aria-label": "What to rate" }, tiles),
      el("div", { class: "fields" }, field("Mixed with", rival), upload),
    ],
    actions: submitButton("Start the review"),
    submit: async ({ kind, field: name }) => {
      const rivalled =
        name !== MODEL ? { field: name } : file.files[0] ? { model: file.files[0] } : { earlier: job.id, keep: 0 };
      await watch(await api.post(`/maps/${store.id}/reviews`, multipart({ kind, ...rivalled })), job);
    },
  });
  node.addEventListener("change", update);
  update();
  return node;
}

function reviewRow({ id, kind, sources, items, rated, started }) {
  const title = el(
    "a",
    { href: `/reviews/${id}${rated < items ? "" : "/results"}` },
    `${KINDS[kind].name}: ${sources.slice(0, 2).join(" · ")}`,
  );
  const facts = el("small", {}, `${formatted(rated)} of ${formatted(items)} rated · started ${ago(started)}`);
  const results = el("a", { class: "control", href: `/reviews/${id}/results` }, "Results");
  return el("li", {}, el("div", {}, el("h3", {}, title), facts), results);
}

export async function show(about, id) {
  const [store, reviews, unfinished] = await Promise.all([
    openMap(about, id),
    api.get(`/maps/${id}/reviews`),
    jobsOf(id, "review"),
  ]);
  const sheet = el("section", { class: "sheet", "aria-label": "New review" });
  const onChange = (job) => {
    setChildren(sheet, newReview(store, watch, job));
    sheet.querySelector(":checked")?.focus();
  };
  const jobs = jobList(unfinished, { onDone: openResult, onChange });
  const watch = (job, replaced) => {
    if (replaced) onChange(job); // The files of the one that is replaced go with it.
    return jobs.add(job, replaced);
  };
  setChildren(sheet, newReview(store, watch));
  const earlier = reviews.length
    ? el("ul", { class: "listing" }, reviews.map(reviewRow))
    : el("p", { class: "blank" }, "This map has no reviews yet.");
  frame(
    "Review",
    mapViews(id, "Review"),
    column(
      heading(`Review “${store.facts.title}” blind`, PURPOSE),
      sheet,
      jobs.node,
      el("section", {}, el("h2", {}, "Reviews"), earlier),
    ),
  );
}
