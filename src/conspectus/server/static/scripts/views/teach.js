// Teaching the selector: the chosen topics, with the best few candidates dashed in their places (Mirylenka 5.1.1).
import { api, download } from "../api.js";
import { tool } from "../maps/corrections.js";
import { askRebuild } from "../maps/dialogs.js";
import { createStage } from "../maps/stage.js";
import { openMap } from "../maps/store.js";
import { button, counted, el, formatted, isolate, selecting, setChildren } from "../page.js";
import { confirmFirst, menu } from "../ui/dialogs.js";
import { acting, column, frame, heading, mapViews } from "../ui/frame.js";
import { pictured } from "../ui/icons.js";
import { isActive, jobCard, jobsOf } from "../ui/jobs.js";

const INVITATION =
  "Choose this map’s topics one at a time, the most telling first. Each choice trains the selector that suggests " +
  "the next, and it can then pick the topics of any map your way. This map stays as it is.";

function invite(about, store, job) {
  const place = el("div", { class: "waiting" });
  const again = () => show(about, store.id);
  const watch = (started) => setChildren(place, jobCard(started, { onDone: again, onGone: again }));
  const start = acting(async () => watch(await api.post(`/maps/${store.id}/lesson`)));
  if (job) watch(job);
  else place.append(button({ class: "control primary", onclick: start }, "Start teaching"));
  frame(
    "Teach",
    mapViews(store.id, "Teach"),
    column(el("div", { class: "blank" }, heading("Teach it what a good map is", INVITATION), place)),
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
        onclick: () => choose(topic, accept),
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
  const save = () => download("/selector");
  const shortcut = (label, action) => button({ class: "control roomy", onclick: acting(action) }, label);
  const taught = lesson.choices > 0;
  return [
    taught && [shortcut("Use it on this map", rebuild), shortcut("Save the selector", save)],
    menu({ class: "quiet", "aria-label": "More actions" }, pictured("dots"), [
      taught && ["Use it on this map", rebuild],
      taught && ["Save the selector", save],
      ["Start this map over", () => api.post(`/maps/${store.id}/lesson`).then(reload)],
      taught && [
        "Reset the selector",
        () => confirmFirst("Reset the selector?", loss, "Reset", () => api.delete("/selector").then(reload)),
      ],
    ]),
  ];
}

function teach(about, store, first) {
  const path = `/maps/${store.id}/lesson`;
  let lesson = first;
  const [list, tally, actions] = [
    el("ul", { "aria-label": "Suggestions" }),
    el("p", { role: "status" }),
    el("div", { class: "actions" }),
  ];
  const send = acting(async (choice) => {
    try {
      lesson = await api.post(`${path}/choices`, { version: lesson.version, ...choice });
    } catch (error) {
      if (error.status === 409) lesson = await api.get(path);
      throw error;
    } finally {
      draw();
    }
  });
  const choose = (topic, accept) => send({ topic: topic.id, accept });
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
    tally.textContent = `${counts} · learned from ${counted(lesson.choices, "choice")} in all`;
    setChildren(actions, selectorActions(about, store, lesson));
  };
  const bar = el("section", { class: "suggestions" }, el("h2", {}, "Which topic comes next?"), list);
  stage.node.classList.add("teaching");
  frame("Teach", [mapViews(store.id, "Teach"), actions], bar, stage.node);
  draw();
}

export async function show(about, id) {
  const [store, jobs] = await Promise.all([openMap(about, id), jobsOf(id, "classroom")]);
  const lesson = await api
    .get(`/maps/${id}/lesson`)
    .catch((error) => (error.status === 404 ? null : Promise.reject(error)));
  const job = jobs.find((one) => isActive(one) || !lesson);
  if (job || !lesson) invite(about, store, job);
  else teach(about, store, lesson);
}
