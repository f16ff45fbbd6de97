// The categories that the model left out, to search and answer for; and any other category, by its name.
import { el, formatted, isolated, partTest, percent, setChildren } from "../page.js";
import { field, input } from "../ui/forms.js";
import { control } from "../ui/frame.js";
import { categoryRow } from "./cards.js";

const FIRST_ROWS = 8;
const MORE_ROWS = 50;
const labels = ["Yes", "No"];
const WHY = "What hangs only below one of these is lost with it, so the weightiest come first. Do they belong?";

function factsOf({ under, below, chance }) {
  const holds = below > 0 && `${formatted(below)} ${below === 1 ? "subcategory" : "subcategories"}`;
  return [`Under ${isolated(under)}`, holds, `a chance of ${percent(chance, 1)}`].filter(Boolean).join(" · ");
}

/** Return the section's `node`, and `draw(categories, isReady)`. They are null until `find()` has listed them. */
export function leftOutSection({ answer, answerNamed, find }) {
  let [categories, most] = [null, FIRST_ROWS];
  const [title, rows, problem] = [el("h2"), el("div"), el("p", { class: "problem", role: "alert" })];
  const showFirst = (count) => {
    [most, problem.textContent] = [count, ""];
    drawRows();
  };
  const query = input({ type: "search", maxlength: 255, oninput: () => showFirst(FIRST_ROWS) });
  const answerTyped = async (typed, reply) => {
    const failure = await answerNamed(typed, reply);
    if (!failure) query.value = "";
    showFirst(FIRST_ROWS);
    problem.textContent = failure ?? "";
  };
  const drawRows = () => {
    const typed = query.value.trim();
    const tests = typed.split(/\s+/).map(partTest);
    const found = (categories ?? []).filter(({ category }) => tests.every((holds) => holds(category)));
    const shown = found.slice(0, most);
    const isListed = shown.some(({ category }) => category.toLowerCase() === typed.toLowerCase());
    const items = [
      ...shown.map((one) => categoryRow(one.category, answer, { labels, facts: factsOf(one) })),
      typed && !isListed && categoryRow(typed, answerTyped, { labels, facts: "The category of just this name" }),
    ].filter(Boolean);
    const rest = found.length - shown.length;
    const more = rest > 0 && control(`Show more (${formatted(rest)} left)`, () => showFirst(most + MORE_ROWS));
    const next = categories ? more : control("List those left out", find);
    setChildren(
      rows,
      items.length > 0 && el("ul", { class: "listing categories" }, items),
      next && el("div", { class: "tools" }, next),
    );
  };
  const why = el("p", {}, WHY);
  const onsubmit = (event) => event.preventDefault();
  const search = el("form", { role: "search", onsubmit }, field("Search them, or name any other category", query));
  const draw = (listed, isReady) => {
    [categories, rows.inert, why.hidden] = [listed, !isReady, !listed?.length];
    title.textContent = listed
      ? `${listed.length ? formatted(listed.length) : "None"} left out by the model`
      : "Left out";
    drawRows();
  };
  return { node: el("section", { class: "left-out" }, title, why, search, problem, rows), draw };
}
