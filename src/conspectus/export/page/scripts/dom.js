// Making elements. Strings always become text nodes, never markup.
import { settingOf, unbreakable } from "./writing.js";

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.replace(/^on/, ""), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (value !== undefined && value !== null) node.setAttribute(name, value);
  }
  return setChildren(node, children);
}

/** Replace a node's children. Lists are flattened, and what is false or empty is left out. */
export function setChildren(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return node;
}

/** Return an element. An attribute `onclick` adds a listener, and `--hue` sets a CSS variable. */
export function el(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** Return a user's text for a line that holds other text too. */
export function isolate(text, language) {
  return el("bdi", settingOf(text, language), text);
}

/** Return users' texts in a row, each in its own direction. The row runs as most of their words do. */
export function inRow(texts, separator, language) {
  const items = texts.map((text, i) => [i > 0 && separator, isolate(text, language)]);
  return items.length > 0 ? [el("bdi", settingOf(texts.join(" ")), items)] : [];
}

/** Return an element with a name, whose lines break only between words. */
export function nameElement(tag, attributes, name, language) {
  const pieces = unbreakable(name).map((piece, i) => [i > 0 && el("wbr"), piece]);
  const node = el(tag, { ...attributes, ...settingOf(name, language) }, pieces);
  node.classList.add("worded");
  return node;
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(attributes, ...children) {
  return el("button", { type: "button", ...attributes }, children);
}

export function icon(path) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: path }));
}

/** Return a link to another site, or plain text where the address is not a web address. */
export function link(address, ...children) {
  if (!/^https?:\/\//i.test(address ?? "")) return el("span", {}, children);
  return el("a", { href: address, target: "_blank", rel: "noopener noreferrer" }, children);
}

/** Return a function that draws a view only when `inputs` of it differ from the last one's. */
export function whenChanged(inputs, draw) {
  let last = null;
  return (view) => {
    const now = inputs(view);
    if (last?.every((input, i) => input === now[i])) return;
    last = now;
    draw(view);
  };
}

/** Make `nodes` the children of `parent`, without moving those that are in order, which would stop their gliding. */
export function keepChildren(parent, nodes) {
  const wanted = new Set(nodes);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  for (const [i, node] of nodes.entries()) {
    if (parent.children[i] !== node) parent.insertBefore(node, parent.children[i] ?? null);
  }
}
