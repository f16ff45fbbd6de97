// Joins the parts of the page. Each part is `{node, draw(view)}`, and changes the state only through `app.update`.
import { createDocumentsPane } from "./documents/pane.js";
import { el } from "./dom.js";
import { createHeader } from "./header.js";
import { readMap } from "./model/map.js";
import { initialState } from "./model/state.js";
import { viewer } from "./model/view.js";
import { createTopicsPane } from "./topics/pane.js";

/** Draw, and if that removes the control in focus, pass the focus to its successor with the same `data-key`. */
function keepingFocus(root, draw) {
  const focused = document.activeElement;
  draw();
  if (!focused || focused.isConnected) return;
  const twin = [...root.querySelectorAll("[data-key]")].find((node) => node.dataset.key === focused.dataset.key);
  (twin ?? root.querySelector(".documents")).focus({ preventScroll: true });
}

/**
 * Return the app for a saved map. Put its `node` in a document, then call `show(state)` or `update(changes)`.
 * `onUpdate(state, before)` hears of every change that the reader makes.
 * `extras` may add elements to the header, under the selected topic's heading and to each card, with the functions
 * `header()`, `topic(topic)` and `document(doc, selectedTopic)`.
 */
export function createApp(data, extras = {}) {
  const map = readMap(data);
  const viewOf = viewer(map);
  const app = {
    map,
    extras,
    state: initialState(map),
    onUpdate: () => {},
    show(state) {
      app.state = state;
      const view = viewOf(state);
      keepingFocus(app.node, () => {
        for (const part of [header, ...panes]) part.draw(view);
      });
    },
    update(changes) {
      const before = app.state;
      app.show({ ...before, ...changes });
      app.onUpdate(app.state, before);
    },
  };
  const header = createHeader(app);
  const panes = [...(map.topics.length ? [createTopicsPane(app)] : []), createDocumentsPane(app)];
  const nodes = panes.map((pane) => pane.node);
  app.node = el("div", { class: "app" }, header.node, el("main", {}, nodes));
  return app;
}
