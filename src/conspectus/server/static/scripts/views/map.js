// A map: the exported page, with the controls that correct it and keep it up to date.
import { api } from "../api.js";
import { askTopics, corrector, documentTools, tool, topicTools } from "../maps/corrections.js";
import { askDelete, askFormat, askRebuild, askTitle } from "../maps/dialogs.js";
import { findMoreTool } from "../maps/more.js";
import { createStage } from "../maps/stage.js";
import { openMap } from "../maps/store.js";
import { button, counted, el, filtering, formatted, NO_SELECTION, selecting, setChildren } from "../page.js";
import { startTabs } from "../starts/index.js";
import { dialog, menu } from "../ui/dialogs.js";
import { acting, frame, mapViews, toast } from "../ui/frame.js";
import { pictured } from "../ui/icons.js";
import { jobCard, jobsOf, notesBrought, notesCard } from "../ui/jobs.js";

/** Return buttons that lead to the new documents and to the proposed topics. */
function newsOf(app) {
  const added = app.map.documents.filter((doc) => doc.isNew).length;
  const proposed = app.map.topics.filter((topic) => topic.proposed);
  const showNew = () => app.update({ ...NO_SELECTION, ...filtering(app.state, "is_new", { values: ["true"] }) });
  const next = () => proposed[(proposed.findIndex(({ id }) => id === app.state.topic) + 1) % proposed.length];
  return [
    added > 0 && tool(`${formatted(added)} new`, showNew, "news"),
    proposed.length > 0 &&
      tool(counted(proposed.length, "proposed topic"), () => app.update(selecting(app.state, next())), "news"),
  ];
}

function historyButtons(store) {
  const step = (name, done) => async () => {
    const what = store.facts[name];
    await store.change(api.post, `/${name}`);
    toast(`${done}: ${what}`);
  };
  const steps = { undo: acting(step("undo", "Undone")), redo: acting(step("redo", "Redone")) };
  const create = (name, label) => button({ class: "quiet", "aria-label": label, onclick: steps[name] }, pictured(name));
  const [undo, redo] = [create("undo", "Undo"), create("redo", "Redo")];
  addEventListener("keydown", (event) => {
    if (event.key.toLowerCase() !== "z" || !(event.ctrlKey || event.metaKey)) return;
    if (!event.target.closest("dialog, input:not([type=range]), textarea")) (event.shiftKey ? redo : undo).click();
  });
  const draw = () => {
    for (const [node, what] of [
      [undo, store.facts.undo],
      [redo, store.facts.redo],
    ]) {
      [node.disabled, node.title] = [!what, what ? `${node.ariaLabel}: ${what}` : node.ariaLabel];
    }
  };
  return { nodes: [undo, redo], draw, undo: steps.undo };
}

function mapActions(about, store, correct, watch) {
  const addDocuments = () => {
    const onStarted = (job) => {
      node.close();
      watch(job);
    };
    const promise = el("p", {}, "Topics keep their names and places. New documents are filed under them and marked.");
    const node = dialog("Add documents", promise, startTabs(about, onStarted, { facts: store.facts }));
  };
  const [addTopics, save] = [() => askTopics(correct), () => askFormat(about, store.facts)];
  const shortcut = (icon, label, onclick) => button({ class: "control roomy", onclick }, pictured(icon), label);
  return [
    shortcut("add", "Topics", addTopics),
    shortcut("add", "Documents", addDocuments),
    shortcut("download", "Download", save),
    menu({ class: "quiet", "aria-label": "More actions" }, pictured("dots"), [
      ["Add topics", addTopics],
      ["Add documents", addDocuments],
      ["Download", save],
      ["Rebuild the map", () => askRebuild(about, store.facts, watch)],
      ["Rename the map", () => askTitle(store.facts, (values) => store.change(api.patch, "", values))],
      ["Delete the map", () => askDelete(store.facts, () => location.assign("/"))],
    ]),
  ];
}

export async function show(about, id) {
  const [store, jobs] = await Promise.all([openMap(about, id), jobsOf(id, "update", "rebuild")]);
  const [banners, news] = [el("div", { class: "banners" }, notesBrought()), el("div", { class: "tools" })];
  const history = historyButtons(store);
  const correct = corrector(store, () => stage.app, history.undo);
  const watch = (job) => {
    const onDone = async ({ notes }) => {
      await store.reload();
      setChildren(banners, notesCard(notes.length ? notes : [{ text: `${store.facts.undo}.` }]));
      if (stage.app.map.topics.some((topic) => topic.proposed))
        stage.app.update({ shown: stage.app.map.topics.length });
    };
    banners.querySelector(".notes")?.remove();
    banners.append(jobCard(job, { onDone }));
  };
  const extras = {
    header: () => news,
    topic: (topic) => topicTools(stage.app.map, topic, correct, findMoreTool(store.facts, topic, watch)),
    document: (doc, topic) => documentTools(stage.app.map, doc, topic, correct),
  };
  const stage = createStage(extras, { inAddress: true });
  const actions = el("div", { class: "actions" }, history.nodes, mapActions(about, store, correct, watch));
  frame(store.facts.title, [mapViews(id, "Map"), actions], banners, stage.node);
  store.onChange = () => {
    document.title = `${store.facts.title} · Conspectus`;
    stage.draw(store.data(), store.shelf());
    setChildren(news, newsOf(stage.app));
    history.draw();
  };
  store.onChange();
  for (const job of jobs) watch(job);
}
