// The topics' side of the page: the tabs, the slider, one view of the topics, and the documents under none.
import { button, el, keepChildren } from "../dom.js";
import { arrowKeys, setTabStop } from "../keys.js";
import { countIn } from "../model/groups.js";
import { NO_SELECTION } from "../model/state.js";
import { createPoints } from "../points/tab.js";
import { counted } from "../wording.js";
import { createCompare } from "./compare.js";
import { createGraph } from "./graph.js";
import { createKinds } from "./kinds.js";
import { createOutline } from "./outline.js";
import { createSlider } from "./slider.js";

function tabsFor(app) {
  const tabs = [
    { name: "map", label: "Map", create: createGraph },
    { name: "outline", label: "Outline", create: createOutline },
    ...(app.map.topics.some(({ kind }) => kind) ? [{ name: "kinds", label: "By kind", create: createKinds }] : []),
    ...(app.points ? [{ name: "points", label: "Points", create: createPoints }] : []),
    ...(app.map.fields.size ? [{ name: "compare", label: "Compare", create: createCompare }] : []),
  ];
  return tabs.map((tab) => {
    const onclick = () => app.update({ tab: tab.name });
    return { ...tab, node: button({ role: "tab", "aria-controls": "topics-view", onclick }, tab.label) };
  });
}

function hintFor({ topic, state, filtered }) {
  if (topic?.position >= state.shown) return "The selected topic is hidden: move the slider to the right.";
  if (filtered) return "The numbers count the documents that match.";
  if (topic?.inner.length) return "Double-click the topic to open its own map.";
  if (!topic && state.tab === "points") return "Similar documents lie close together. Zoom in for more names.";
  return topic ? "Select the topic again to see all documents." : "Select a topic to see its documents.";
}

function createFooter(app) {
  const onclick = () => app.update({ ...NO_SELECTION, unplaced: !app.state.unplaced });
  const [unplaced, hint] = [button({ class: "unplaced", onclick }), el("p")];
  const legend = el("p", { class: "legend" }, el("span", { class: "doubtful" }), " Doubtful name");
  const draw = (view) => {
    legend.hidden = !view.places.some(({ topic }) => topic.doubtful);
    const place = view.state.shown < app.map.topics.length ? "none of these topics" : "no topic";
    unplaced.textContent = `${counted(countIn(view.unplaced, view.matching), "document")} under ${place}`;
    unplaced.hidden = view.unplaced.size === 0 && !view.state.unplaced;
    unplaced.setAttribute("aria-pressed", view.state.unplaced);
    hint.textContent = hintFor(view);
  };
  return { node: el("div", { class: "footer" }, hint, legend, unplaced), draw };
}

/** On a phone the documents stand below the topics, out of sight; this leads there. */
function createJump(app) {
  const onclick = () => {
    const pane = app.node.querySelector(".documents");
    pane.focus({ preventScroll: true }); // By itself, the focus would scroll to the middle of the list.
    pane.scrollIntoView();
    pane.querySelector(".card h3")?.scrollIntoView({ block: "nearest" });
  };
  const node = button({ class: "jump", onclick });
  const draw = ({ listed, scope, filtered, picked }) => {
    node.hidden = !scope && !filtered && !picked;
    node.textContent = `Show ${counted(listed.length, "document")} ↓`;
  };
  return { node, draw };
}

export function createTopicsPane(app) {
  const tabs = tabsFor(app);
  const buttons = tabs.map((tab) => tab.node);
  const [slider, footer, jump] = [createSlider(app), createFooter(app), createJump(app)];
  const tablist = el("div", { role: "tablist", "aria-label": "Views", onkeydown: arrowKeys(() => buttons) }, buttons);
  const panel = el("div", { id: "topics-view", role: "tabpanel" });
  const onkeydown = (event) => event.key === "Escape" && app.update(NO_SELECTION);
  const toolbar = el("div", { class: "toolbar" }, tablist, slider.node);
  const attributes = { class: "topics", "aria-label": "Topics", onkeydown };
  const node = el("section", attributes, toolbar, panel, footer.node, jump.node);
  const draw = (view) => {
    const open = tabs.find((tab) => tab.name === view.state.tab) ?? tabs[0];
    open.part ??= open.create(app);
    for (const tab of tabs) tab.node.setAttribute("aria-selected", tab === open);
    setTabStop(buttons, open.node);
    panel.setAttribute("aria-label", open.label);
    keepChildren(panel, [open.part.node]);
    for (const part of [slider, footer, jump, open.part]) part.draw(view);
  };
  return { node, draw };
}
