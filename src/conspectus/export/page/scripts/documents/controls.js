// The bar above the list: how many documents it has, their order, the filters and the downloads.
import { button, el, setChildren } from "../dom.js";
import { isScored } from "../model/memberships.js";
import { counted, formatted } from "../wording.js";
import { DOWNLOADS, download } from "./download.js";
import { createActiveFilters, createFilterPanel } from "./filters.js";

// For each kind of field, the names of the descending and the ascending order.
const ORDER_NAMES = { number: ["high to low", "low to high"], date: ["newest", "oldest"], text: ["Z–A", "A–Z"] };

/** Return the orders that go by no field. The first is the list's own. */
function ownOrders(topic) {
  const plain = topic?.central.length ? "Central first" : "Original order";
  const labels = isScored(topic) ? ["Surest first", "Unsure first"] : [plain];
  return labels.map((label, i) => ({ label, sort: "", descending: i > 0 }));
}

function createSort(app) {
  const keys = [{ name: "title", label: "Title", kind: "text" }, ...app.map.fields.values()];
  const byField = keys.flatMap(({ name, label, kind }) => {
    const names = ORDER_NAMES[kind];
    const both = names.map((order, i) => ({ label: `${label}, ${order}`, sort: name, descending: i === 0 }));
    return kind === "text" ? both.reverse() : both;
  });
  let orders = [];
  const onchange = () => {
    const { sort, descending } = orders[node.selectedIndex];
    app.update({ sort, descending });
  };
  const node = el("select", { "aria-label": "Sort by", onchange });
  const draw = ({ state, topic }) => {
    const own = ownOrders(topic);
    if (own[0].label !== orders[0]?.label) {
      orders = [...own, ...byField];
      setChildren(
        node,
        orders.map((order) => el("option", {}, order.label)),
      );
    }
    const at = orders.findIndex((order) => order.sort === state.sort && order.descending === state.descending);
    node.selectedIndex = Math.max(0, at);
  };
  return { node, draw };
}

/** Return a button for each drawer. It opens its drawer, and closes the others. */
function drawerButtons(drawers) {
  const show = (wanted) => {
    for (const [i, drawer] of drawers.entries()) {
      drawer.node.hidden = drawer !== wanted;
      buttons[i].setAttribute("aria-expanded", drawer === wanted);
    }
    wanted?.open?.();
  };
  const buttons = drawers.map((drawer) =>
    button({ class: "control", onclick: () => show(drawer.node.hidden ? drawer : null) }, drawer.label),
  );
  show(null);
  return buttons;
}

function createDownloads(app) {
  let listed = [];
  const text = el("span");
  const save = (documents, format) => {
    const write = () => download(app, documents, format);
    return app.shelf ? app.shelf.complete(documents, write) : write();
  };
  const buttons = DOWNLOADS.map((format) =>
    button({ class: "control", onclick: () => save(listed, format) }, format.label),
  );
  const draw = (view) => {
    listed = view.listed;
    text.textContent = `Save ${counted(listed.length, "document")} as`;
    for (const each of buttons) each.disabled = listed.length === 0;
  };
  return { node: el("div", { class: "downloads" }, text, buttons), draw };
}

export function createControls(app) {
  const status = el("p", { role: "status" });
  const [sort, active] = [createSort(app), createActiveFilters(app)];
  const drawers = [
    ...(app.map.fields.size ? [{ label: "Filter", ...createFilterPanel(app) }] : []),
    { label: "Download", ...createDownloads(app) },
  ];
  const bar = el("div", { class: "line" }, status, sort.node, drawerButtons(drawers));
  const node = el("div", { class: "controls" }, bar, ...drawers.map((drawer) => drawer.node), active.node);
  const draw = (view) => {
    const [count, all] = [view.listed.length, view.scope?.size ?? app.map.documents.length];
    const text = `${count < all ? `${formatted(count)} of ` : ""}${counted(all, "document")}`;
    if (status.textContent !== text) status.textContent = text;
    for (const part of [sort, active, ...drawers]) part.draw(view);
  };
  return { node, draw };
}
