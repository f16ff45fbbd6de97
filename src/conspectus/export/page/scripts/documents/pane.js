// The documents' side of the page.
import { el, whenChanged } from "../dom.js";
import { scrollClear } from "../keys.js";
import { NARROW } from "../model/state.js";
import { createAbout } from "./about.js";
import { createControls } from "./controls.js";
import { createList } from "./list.js";

function scrollerFor(pane) {
  return matchMedia(NARROW).matches ? window : pane;
}

/** If the reader has scrolled past an edge of `part`, scroll back to that edge. */
function scrollBackTo(pane, part, edge) {
  const scroller = scrollerFor(pane);
  const top = scroller === pane ? pane.getBoundingClientRect().top : 0;
  scroller.scrollBy(0, Math.min(0, part.getBoundingClientRect()[edge] - top));
}

export function createDocumentsPane(app) {
  const parts = [createAbout(app), createControls(app), createList(app)];
  const [about, controls, list] = parts;
  const nodes = parts.map((part) => part.node);
  const node = el("section", { class: "documents", "aria-label": "Documents", tabindex: -1 }, nodes);
  list.node.addEventListener("focusin", ({ target }) => scrollClear(scrollerFor(node), target, controls.node));
  // A new list starts at its first document, with the controls where they were; a new topic starts at its heading.
  const rewinds = [
    whenChanged(
      ({ listed }) => [listed],
      () => scrollBackTo(node, about.node, "bottom"),
    ),
    whenChanged(
      ({ scope }) => [scope],
      () => scrollBackTo(node, about.node, "top"),
    ),
  ];
  const draw = (view) => {
    for (const part of parts) part.draw(view);
    for (const rewind of rewinds) rewind(view);
  };
  return { node, draw };
}
