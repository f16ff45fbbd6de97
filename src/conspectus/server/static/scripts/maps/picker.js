// Choosing one topic of a map, from its outline.
import { el, formatted, isolate, partTest } from "../page.js";
import { ask } from "../ui/dialogs.js";
import { input, radio } from "../ui/forms.js";

const LONG_LIST = 8;

/** Ask for a topic that passes `allowed`, and give `submit` its id. With `top`, that is a choice too, and gives null. */
export function pickTopic(map, { title, explanation, action, allowed, top, submit }) {
  const choice = (value, name, attributes, count) =>
    el(
      "label",
      attributes,
      radio("topic", value, { required: "" }),
      isolate(name, map.language),
      el("small", {}, count),
    );
  const topics = map.topics.filter(allowed).sort((a, b) => a.rank - b.rank);
  const rows = topics.map((topic) => {
    const depth = topics.filter((other) => topic.ancestors.has(other) && other.rank < topic.rank).length;
    return choice(topic.id, topic.name, { "--depth": Math.min(depth, 3) }, formatted(topic.documents.size));
  });
  if (top) rows.unshift(choice("", top, { class: "top" }));
  const oninput = ({ target }) => {
    for (const row of rows) row.hidden = !partTest(target.value)(row.querySelector("bdi").textContent);
  };
  const fields = [
    el("p", { dir: "auto" }, rows.length ? explanation : "There is no topic to choose."),
    rows.length > LONG_LIST &&
      input({ type: "search", placeholder: "Find a topic", "aria-label": "Find a topic", oninput }),
    rows.length > 0 && el("div", { class: "picker", role: "radiogroup", "aria-label": "Topics" }, rows),
  ];
  ask(title, { fields, action, submit: async ({ topic }) => topic === undefined || submit(topic || null) });
}
