// Teaching one ontology by yes-or-no questions (Mirylenka 5.4), and getting its files.
import { api, discard, download } from "../api.js";
import { answersCard, questionCard, REPLIES, resultCard } from "../ontologies/cards.js";
import { leftOutSection } from "../ontologies/left-out.js";
import { el, isolated, setChildren } from "../page.js";
import { confirmFirst, menu } from "../ui/dialogs.js";
import { acting, column, control, frame, heading, onUndoKey, sections, toast } from "../ui/frame.js";
import { pictured } from "../ui/icons.js";
import { isActive, jobCard } from "../ui/jobs.js";

const POLL_MILLISECONDS = 100;

async function ended(job) {
  if (!isActive(job)) return job;
  await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  return ended(await api.get(`/jobs/${job.id}`));
}

/** Let a key press the button in `asking` that has it as a shortcut, and Ctrl+Z undo. A held key counts once. */
function listenToKeys(asking, undo) {
  const isMeant = ({ altKey, repeat, target }) =>
    !(altKey || repeat || target.matches("input") || document.querySelector("dialog"));
  onUndoKey((event) => isMeant(event) && !event.shiftKey && undo());
  addEventListener("keydown", (event) => {
    if (!isMeant(event) || event.ctrlKey || event.metaKey) return;
    [...asking.querySelectorAll("button")].find((one) => one.ariaKeyShortcuts === event.key.toUpperCase())?.click();
  });
}

function actionsFor({ id, root }) {
  const remove = () => discard(`/ontologies/${id}`).then(() => location.assign("/ontologies"));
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
  let own;
  const history = []; // Each category that was answered for here, with what it had before.
  const [asking, result, given] = [
    el("div", { class: "asking", tabindex: -1 }),
    el("section", { class: "sheet built" }),
    el("section"),
  ];
  const refresh = async () => {
    const jobs = await api.get("/jobs");
    const [latest, listed] = await Promise.all([api.get(path), api.get(`${path}/left-out`)]);
    own = latest;
    draw(
      jobs.find((job) => job.ontology === id),
      listed,
    );
  };
  const send = (route, body) => api.post(path + route, body && { version: own.version, ...body }).finally(refresh);
  const find = () => send("/question");
  const undo = async () => {
    if (history.length === 0) return toast("To change an earlier answer, use the list of answers below.");
    const [category, answer] = history.at(-1);
    await (answer === undefined ? send("/withdraw", { category }) : send("/answers", { category, answer }));
    history.pop();
    toast(`Took back the answer for “${isolated(category)}”.`);
  };
  const acknowledge = (category, reply, before) => {
    history.push([category, Object.hasOwn(before, category) ? before[category] : undefined]);
    const label = Object.keys(REPLIES).find((one) => REPLIES[one] === reply);
    toast(`“${isolated(category)}”: ${label.toLowerCase()}.`, { action: control("Undo", undo, { class: "plain" }) });
  };
  const answer = async (category, reply) => {
    const before = own.answers;
    await send("/answers", { category, answer: reply });
    acknowledge(category, reply, before);
  };
  /** Return why the answer was not taken, if it was not. */
  const answerNamed = async (category, reply) => {
    const before = own.answers;
    const job = await ended(await send("/answers", { category, answer: reply }));
    if (job.state === "done") return acknowledge(job.result.category ?? category, reply, before);
    await discard(`/jobs/${job.id}`).finally(refresh);
    return job.error;
  };
  const leftOut = leftOutSection({ answer, answerNamed, find });
  const draw = (job, listed) => {
    const isBusy = Boolean(job && isActive(job));
    const isReady = !own.missing && !isBusy;
    const missing = own.missing && el("p", { class: "problem", role: "alert" }, own.missing);
    const waiting = !missing && job && jobCard(job, { onDone: refresh, onGone: refresh });
    const resume = el("div", { class: "blank" }, control("Ask the next question", find));
    if (asking.contains(document.activeElement)) asking.focus({ preventScroll: true });
    setChildren(asking, missing || waiting || (own.asking ? questionCard(own, answer) : resume));
    setChildren(result, resultCard(own, isReady && (() => send("/build"))));
    setChildren(given, answersCard(own, answer));
    leftOut.draw(listed, isReady);
    [given.inert, leftOut.node.hidden] = [isBusy, Boolean(missing)];
  };
  listenToKeys(asking, acting(undo));
  await refresh();
  const intro = heading(own.root, `The categories are from ${own.knowledge}. Each answer is saved as you give it.`);
  frame(own.root, [sections("Ontologies"), actionsFor(own)], column(intro, asking, result, leftOut.node, given));
}
