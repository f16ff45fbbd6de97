// The map's title and size, the way out of an inner map, and the search box.
import { button, el, icon, isolate, nameElement } from "./dom.js";
import { groupsOf, inRuns } from "./model/groups.js";
import { wayIn } from "./model/inner.js";
import { entering, selecting } from "./model/state.js";
import { counted } from "./wording.js";

const LOGO = "M7 12c6 0 4-7 10-7M7 12h10M7 12c6 0 4 7 10 7M4.5 12a1 1 0 1 0 0-.01M19 5h1M19 12h1M19 19h1";
const MAGNIFIER = "M17 11a6 6 0 1 1-12 0 6 6 0 0 1 12 0M15.5 15.5 20 20";

function factsOf(map) {
  const sizes = [counted(map.documents.length, "document"), counted(map.topics.length, "topic")];
  const time = [...map.fields.values()].find((field) => field.kind === "date");
  const whole = time ? inRuns(groupsOf(map, time), 1) : [];
  return [sizes.join(" · "), whole.map((run) => [" · ", el("span", { class: "count" }, run.label)])];
}

/** Return a button for each map around this one. It leads back there, with the opened topic selected. */
function wayOut(app) {
  const step = ({ map, topic }) => {
    const onclick = () => app.update({ ...entering(map), ...selecting(entering(map), topic) });
    return [
      button({ class: "plain", onclick }, isolate(map.title, map.language)),
      el("span", { "aria-hidden": "true" }, "›"),
    ];
  };
  return app.map.outer && el("nav", { "aria-label": "Outer maps" }, wayIn(app.map).map(step));
}

export function createHeader(app) {
  const box = el("input", {
    type: "search",
    dir: "auto",
    placeholder: "Search the documents",
    "aria-label": "Search the documents",
    oninput: () => app.update({ query: box.value }, box),
  });
  const node = el(
    "header",
    { class: "masthead" },
    el("span", { class: "logo", title: "Made with Conspectus" }, icon(LOGO)),
    el(
      "div",
      { class: "title" },
      wayOut(app),
      nameElement("h1", {}, app.map.title, app.map.language),
      el("p", {}, factsOf(app.map)),
    ),
    app.extras.header?.(app),
    el("div", { class: "search", role: "search" }, icon(MAGNIFIER), box),
  );
  const draw = ({ state }) => {
    if (box.value !== state.query) box.value = state.query;
  };
  return { node, draw };
}
