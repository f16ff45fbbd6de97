// A map: the exported page, with the controls that correct it and keep it up to date.
import { api } from "../api.js";
import { createNotes, showAccount } from "../maps/account.js";
import { askTopics, corrector, documentTools, tool, topicTools } from "../maps/corrections.js";
import { askDelete, askFormat, askRebuild, askTitle } from "../maps/dialogs.js";
import { askMore, findMoreTool } from "../maps/more.js";
import { createStage } from "../maps/stage.js";
import { openMap } from "../maps/store.js";
import { button, counted, el, filtering, formatted, NO_SELECTION, selecting } from "../page.js";
import { startTabs } from "../starts/index.js";
import { dialog, menu } from "../ui/dialogs.js";
import { acting, frame, mapViews, onUndoKey, toast } from "../ui/frame.js";
import { pictured } from "../ui/icons.js";
import { jobList, jobsOf } from "../ui/jobs.js";

/** Return buttons that lead to the account, to the new documents and to the proposed topics. */
function newsOf(app, facts) {
  const { length: warnings } = facts.warnings;
  const added = app.map.documents.filter((doc) => doc.isNew).length;
  const proposed = app.map.topics.filter((topic) => topic.proposed);
  const showNew = () => app.update({ ...NO_SELECTION, ...filtering(app.state, "is_new", { values: ["true"] }) });
  const next = () => proposed[(proposed.findIndex(({ id }) => id === app.state.topic) + 1) % proposed.length];
  return [
    tool(
      warnings ? `Sources: ${counted(warnings, "warning")}` : "Sources",
      () => showAccount(facts),
      warnings ? "warning" : "",
    ),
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
  const steps = { undo: step("undo", "Undone"), redo: step("redo", "Redone") };
  const create = (name, label) =>
    button({ class: "quiet", "aria-label": label, onclick: acting(steps[name], { repeats: true }) }, pictured(name));
  const [undo, redo] = [create("undo", "Undo"), create("redo", "Redo")];
  onUndoKey(({ shiftKey }) => (shiftKey ? redo : undo).click());
  const draw = () => {
    for (const [node, what] of [
      [undo, store.facts.undo],
      [redo, store.facts.redo],
    ]) {
      [node.disabled, node.title] = [!what, what ? `${node.ariaLabel}: ${what}` : node.ariaLabel];
    }
  };
  return { nodes: [undo, redo], draw, undo: acting(steps.undo) };
}

function askDocuments(about, facts, watch, earlier) {
  const onStarted = (job, replaced) => {
    node.close();
    return watch(job, replaced);
  };
  const promise = el("p", {}, "Topics keep their names and places. New documents are filed under them and marked.");
  const node = dialog("Add documents", promise, startTabs(about, onStarted, { facts, earlier }));
}

/** Open the form of a job that ended without a result, as it was filled in. */
function askAgain(about, facts, watch, earlier) {
  const replace = (job) => watch(job, earlier);
  if (earlier.kind === "rebuild") askRebuild(about, facts, replace, earlier.request);
  else if (earlier.request.topic) askMore(facts, earlier.request, replace);
  else askDocuments(about, facts, watch, earlier);
}

function mapActions(about, store, addTopics, watch) {
  const addDocuments = () => askDocuments(about, store.facts, watch);
  const save = () => askFormat(about, store.facts);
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
      [
        "Delete the map",
        () =>
          askDelete(
            () => store.facts,
            store.reload,
            () => location.assign("/"),
          ),
      ],
    ]),
  ];
}

export async function show(about, id) {
  const [store, unfinished] = await Promise.all([openMap(about, id), jobsOf(id, "update", "rebuild")]);
  const notes = createNotes();
  const history = historyButtons(store);
  const correct = corrector(store, () => stage.app, history.undo);
  const onDone = async () => {
    const facts = await api.get(`/maps/${id}`);
    notes.draw(facts, `${facts.undo}.`);
    await store.take(facts);
    const { app } = stage;
    if (app.map.topics.some((topic) => topic.proposed)) app.update({ shown: app.map.topics.length });
  };
  const jobs = jobList(unfinished, { onDone, onChange: (earlier) => askAgain(about, store.facts, watch, earlier) });
  const [watch, banners] = [jobs.add, el("div", { class: "banners" }, notes.node, jobs.node)];
  const extras = {
    header: (app) => el("div", { class: "tools" }, newsOf(app, store.facts)),
    topic: (topic) => topicTools(stage.app.map, topic, correct, findMoreTool(store.facts, stage.app.map, topic, watch)),
    document: (doc, topic) => documentTools(stage.app.map, doc, topic, correct),
  };
  const stage = createStage(extras, { inAddress: true });
  const addTopics = () => askTopics(stage.app.map, correct);
  const actions = el("div", { class: "actions" }, history.nodes, mapActions(about, store, addTopics, watch));
  frame(store.facts.title, [mapViews(id, "Map"), actions], banners, stage.node);
  store.onChange = () => {
    document.title = `${store.facts.title} · Conspectus`;
    stage.draw(store.data(), store.shelf());
    history.draw();
    notes.follow(store.facts);
  };
  store.onChange();
}
