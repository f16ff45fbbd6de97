// Starts the page. The address holds the name of the chosen category, so that links and the Back button work.
import { el, isolate, setChildren } from "../../../page/scripts/dom.js";
import { counted, formatted } from "../../../page/scripts/wording.js";
import { details } from "./details.js";
import { matching, pathTo, readField, sureness } from "./field.js";
import { branch, longList, resultRow } from "./rows.js";

const data = JSON.parse(document.getElementById("ontology-data").textContent);
const field = readField(data);
const query = el("input", {
  type: "search",
  dir: "auto",
  placeholder: "Search names",
  "aria-label": "Search names",
  oninput: drawRows,
});
const leftOut = el("input", { type: "checkbox", onchange: drawRows });
const doubtsFirst = el("input", { type: "checkbox", onchange: drawRows });
const status = el("span", { role: "status" });
const rows = el("div", { class: "rows" });
const pane = el("div", { class: "details" });

function chosen() {
  try {
    return field.named.get(decodeURIComponent(location.hash.slice(1))) ?? field.root;
  } catch {
    return field.root;
  }
}

function drawRows() {
  const isList = query.value.trim() || doubtsFirst.checked;
  setChildren(rows, isList ? results() : tree());
  rows.parentNode.scrollTop = 0;
  rows.querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
}

function tree() {
  status.textContent = "Category";
  const way = pathTo(chosen()).slice(1);
  return el("ul", {}, branch({ child: field.root }, { way, open: true, withLeftOut: leftOut.checked }));
}

function results() {
  const all = matching(field.categories, query.value);
  const found = all.filter((category) => category.kind || leftOut.checked);
  if (doubtsFirst.checked) found.sort((a, b) => sureness(a) - sureness(b));
  const hidden = all.length > found.length ? `, and ${formatted(all.length - found.length)} left out` : "";
  status.textContent = `${formatted(found.length)} found${hidden}`;
  return longList(found, resultRow);
}

/** Show the chosen category. The rows stay as they are if it was chosen among them. */
function showChosen() {
  const category = chosen();
  const focus = document.activeElement;
  const clicked = focus.hash === location.hash && focus.closest(".row");
  setChildren(pane, details(category));
  pane.parentNode.scrollTop = 0;
  if (clicked) {
    rows.querySelector("[aria-current]")?.removeAttribute("aria-current");
    clicked.setAttribute("aria-current", "true");
    return;
  }
  query.value = "";
  doubtsFirst.checked = false;
  leftOut.checked ||= !category.kind;
  drawRows();
}

function summary() {
  const classes = field.categories.filter((category) => category.kind === "class").length;
  const others = `${counted(data.entities.length - classes, "individual")} and ${counted(data.links.length, "link")}`;
  return `${formatted(classes)} ${classes === 1 ? "class" : "classes"}, ${others}, from ${data.source}`;
}

const headings = ["Kind", "Link to parent", "In the field"].map((words) => el("span", {}, words));
document.body.append(
  el("header", {}, [
    el("div", {}, el("h1", {}, isolate(field.root.name, data.language)), el("p", {}, summary())),
    query,
    el("label", {}, doubtsFirst, "Least sure first"),
    el("label", {}, leftOut, `Show the ${formatted(data.rejections.length)} left out`),
  ]),
  el("main", {}, el("div", { class: "row headings" }, status, headings), rows),
  el("aside", {}, pane, el("footer", {}, "Percentages are the model's estimates. ", data.credit)),
);
// A click does not give a link the focus in every browser.
rows.addEventListener("click", (event) => event.target.closest("a")?.focus());
addEventListener("hashchange", showChosen);
showChosen();
