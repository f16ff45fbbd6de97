// What stands around every view: the bar at the top, and messages.
import { button, el, setChildren } from "../page.js";
import { coverClick } from "./clicks.js";
import { pictured } from "./icons.js";

const TOAST_MILLISECONDS = 7000;
const SECTIONS = { Maps: "/", Ontologies: "/ontologies" };
const MAP_VIEWS = { Map: "", Teach: "/teach", Review: "/review" };
const RELATIVE = new Intl.RelativeTimeFormat("en", { numeric: "auto" });

const toasts = el("div", { class: "toasts", "aria-live": "polite" });

/** Draw a view. `bar` holds what it adds to the top bar. */
export function frame(title, bar, ...content) {
  document.title = title ? `${title} · Conspectus` : "Conspectus";
  const logo = el("img", { src: "/server/static/icon.svg", alt: "" });
  const home = el(
    "a",
    { class: "brand", href: "/", "aria-label": "Conspectus: all maps" },
    logo,
    el("span", {}, "Conspectus"),
  );
  setChildren(document.body, el("header", { class: "topbar" }, home, bar), content, toasts);
}

function navigation(label, base, paths, current) {
  const links = Object.entries(paths).map(([name, path]) =>
    el("a", { href: base + path, "aria-current": name === current ? "page" : null }, name),
  );
  return el("nav", { "aria-label": label }, links);
}

export function sections(current) {
  return navigation("Workspace", "", SECTIONS, current);
}

export function mapViews(id, current) {
  return navigation("This map", `/maps/${id}`, MAP_VIEWS, current);
}

export function column(...content) {
  return el("main", { class: "column" }, content);
}

export function heading(title, explanation) {
  return el("div", { class: "intro" }, el("h1", { dir: "auto" }, title), explanation && el("p", {}, explanation));
}

export function showFailure(error) {
  const title = error.status === 404 || !("status" in error) ? "Nothing here" : "This page cannot be shown";
  const back = el("a", { class: "control primary", href: "/" }, "Go to your maps");
  frame(title, null, column(el("div", { class: "blank" }, heading(title, error.message), back)));
}

export function closer(label, onclick) {
  return button({ class: "quiet", "aria-label": label, title: label, onclick: acting(onclick) }, pictured("close"));
}

/** Say what was done, with an optional button. It replaces the last message; a failure stays until it is closed. */
export function toast(text, { action, failed = false } = {}) {
  const parts = [el("span", {}, text), action, closer("Close", () => node.remove())];
  const node = el("div", { class: failed ? "toast failed" : "toast", role: failed ? "alert" : "status" }, parts);
  setChildren(toasts, node);
  if (!failed) setTimeout(() => node.remove(), TOAST_MILLISECONDS);
}

/** Return a listener that runs `action` and shows its failure. A double click is one choice, unless it `repeats`. */
export function acting(action, { repeats = false } = {}) {
  let busy = false;
  return async (event) => {
    if (!repeats) coverClick(event);
    if (busy) return;
    busy = true;
    try {
      await action(event);
    } catch (error) {
      toast(error.message, { failed: true });
    }
    busy = false;
  };
}

export function control(label, action, attributes = {}) {
  return button({ class: "control", ...attributes, onclick: acting(action) }, label);
}

/** Call `step(event)` at Ctrl+Z, unless that is meant for a text. */
export function onUndoKey(step) {
  addEventListener("keydown", (event) => {
    if (event.key.toLowerCase() !== "z" || !(event.ctrlKey || event.metaKey)) return;
    if (!event.target.closest("dialog, input:not([type=range]), textarea")) step(event);
  });
}

export function ago(time) {
  const minutes = Math.round((Date.now() - Date.parse(time)) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return RELATIVE.format(-minutes, "minute");
  if (minutes < 24 * 60) return RELATIVE.format(-Math.floor(minutes / 60), "hour");
  return new Date(time).toLocaleDateString("en", { dateStyle: "medium" });
}
