// The map's title and size, and the search box.
import { el, icon } from "./dom.js";
import { periodsOf } from "./model/groups.js";
import { counted } from "./wording.js";

const LOGO = "M7 12c6 0 4-7 10-7M7 12h10M7 12c6 0 4 7 10 7M4.5 12a1 1 0 1 0 0-.01M19 5h1M19 12h1M19 19h1";
const MAGNIFIER = "M17 11a6 6 0 1 1-12 0 6 6 0 0 1 12 0M15.5 15.5 20 20";

function factsOf(map) {
  const sizes = [counted(map.documents.length, "document"), counted(map.topics.length, "topic")];
  return [...sizes, ...periodsOf(map, 1).map((period) => period.label)].join(" · ");
}

export function createHeader(app) {
  const box = el("input", {
    type: "search",
    placeholder: "Search the documents",
    "aria-label": "Search the documents",
    oninput: () => app.update({ query: box.value }),
  });
  const node = el(
    "header",
    { class: "masthead" },
    el("span", { class: "logo", title: "Made with Conspectus" }, icon(LOGO)),
    el("div", { class: "title" }, el("h1", { dir: "auto" }, app.map.title), el("p", {}, factsOf(app.map))),
    app.extras.header?.(),
    el("div", { class: "search", role: "search" }, icon(MAGNIFIER), box),
  );
  const draw = ({ state }) => {
    if (box.value !== state.query) box.value = state.query;
  };
  return { node, draw };
}
