// Making elements. Strings always become text nodes, never markup.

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
