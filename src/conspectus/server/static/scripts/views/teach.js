// Teaching the selector: the chosen topics, with the best few candidates dashed in their places (Mirylenka 5.1.1).
import { afresh, api, download } from "../api.js";
import { tool } from "../maps/corrections.js";
import { askRebuild } from "../maps/dialogs.js";
import { createStage } from "../maps/stage.js";
import { openMap } from "../maps/store.js";
import { button, counted, el, formatted, inRow, isolate, selecting, setChildren } from "../page.js";
import { ask, confirmFirst, menu } from "../ui/dialogs.js";
import { acting, column, control, frame, heading, mapViews, onUndoKey, toast } from "../ui/frame.js";
import { pictured } from "../ui/icons.js";
import { isActive, jobCard, jobsOf } from "../ui/jobs.js";

const INVITATION =
  "Choose this map’s topics one at a time, the most telling first. Each choice trains the selector that suggests " +
  "the next, and it can then pick the topics of any map your way. This map stays as it is.";
const RESUMING = "The map has changed, so its candidate topics are found anew. Your choices stay.";
const OVER = "No topic of this map will be chosen or discarded any more. What the selector has learned stays.";

function invite(store, job, isResuming) {
  const place = el("div", { class: "waiting" });
  const again = () => location.reload();
  const watch = (started) =>
    setChildren(place, jobCard(started, { onDone: again, onGone: () => location.assign(`/maps/${store.id}`) }));
  const start = acting(async () => watch(await api.post(`/maps/${store.id}/lesson?resume=true`)));
  place.append(button({ class: "control primary", onclick: start }, isResuming ? "Go on teaching" : "Start teaching"));
  if (job) watch(job);
  else if (isResuming) start();
  frame(
    "Teach",
    mapViews(store.id, "Teach"),
    column(
      el("div", { class: "blank" }, heading("Teach it what a good map is", isResuming ? RESUMING : INVITATION), place),
    ),
  );
}

function suggestion(app, topic, choose) {
  const look = button(
    { class: "look", title: "Show its documents", onclick: () => app.update(selecting(app.state, topic)) },
    isolate(topic.name, topic.language),
    el("small", {}, formatted(topic.documents.size)),
  );
  const verdict = (verb, icon, accept) =>
    button(
      {
        class: `quiet ${icon}`,
        "aria-label": `${verb} ${topic.name}`,
        title: verb,
        onclick: acting(() => choose(topic, accept)),
      },
      pictured(icon),
    );
  return el("li", { "--hue": topic.hue }, look, verdict("Accept", "check", true), verdict("Discard", "close", false));
}

function selectorActions(about, store, lesson) {
  const reload = () => location.reload();
  const toMap = () => location.assign(`/maps/${store.id}`);
  const rebuild = () => askRebuild({ ...about, choices: lesson.choices }, store.facts, toMap, { taught: true });
  const loss = `It forgets all ${counted(lesson.choices, "choice")}, in every map, and is again as it was shipped.`;
  const save = () => download(`/selector?map=${store.id}`);
  const shortcut = (label, action) => control(label, action, { class: "control roomy" });
  const over = () => api.post(`/maps/${store.id}/lesson`).then(reload);
  const taught = lesson.choices > 0;
  return [
    taught && [shortcut("Use it on this map", rebuild), shortcut("Save the selector", save)],
    menu({ class: "quiet", "aria-label": "More actions" }, pictured("dots"), [
      taught && ["Use it on this map", rebuild],
      taught && ["Save the selector", save],
      ["Start this map over", () => confirmFirst("Start this map over?", OVER, "Start over", over)],
      taught && [
        "Reset the selector",
        () => confirmFirst("Reset the selector?", loss, "Reset", () => api.delete("/selector").then(reload)),
      ],
    ]),
  ];
}

