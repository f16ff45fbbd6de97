// A job as it runs: its progress with a way to cancel, or why it stopped with a way to go on.
import { api } from "../api.js";
import { button, el, formatted, setChildren } from "../page.js";
import { acting, closer } from "./frame.js";

const FIRST_POLL_MILLISECONDS = 50;
const POLL_MILLISECONDS = 350;
const ENDINGS = { failed: "Failed", cancelled: "Cancelled", interrupted: "Interrupted" };
const RESULTS = { review: "reviews", ontology: "ontologies", map: "maps" };
const NOTES = "notes";

export const isActive = (job) => job.state === "waiting" || job.state === "running";

function activityOf({ state, progress }) {
  if (!progress) return state === "waiting" ? "Waiting for its turn…" : "Starting…";
  const { activity, done, total } = progress;
  return total ? `${activity}: ${formatted(done)} of ${formatted(total)}` : `${activity}…`;
}

/** Return a job's card, which follows it. `onDone(job)` hears of its result, and `onGone()` that it was dismissed. */
export function jobCard(first, { onDone, onGone = () => {} }) {
  const path = `/jobs/${first.id}`;
  let pause = FIRST_POLL_MILLISECONDS;
  const [status, actions] = [el("p", { role: "status" }), el("div", { class: "actions" })];
  const bar = el("progress", { "aria-label": "Progress" });
  const node = el("div", { class: "job" }, el("div", {}, el("h3", { dir: "auto" }, first.title), status, bar), actions);
  const control = (label, action) => button({ class: "control", onclick: acting(action) }, label);
  const cancel = control("Cancel", () => api.post(`${path}/cancel`));
  const retry = control("Try again", async () => follow(await api.post(`${path}/retry`)));
  const dismiss = control("Dismiss", async () => {
    await api.delete(path);
    node.remove();
    onGone();
  });
  const change = first.kind === "build" && el("a", { class: "control", href: `/?change=${first.id}` }, "Change");
  const draw = (job) => {
    if (node.dataset.state !== job.state) setChildren(actions, isActive(job) ? cancel : [retry, change, dismiss]);
    [node.dataset.state, bar.hidden] = [job.state, !isActive(job)];
    setChildren(status, isActive(job) ? activityOf(job) : [el("b", {}, `${ENDINGS[job.state]}. `), job.error]);
    if (job.progress?.total) bar.value = job.progress.done / job.progress.total;
    else bar.removeAttribute("value");
  };
  const follow = (job) => {
    if (job.state === "done") return acting(onDone)(job);
    draw(job);
    if (isActive(job)) setTimeout(poll, pause);
    pause = Math.min(1.5 * pause, POLL_MILLISECONDS);
  };
  const unanswered = (error) => {
    status.textContent = error.message;
    if (error.status !== 404) setTimeout(poll, 5 * POLL_MILLISECONDS);
  };
  const poll = () => api.get(path).then(follow, unanswered);
  follow(first);
  return node;
}

/** Return what a finished job had to say, if anything. */
export function notesCard(notes = []) {
  const lines = notes.map(({ kind, text }) => el("p", { class: kind }, text));
  const node = el(
    "div",
    { class: "notes", role: "status" },
    el("div", {}, lines),
    closer("Close the notes", () => node.remove()),
  );
  return lines.length > 0 && node;
}

/** Go to what a job has made, and take its notes along. */
export function openResult({ result, notes }) {
  const [key, section] = Object.entries(RESULTS).find(([own]) => result[own]);
  sessionStorage.setItem(NOTES, JSON.stringify(key === "map" ? notes : []));
  location.replace(`/${section}/${result[key]}`);
}

export function notesBrought() {
  const notes = JSON.parse(sessionStorage.getItem(NOTES) ?? "[]");
  sessionStorage.removeItem(NOTES);
  return notesCard(notes);
}

/** Return a map's unfinished jobs of some kinds. */
export async function jobsOf(id, ...kinds) {
  return (await api.get("/jobs")).filter((job) => job.map === id && kinds.includes(job.kind));
}
