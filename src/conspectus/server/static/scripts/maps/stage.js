// Showing the exported page's app, again and again as its map changes, with the reader left where they were.
import { createApp, el, keepInAddress, NARROW, setChildren } from "../page.js";

function scrollerOf(app) {
  return matchMedia(NARROW).matches ? document.scrollingElement : app.node.querySelector(".documents");
}

/** The list is drawn in pieces, so it takes some before it can be scrolled far. */
function scrollBack(app, top) {
  const [scroller, more] = [scrollerOf(app), app.node.querySelector(".more")];
  while (scroller.scrollHeight - scroller.clientHeight < top && !more.hidden) more.click();
  scroller.scrollTop = top;
}

/** Return `{node, app, draw(data, shelf)}`. With `inAddress`, the view is kept after the # of the address. */
export function createStage(extras, { inAddress }) {
  let leaving = new AbortController();
  const cameras = new Map();
  const stage = { node: el("div", { class: "stage" }), app: null };
  stage.draw = (data, shelf) => {
    const [before, top] = [stage.app?.state, stage.app && scrollerOf(stage.app).scrollTop];
    const [hadFocus, key] = [stage.node.contains(document.activeElement), document.activeElement?.dataset.key];
    leaving.abort();
    leaving = new AbortController();
    stage.app = createApp(data, { ...extras, shelf, cameras });
    setChildren(stage.node, stage.app.node);
    if (inAddress) keepInAddress(stage.app, leaving.signal);
    else stage.app.update({ shown: data.topics.length, tab: before?.tab ?? stage.app.state.tab });
    if (before?.topic === stage.app.state.topic) scrollBack(stage.app, top);
    const twin = [...stage.node.querySelectorAll("[data-key]")].find((node) => node.dataset.key === key);
    if (hadFocus) (twin ?? stage.node.querySelector(".documents")).focus({ preventScroll: true });
  };
  return stage;
}