/** Return a map's lesson, or else `{status}`: 404 if it has none, and 409 if that is of other documents. */
function lessonOf(id) {
  return api
    .get(`/maps/${id}/lesson`)
    .catch((error) => ([404, 409].includes(error.status) ? error : Promise.reject(error)));
}

function teach(about, store, first) {
  const path = `/maps/${store.id}/lesson`;
  let lesson = first;
  const [list, tally, further] = [
    el("ul", { "aria-label": "Suggestions" }),
    el("p", { role: "status" }),
    el("div", { class: "actions" }),
  ];
  const reload = async () => {
    const [now, facts] = await Promise.all([lessonOf(store.id), api.get(`/maps/${store.id}`)]);
    if (now.status || facts.collection !== store.facts.collection) {
      const fields = el("p", {}, `Your last step was not taken. ${RESUMING}`);
      return ask("Other documents", { fields, action: "Go on", submit: async () => location.reload() });
    }
    lesson = now;
    draw();
  };
  // A choice is among the suggestions in sight, so none is taken while those are about to change.
  const send = async (route, body, tell) => {
    if (bar.ariaBusy) return;
    bar.ariaBusy = "true";
    try {
      lesson = await afresh(api.post(`${path}/${route}`, { version: lesson.version, ...body }), reload);
      draw();
      tell();
    } finally {
      bar.ariaBusy = null;
    }
  };
  const takeBack = () => {
    const what = lesson.undo;
    return send("undo", {}, () => toast(`Undone: ${what}`));
  };
  const undo = control(pictured("undo"), takeBack, { class: "quiet", "aria-label": "Undo" });
  const offerUndo = () => toast(lesson.undo, { action: control("Undo", takeBack, { class: "plain" }) });
  const choose = (topic, accept) => send("choices", { topic: topic.id, accept }, offerUndo);
  onUndoKey(({ shiftKey }) => shiftKey || undo.click());
  const decision = (topic) => [
    el("span", {}, "Should this come next?"),
    tool("Accept", () => choose(topic, true), "primary"),
    tool("Discard", () => choose(topic, false)),
  ];
  const extras = {
    header: () => tally,
    topic: (topic) => topic.proposed && el("div", { class: "tools decision" }, decision(topic)),
  };
  const stage = createStage(extras, { inAddress: false });
  const draw = () => {
    const focused = [...list.querySelectorAll("button")].indexOf(document.activeElement);
    stage.draw({ ...store.data(), topics: lesson.topics }, store.shelf());
    const suggested = stage.app.map.topics.filter((topic) => topic.proposed);
    const rows = suggested.map((topic) => suggestion(stage.app, topic, choose));
    setChildren(
      list,
      rows.length ? rows : el("li", { class: "none" }, "There is nothing more to suggest for this map."),
    );
    list.querySelectorAll("button")[focused]?.focus();
    const counts = `${lesson.topics.length - suggested.length} chosen, ${lesson.discarded} discarded`;
    const missing = lesson.missing.length > 0 && [" · no longer among the candidates: ", inRow(lesson.missing, ", ")];
    setChildren(tally, `${counts} · learned from ${counted(lesson.choices, "choice")} in all`, missing);
    [undo.disabled, undo.title] = [!lesson.undo, lesson.undo ? `Undo: ${lesson.undo}` : "Undo"];
    setChildren(further, selectorActions(about, store, lesson));
  };
  const bar = el("section", { class: "suggestions" }, el("h2", {}, "Which topic comes next?"), list);
  stage.node.classList.add("teaching");
  frame("Teach", [mapViews(store.id, "Teach"), el("div", { class: "actions" }, undo, further)], bar, stage.node);
  draw();
}

export async function show(about, id) {
  const [store, jobs, lesson] = await Promise.all([openMap(about, id), jobsOf(id, "classroom"), lessonOf(id)]);
  const job = jobs.find((one) => isActive(one) || lesson.status);
  if (job || lesson.status) invite(store, job, lesson.status === 409);
  else teach(about, store, lesson);
}
