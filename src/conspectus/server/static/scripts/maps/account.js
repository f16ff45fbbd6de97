// What the jobs had to tell of a map: their notes above it, and on request the account of its documents.
import { download } from "../api.js";
import { button, counted, el, formatted, isolate, setChildren } from "../page.js";
import { dialog } from "../ui/dialogs.js";
import { acting, ago, closer } from "../ui/frame.js";

const COUNTS = { records: "Read", without_text: "Without text", merged: "Merged", skipped: "Skipped" };
const NO_ACCOUNT = "No account was kept of this map’s documents.";

const noteLine = ({ kind, text, is_past }) => el("p", { class: is_past ? null : kind, dir: "auto" }, text);

function inputRow(input) {
  const counts = Object.entries(COUNTS)
    .filter(([key]) => Number.isInteger(input[key]))
    .map(([key, label]) =>
      el("span", { class: key === "skipped" && input[key] ? "warning" : null }, `${label} ${formatted(input[key])}`),
    );
  const name = el("b", {}, isolate(String(input.name ?? `${input.files ?? ""} files`)));
  return el(
    "li",
    {},
    el("div", {}, name, input.format && el("small", {}, ` ${input.format}`)),
    el("div", { class: "counts" }, counts, input.is_incomplete && el("span", { class: "warning" }, "Incomplete")),
  );
}

function accountSection(facts, { id, title, time, notes, inputs = [], skips = [] }) {
  const save = acting(() => download(`/maps/${facts.id}/accounts/${id}`));
  const unnamed = inputs.reduce((sum, input) => sum + input.skipped, 0) - skips.length;
  return el(
    "section",
    {},
    el("h3", {}, isolate(title), el("small", {}, ` ${ago(time)}`)),
    notes.map(noteLine),
    inputs.length > 0 && el("ul", { "aria-label": "Read" }, inputs.map(inputRow)),
    skips.map(({ place, reason }) => el("p", {}, "Skipped ", isolate(place), `: ${reason}.`)),
    unnamed > 0 && el("p", {}, `The whole report has ${counted(unnamed, "more skip")}.`),
    inputs.length > 0 && button({ class: "plain", onclick: save }, "Download the whole report"),
  );
}

/** A map that was made elsewhere brings a shorter account of its own. */
function broughtSection({ accounts, map }) {
  const wasReadHere = accounts[0]?.inputs?.some(({ format }) => format !== "saved map");
  const sources = [map.sources].flat().filter((source) => Number.isInteger(source?.records) && !source.is_update);
  if (wasReadHere || sources.length === 0) return null;
  return el("section", {}, el("h3", {}, "What the map was first made from"), el("ul", {}, sources.map(inputRow)));
}

export function showAccount(facts) {
  const sections = [broughtSection(facts), ...facts.accounts.map((one) => accountSection(facts, one))].filter(Boolean);
  dialog(
    "Where the documents came from",
    el("div", { class: "account" }, sections.length ? sections : el("p", {}, NO_ACCOUNT)),
  );
}

/**
 * Return `{node, draw(facts, done), follow(facts)}` for the notes. This browser shows a warning until it is closed, and the last job's
 * other notes once. `done` says what a job did that had nothing to say.
 */
export function createNotes() {
  const node = el("div");
  let told = null;
  const isNew = (what, { id }) => !localStorage.getItem(`${what} ${id}`);
  const draw = (facts, done) => {
    const [open, last] = [facts.accounts.filter((one) => isNew("closed", one)), facts.accounts.at(-1)];
    const isTold = (one, { kind, is_past }) =>
      (kind === "warning" && !is_past) || (one === last && isNew("shown", last));
    const notes = open.flatMap((one) => one.notes.filter((note) => isTold(one, note)));
    const lines = [...new Map(notes.map((note) => [note.text, noteLine(note)])).values()];
    if (done && !(last?.notes.some(({ kind }) => kind === "info") && isNew("shown", last)))
      lines.push(noteLine({ text: done }));
    told = last;
    if (last) localStorage.setItem(`shown ${last.id}`, "yes");
    const close = closer("Close the notes", () => {
      for (const { id } of open) localStorage.setItem(`closed ${id}`, "yes");
      setChildren(node);
    });
    setChildren(node, lines.length > 0 && el("div", { class: "notes", role: "status" }, el("div", {}, lines), close));
  };
  // The notes of a job go when it is undone, and come back when it is redone.
  const follow = (facts) => facts.accounts.at(-1)?.id === told?.id || draw(facts);
  return { node, draw, follow };
}
