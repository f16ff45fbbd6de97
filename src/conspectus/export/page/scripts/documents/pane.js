// The documents' side of the page.
import { el, whenChanged } from "../dom.js";
import { createAbout } from "./about.js";
import { createControls } from "./controls.js";
import { createList } from "./list.js";

export function createDocumentsPane(app) {
  const parts = [createAbout(app), createControls(app), createList(app)];
  const nodes = parts.map((part) => part.node);
  const node = el("section", { class: "documents", "aria-label": "Documents", tabindex: -1 }, nodes);
  const rewind = whenChanged(
    ({ listed }) => [listed],
    () => node.scrollTo(0, 0),
  );
  const draw = (view) => {
    for (const part of parts) part.draw(view);
    rewind(view);
  };
  return { node, draw };
}
