// The buttons and keys of the points: zoom, the lasso's switch, and the figure.
import { download } from "../documents/download.js";
import { button, el, icon } from "../dom.js";
import { FIGURES } from "./figure.js";

const LASSO_ICON =
  "M7 15.5C4.6 14.4 3 12.5 3 10.3 3 6.8 7 4 12 4s9 2.8 9 6.3-4 6.2-9 6.2h-1M11 16.5a2 2 0 1 1-4 0 2 2 0 0 1 4 0M9 18.5c0 1.5-1 2.5-3 2.5";
const [ZOOM_STEP, PAN_STEP] = [1.8, 80];

/** Return a listener for `keydown`. Enter calls `selectSight`, as the keyboard's lasso. */
export function cameraKeys(camera, selectSight) {
  const steps = {
    ArrowLeft: { right: -PAN_STEP },
    ArrowRight: { right: PAN_STEP },
    ArrowUp: { below: -PAN_STEP },
    ArrowDown: { below: PAN_STEP },
    "+": { factor: ZOOM_STEP },
    "=": { factor: ZOOM_STEP },
    "-": { factor: 1 / ZOOM_STEP },
  };
  return (event) => {
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in steps) camera.step(steps[event.key]);
    else if (event.key === "0") camera.reset();
    else if (event.key === "Enter" && !event.target.closest("button")) selectSight();
    else return;
    event.preventDefault();
  };
}

export function createPointTools(app, camera, sceneNow) {
  const tool = (label, path, onclick) =>
    button({ class: "control", title: label, "aria-label": label, onclick }, icon(path));
  const isArmed = () => lasso.getAttribute("aria-pressed") === "true";
  const arm = (armed) => lasso.setAttribute("aria-pressed", armed);
  const title = "Draw around points to list their documents, or drag with Shift";
  const lasso = button(
    { class: "control", title, "aria-pressed": false, onclick: () => arm(!isArmed()) },
    icon(LASSO_ICON),
    "Lasso",
  );
  const figures = FIGURES.map((format) => {
    const [label, onclick] = [`Save this view as ${format.label}`, () => download(app, sceneNow(), format)];
    return button({ class: "control", title: label, "aria-label": label, onclick }, format.label);
  });
  const zooms = [
    tool("Zoom in", "M12 6v12M6 12h12", () => camera.step({ factor: ZOOM_STEP })),
    tool("Zoom out", "M6 12h12", () => camera.step({ factor: 1 / ZOOM_STEP })),
    tool("Show all points", "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5", camera.reset),
  ];
  return {
    node: el("div", { class: "instruments" }, lasso, el("span", {}, zooms), el("span", {}, figures)),
    isArmed,
    arm,
  };
}
