// The controls that correct a map. `correct(map, correction)` sends one for that map, outer or inner, and fails with
// the server's message.
import { api, multipart } from "../api.js";
import { button, el, isolate, isolated, percent, selecting } from "../page.js";
import { ask } from "../ui/dialogs.js";
import { field, input, linesOf } from "../ui/forms.js";
import { acting, control, toast } from "../ui/frame.js";
import { pickTopic } from "./picker.js";

/** Lead to what a correction has changed in `map`, which was shown with so many topics. */
function leadOn(app, map, correction, shown) {
  const { path, topics, topicById } = app.map;
  if (path !== map.path) {
    // An inner map ends with its last topic. The address stays, so that Undo leads back in.
    const isEmptied = path === map.outer?.path && topicById.get(map.topic.id)?.inner.length === 0;
    if (isEmptied) app.show({ ...app.state, ...selecting(app.state, topicById.get(map.topic.id)) });
    return;
  }
  const next = correction.kind === "add" ? topics[0] : topicById.get(correction.into);
  const added = Math.max(topics.length - map.topics.length, 0);
  if (next) app.update(selecting({ shown: Math.min(shown + added, topics.length) }, next));
}

/** Return `correct` for the map in `store`, which `appNow()` shows. It offers `undo`. */
export function corrector(store, appNow, undo) {
  return async (map, correction) => {
    const { shown } = appNow().state;
    await store.change(api.post, "/corrections", { ...correction, inside: map.path });
    leadOn(appNow(), map, correction, shown);
    toast(store.facts.undo, { action: button({ class: "plain", onclick: undo }, "Undo") });
  };
}

export function tool(label, action, kind = "") {
  return control(label, action, { class: `control small ${kind}`, "data-key": label });
}

function askName(map, topic, correct) {
  const box = input({ name: "name", required: "", maxlength: 200, value: topic.name });
  const offers = topic.runnersUp.map(({ text, confidence }) => {
    const onclick = () => Object.assign(box, { value: text }).focus();
    return button(
      { class: "keyphrase", onclick },
      isolate(text, topic.language),
      confidence !== null && el("small", {}, ` ${percent(confidence, 1)}`),
    );
  });
  const fields = [
    field("Name", box),
    offers.length > 0 && el("div", { class: "chips offers" }, "Other names: ", offers),
  ];
  ask("Rename the topic", {
    fields,
    action: "Rename",
    submit: ({ name }) => correct(map, { kind: "rename", topic: topic.id, name }),
  });
}

export function askTopics(map, correct, under) {
  const box = el("textarea", { name: "names", rows: 5, required: "", dir: "auto" });
  const problem = el("p", { class: "problem", role: "alert" });
  const onchange = async ({ target }) => {
    try {
      const names = await api.post("/terms", multipart({ file: target.files[0] }));
      box.value = [...new Set([...linesOf(box.value), ...names])].join("\n");
      problem.textContent = "";
    } catch (error) {
      problem.textContent = error.message;
    }
  };
  const holder = under ?? map.topic;
  const scope = holder ? `of “${isolated(holder.name)}” ` : "";
  const fields = [
    map.topic && el("p", {}, `The new topics go into the map inside “${isolated(map.topic.name)}”.`),
    field(
      "A phrase, or your categories with one on each line",
      box,
      `Each gets the documents ${scope}that mention it or are about it.`,
    ),
    el("label", { class: "plain from-file" }, el("input", { type: "file", onchange }), "Load a list from a file"),
    problem,
  ];
  const submit = ({ names }) => correct(map, { kind: "add", names: linesOf(names), under: under?.id });
  ask(under ? "Add narrower topics" : "Add topics", { fields, action: "Add", submit });
}

function askMerge(map, topic, correct) {
  pickTopic(map, {
    title: `Merge “${isolated(topic.name)}” into…`,
    explanation: "The topic that you choose keeps its name, and gets this one’s documents and narrower topics.",
    action: "Merge",
    allowed: (other) => other !== topic,
    submit: (into) => correct(map, { kind: "merge", topic: topic.id, into }),
  });
}

function askMove(map, topic, correct) {
  pickTopic(map, {
    title: `Move “${isolated(topic.name)}” under…`,
    explanation: "Its documents and its narrower topics go with it.",
    action: "Move",
    top: topic.ancestors.size > 0 && "No topic: at the top",
    allowed: (other) => other !== topic && !other.ancestors.has(topic),
    submit: (under) => correct(map, { kind: "move", topic: topic.id, under }),
  });
}

export function topicTools(map, topic, correct, further) {
  const plainly = (kind) => () => correct(map, { kind, topic: topic.id });
  const decision = [
    el("span", {}, "Proposed for the new documents"),
    tool("Keep", plainly("keep"), "primary"),
    tool("Dismiss", plainly("remove")),
  ];
  const tools = [
    tool("Rename", () => askName(map, topic, correct)),
    tool("Merge", () => askMerge(map, topic, correct)),
    tool("Move", () => askMove(map, topic, correct)),
    tool("Add narrower", () => askTopics(map, correct, topic)),
    !topic.proposed && tool("Remove", plainly("remove")),
    further,
  ];
  return [
    topic.proposed && el("div", { class: "tools decision" }, decision),
    el("div", { class: "tools", role: "group", "aria-label": "Correct this topic" }, tools),
  ];
}

export function documentTools(map, doc, topic, correct) {
  const put = () =>
    pickTopic(map, {
      title: "Put the document into…",
      explanation: doc.heading,
      action: "Put in",
      allowed: (other) => !other.documents.has(doc),
      submit: (id) => correct(map, { kind: "include", topic: id, document: doc.id }),
    });
  const take = () => correct(map, { kind: "exclude", topic: topic.id, document: doc.id });
  const link = (label, action) => button({ class: "plain", onclick: acting(action) }, label);
  return (
    map.topics.length > 0 &&
    el("div", { class: "filing" }, link("Put into a topic", put), topic && link("Take out of this topic", take))
  );
}
