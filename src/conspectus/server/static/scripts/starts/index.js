// The ways to get documents, as tabs. Each has a `label`, and `create(about, last, earlier)`, which returns its `fields`,
// its further `options`, and `send(values)` for the job. It starts from `last`, a request of this way, and from the files
// of the job `earlier`.
import { button, el, setChildren } from "../page.js";
import { form, moreOptions, submitButton } from "../ui/forms.js";
import { buildingFields } from "./building.js";
import { crawl } from "./crawl.js";
import { files } from "./files.js";
import { search } from "./search.js";

const STARTS = { search, files, crawl };

/**
 * Return the tabs for a new map or, given a map's `facts`, for adding to it. They may start from an `earlier` job.
 * `onStarted(job, replaced)` hears of the new job, and of the earlier one if it takes the place of that.
 */
export function startTabs(about, onStarted, { facts, earlier }) {
  const last = earlier?.request ?? facts?.origin.start;
  const formOf = (name) => {
    const [request, replaced] = last?.start === name ? [last, earlier] : [{}];
    const { fields, options, send } = STARTS[name].create(about, request, replaced);
    const { knowledge, further } = facts ? {} : buildingFields(about, last);
    const more = moreOptions(options, further);
    more.open = Boolean(replaced?.error?.includes("More options"));
    return form({
      fields: [el("div", { class: "fields" }, fields, knowledge), more],
      actions: submitButton(facts ? "Add documents" : "Make the map"),
      submit: async (values) => onStarted(await send({ ...values, map: facts?.id }), replaced),
    });
  };
  const [forms, panel] = [{}, el("div", { class: "panel" })];
  const open = (name) => {
    forms[name] ??= formOf(name);
    setChildren(panel, forms[name]);
    for (const [own, tab] of tabs) tab.setAttribute("aria-selected", own === name);
  };
  const tabs = Object.entries(STARTS).map(([name, { label }]) => [
    name,
    button({ role: "tab", onclick: () => open(name) }, label),
  ]);
  const tablist = el(
    "div",
    { role: "tablist", "aria-label": "Where the documents come from" },
    tabs.map(([, tab]) => tab),
  );
  open(last?.start ?? "search");
  // Files that are dropped anywhere on the page go to their tab.
  const node = el("div", { class: "starts" }, tablist, panel);
  const carriesFiles = (event) => node.isConnected && event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => carriesFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    if (!panel.querySelector(".dropzone")) open("files");
    panel.querySelector(".dropzone").take(event.dataTransfer);
  });
  return node;
}
