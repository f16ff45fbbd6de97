// A job as it runs: its progress with a way to cancel, or why it stopped with a way to go on.
import { api, discard } from "../api.js";
import { button, counted, el, formatted, setChildren } from "../page.js";
import { acting, control } from "./frame.js";

const FIRST_POLL_MILLISECONDS = 50;
const POLL_MILLISECONDS = 350;
const ENDINGS = { failed: "Failed", cancelled: "Cancelled", interrupted: "Interrupted" };
const RESULTS = { review: "reviews", ontology: "ontologies", map: "maps" };

export const isActive = (job) => job.state === "waiting" || job.state === "running";

function activityOf({ state, progress }) {
  if (!progress) return state === "waiting" ? "Waiting for its turn…" : "Starting…";
  const { activity, done, total } = progress;
  return total ? `${activity}: ${formatted(done)} of ${formatted(total)}` : `${activity}…`;
}

/** Return the page with the form that a job was asked for in, if there is one. */
function formPage({ kind, map, ontology }) {
  const own = `/maps/${map}`;
  return { build: "/", update: own, rebuild: own, review: `${own}/review`, ontology: !ontology && "/ontologies" }[kind];
}

/**
 * Return a job's card, which follows it. `onDone(job)` hears of its result, `onStop()` that it has ended without one,
 * and `onGone()` that it was dismissed. On the page with its form, `onChange(job)` fills that in again.
 */
export function jobCard(first, { onDone, onStop = () => {}, onGone = () => {}, onChange }) {
  const path = `/jobs/${first.id}`;
  let pause = FIRST_POLL_MILLISECONDS;
  const [status, actions] = [el("p", { role: "status" }), el("div", { class: "actions" })];
  const bar = el("progress", { "aria-label": "Progress" });
  const node = el("div", { class: "job" }, el("div", {}, el("h3", { dir: "auto" }, first.title), status, bar), actions);
  const cancel = control("Cancel", () => api.post(`${path}/cancel`));
  const retry = control("Try again", async () => follow(await api.post(`${path}/retry`)));
  const dismiss = control("Dismiss", async () => {
    await discard(path);
    node.remove();
    onGone();
  });
  const onclick = (event) => {
    if (!onChange || location.pathname !== formPage(first)) return;
    event.preventDefault();
    onChange(first);
  };
  const change =
    formPage(first) && el("a", { class: "control", href: `${formPage(first)}?change=${first.id}`, onclick }, "Change");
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
    else if (job !== first) onStop();
    pause = Math.min(1.5 * pause, POLL_MILLISECONDS);
  };
  const unanswered = (error) => {
    status.textContent = error.message;
    if (error.status === 404) setChildren(actions, dismiss);
    else setTimeout(poll, 5 * POLL_MILLISECONDS);
  };
  const poll = () => api.get(path).then(follow, unanswered);
  follow(first);
  return node;
}

/**
 * Return `{node, add(job, replaced)}` for a page's jobs, which come the newest first. Of those that ended without a
 * result only the last is in sight, so that they leave the page its room. The address may name one to `change`.
 */
export function jobList(jobs, { onDone, onChange }) {
  const [node, fold, cards] = [el("div", { class: "jobs" }), el("details"), new Map()];
  const arrange = () => {
    const newest = [...cards].reverse();
    const older = newest.filter(([, card]) => !isActive(card.dataset)).slice(1);
    const dismiss = acting(() => Promise.all(older.map(([id]) => discard(`/jobs/${id}`).then(() => drop(id)))));
    setChildren(
      fold,
      el("summary", {}, `${counted(older.length, "earlier job")} without a result`),
      el(
        "div",
        { class: "jobs" },
        older.map(([, card]) => card),
        button({ class: "plain", onclick: dismiss }, "Dismiss these"),
      ),
    );
    const shown = newest.filter((entry) => !older.includes(entry)).map(([, card]) => card);
    setChildren(node, shown, older.length > 0 && fold);
  };
  const drop = (id) => cards.delete(id) && arrange();
  const put = (id, card) => {
    cards.delete(id);
    cards.set(id, card);
    arrange();
  };
  const add = async (job, replaced) => {
    const done = async (ended) => {
      await onDone(ended);
      drop(job.id);
    };
    const card = jobCard(job, { onDone: done, onStop: () => put(job.id, card), onGone: () => drop(job.id), onChange });
    put(job.id, card);
    if (replaced) await discard(`/jobs/${replaced.id}`).then(() => drop(replaced.id));
  };
  for (const job of jobs.toReversed()) add(job);
  const changing = jobs.find(({ id }) => id === new URLSearchParams(location.search).get("change"));
  if (changing) {
    history.replaceState(null, "", location.pathname + location.hash);
    setTimeout(onChange, 0, changing); // Once the page is drawn.
  }
  return { node, add };
}

/** Go to what a job has made. */
export function openResult({ result }) {
  const [key, section] = Object.entries(RESULTS).find(([own]) => result[own]);
  location.replace(`/${section}/${result[key]}`);
}

/** Return a map's unfinished jobs of some kinds. */
export async function jobsOf(id, ...kinds) {
  return (await api.get("/jobs")).filter((job) => job.map === id && kinds.includes(job.kind));
}
