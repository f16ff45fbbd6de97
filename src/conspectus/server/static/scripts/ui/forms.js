// Forms and their fields.
import { el } from "../page.js";
import { coverClick } from "./clicks.js";

export function field(label, control, hint) {
  return el("div", { class: "field" }, el("label", {}, el("span", {}, label), control), hint && el("small", {}, hint));
}

export function input(attributes) {
  return el("input", { type: "text", autocomplete: "off", dir: "auto", ...attributes });
}

/** Return a menu of `[value, label]` pairs. */
export function select(name, options, chosen) {
  const option = ([value, label]) => el("option", { value, selected: value === chosen ? "" : null }, label);
  return el("select", { name }, options.map(option));
}

export function checkbox(name, label, checked = false) {
  return el("label", { class: "tick" }, el("input", { type: "checkbox", name, checked: checked ? "" : null }), label);
}

export function radio(name, value, attributes = {}) {
  return el("input", { type: "radio", name, value, ...attributes });
}

export function moreOptions(...fields) {
  return el("details", { class: "options" }, el("summary", {}, "More options"), el("div", { class: "fields" }, fields));
}

export function submitButton(label, kind = "primary") {
  return el("button", { class: `control ${kind}`, type: "submit", onclick: coverClick }, label);
}

export function linesOf(text) {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

function valuesOf(node) {
  const read = { checkbox: (own) => own.checked, number: (own) => (own.value ? own.valueAsNumber : null) };
  const controls = [...node.elements].filter((own) => own.name && (own.type !== "radio" || own.checked));
  return Object.fromEntries(controls.map((own) => [own.name, read[own.type] ? read[own.type](own) : own.value]));
}

/** Return a form whose `submit(values)` may fail: its message then stands above `actions`, and what was typed stays. */
export function form({ fields, actions, submit }) {
  const problem = el("p", { class: "problem", role: "alert" });
  const onsubmit = async (event) => {
    event.preventDefault();
    if (node.ariaBusy) return;
    [node.ariaBusy, problem.textContent] = ["true", ""];
    try {
      await submit(valuesOf(node));
    } catch (error) {
      problem.textContent = error.message;
    }
    node.ariaBusy = null;
  };
  // A field that the browser objects to must be in sight.
  const unfold = (event) => event.target.closest("details")?.setAttribute("open", "");
  const node = el("form", { onsubmit }, fields, problem, el("div", { class: "actions" }, actions));
  node.addEventListener("invalid", unfold, true);
  return node;
}
