// Joins the parts of the page. Each part is `{node, draw(view)}`, and changes the state only through `app.update`.
import { createDocumentsPane } from "./documents/pane.js";
import { el, setChildren } from "./dom.js";
import { createHeader } from "./header.js";
import { mapFinder, pathInto } from "./model/inner.js";
import { pointFinder } from "./model/points.js";
import { entering, initialState } from "./model/state.js";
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

/** Fill the app with the parts for its present map, and return the function that draws a state of that map. */
function mount(app) {
  const [header, viewOf] = [createHeader(app), viewer(app.map)];
  const panes = [...(app.map.topics.length ? [createTopicsPane(app)] : []), createDocumentsPane(app)];
  const nodes = panes.map((pane) => pane.node);
  setChildren(app.node, header.node, el("main", {}, nodes));
  return (state) => {
    const redraw = () => app.show(app.state);
    const points = state.tab === "points" || state.lasso ? app.points?.(redraw) : undefined;
    const view = viewOf(state, app.shelf?.found(state, redraw), points);
    for (const part of [header, ...panes]) part.draw(view);
  };
}

/**
 * Return the app for a saved map. Put its `node` in a document, then call `show(state)` or `update(changes)`.
 * `onUpdate(state, before, control)` hears of every change that the reader makes. A `control` that makes one choice in
 * many steps, as a box does letter by letter, names itself in `update(changes, control)`.
 * `extras` may add elements to the header, under the selected topic's heading and to each card, with the functions
 * `header(app)`, `topic(topic)` and `document(doc, selectedTopic)`. They serve inner maps too.
 * A host that gives the documents without their texts adds a `shelf`, which fetches and searches those.
 * `data.references`, if given, has the start of each document's RIS record by its id, or is a function that fetches those.
 * `data.points` may be such a function too. A host that makes one app after another keeps the reader's place among the
 * points by giving each the same `Map` as `extras.cameras`.
 */
export function createApp(data, extras = {}) {
  const mapAt = mapFinder(data);
  const ondblclick = ({ target }) => app.open(app.map.topicById.get(target.closest("[data-topic]")?.dataset.topic));
  const app = {
    node: el("div", { class: "app", ondblclick }),
    map: mapAt(""),
    mapAt,
    extras,
    shelf: extras.shelf,
    references: typeof data.references === "function" ? data.references : () => data.references ?? {},
    points: pointFinder(data),
    cameras: extras.cameras ?? new Map(),
    state: initialState(mapAt("")),
    onUpdate: () => {},
    show(state) {
      app.state = state;
      keepingFocus(app.node, () => {
        if (state.inside !== app.map.path) {
          app.map = mapAt(state.inside);
          draw = mount(app);
        }
        draw(state);
      });
    },
    open(topic) {
      if (topic?.inner.length) app.update(entering(mapAt(pathInto(app.map, topic))));
    },
    update(changes, control) {
      const before = app.state;
      app.show({ ...before, document: "", ...changes }); // Any other choice ends the look at one document.
      app.onUpdate(app.state, before, control);
    },
  };
  let draw = mount(app);
  return app;
}
