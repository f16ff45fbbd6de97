// The tree and the list of results. Rows are made only when they are asked for, so a field of any size opens at once.
import { button, el, inRow, nameElement } from "../../../page/scripts/dom.js";
import { formatted, percent } from "../../../page/scripts/wording.js";
import { edgesBelow, pathTo, walkedEdge } from "./field.js";

const ROWS_AT_ONCE = 100;
const SURE = 0.6;

/** Return a decision with its chance, which is marked if `sure`, the chance of being right, is low. */
export function decision(words, chance, sure = chance) {
  const shown =
    chance !== undefined && el("span", { class: sure < SURE ? "chance low" : "chance" }, percent(chance, 1));
  return el("span", { class: "decision" }, el("span", {}, words), " ", shown);
}

export function relationOf(edge) {
  return decision(edge?.relation?.replace("_", " "), edge?.confidence);
}

export function kindOf(category) {
  return decision(category.kind ?? "left out", category.confidence);
}

export function relevanceOf(category, words) {
  return decision(words, category.relevance, category.kind ? category.relevance : 1 - category.relevance);
}

export function nameLink(category) {
  const href = `#${encodeURIComponent(category.name.toWellFormed())}`;
  return nameElement("a", { href }, category.name, category.language);
}

function row(category, edge, before, after) {
  const name = el("span", { class: "name" }, before, el("span", {}, nameLink(category), " ", after));
  const cells = [name, kindOf(category), relationOf(edge), relevanceOf(category)];
  return el("div", { class: `row ${category.kind ?? "left-out"}` }, cells);
}

/** Return a list that shows the first of its items, at least `least`, and a button for more. */
export function longList(items, draw, least = 0) {
  const list = el("ul");
  const show = (start, end) => {
    list.append(...items.slice(start, end).map(draw));
    if (end >= items.length) return;
    const showMore = () => {
      more.remove();
      show(end, end + ROWS_AT_ONCE);
      list.children[end].querySelector("a").focus();
    };
    const words = `Show more (${formatted(items.length - end)} left)`;
    const more = el("li", { class: "more" }, button({ class: "plain", onclick: showMore }, words));
    list.append(more);
  };
  show(0, Math.max(ROWS_AT_ONCE, least));
  return list;
}

/** Return a category's part of the tree, open along `way`, which is a path below it. It may stand under several parents. */
export function branch(edge, { way = [], open = way.length > 0, depth = 0, withLeftOut }) {
  const category = edge.child;
  const edges = edgesBelow(category, withLeftOut);
  const draw = (own) => {
    const onWay = own.child === way[0];
    const item = branch(own, { way: onWay ? way.slice(1) : [], depth: depth + 1, withLeftOut });
    if (onWay && way.length === 1) item.firstChild.setAttribute("aria-current", "true");
    return item;
  };
  const setOpen = (wanted) => {
    toggle.setAttribute("aria-expanded", wanted);
    if (wanted) item.append(longList(edges, draw, edges.findIndex((own) => own.child === way[0]) + 1));
    else item.children[1]?.remove();
  };
  const label = `What is under ${category.name}`;
  const toggle = button({ class: "toggle", "aria-label": label, onclick: () => setOpen(!item.children[1]) });
  const count = edges.length > 0 && el("span", { class: "count" }, formatted(edges.length));
  const item = el(
    "li",
    { "--depth": depth },
    row(category, edge, count ? toggle : el("span", { class: "toggle" }), count),
  );
  setOpen(open);
  return item;
}

export function resultRow(category) {
  const names = pathTo(category).map((step) => step.name);
  const path = el("small", {}, inRow(names.slice(0, -1), " › ", category.language));
  return el("li", {}, row(category, walkedEdge(category), null, path));
}
