// Dialogs and menus.
import { button, el } from "../page.js";
import { form, submitButton } from "./forms.js";
import { acting, closer } from "./frame.js";

export function dialog(title, ...content) {
  const head = el("div", { class: "head" }, el("h2", { dir: "auto" }, title));
  const node = el("dialog", { "aria-label": title, onclose: () => node.remove() }, head, content);
  node.append(closer("Close", () => node.close()));
  document.body.append(node);
  node.showModal();
  return node;
}

/** Open a dialog with a form. It closes once `submit(values)` has succeeded. */
export function ask(title, { fields, action, kind, submit }) {
  const actions = [button({ class: "control", onclick: () => node.close() }, "Cancel"), submitButton(action, kind)];
  const node = dialog(title, form({ fields, actions, submit: (values) => submit(values).then(() => node.close()) }));
  node.querySelector("input[type=text]")?.select();
  return node;
}

export function confirmFirst(title, consequence, action, submit) {
  ask(title, { fields: el("p", {}, consequence), action, kind: "danger", submit });
}

/** Return a button that opens a list of `[label, action]` pairs. */
export function menu(attributes, label, items) {
  const entry = ([text, action]) => button({ onclick: acting(action) }, text);
  const list = el(
    "div",
    { class: "menu", popover: "", onclick: () => list.hidePopover() },
    items.filter(Boolean).map(entry),
  );
  const place = () => {
    const { top, bottom, right } = opener.getBoundingClientRect();
    addEventListener("resize", () => list.hidePopover(), { once: true });
    // A scroll that came before the click may be told of after it.
    window.onscroll = () => opener.getBoundingClientRect().top === top || list.hidePopover();
    const upwards = bottom > 0.7 * innerHeight;
    list.style.right = `${document.documentElement.clientWidth - right}px`;
    [list.style.top, list.style.bottom] = upwards
      ? ["auto", `${innerHeight - top + 4}px`]
      : [`${bottom + 4}px`, "auto"];
  };
  const opener = button({ ...attributes, onclick: place }, label);
  opener.popoverTargetElement = list;
  return el("span", { class: "with-menu" }, opener, list);
}
