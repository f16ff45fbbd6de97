// All that was decided about one category.
import { el, link } from "../../../page/scripts/dom.js";
import { pathTo } from "./field.js";
import { kindOf, longList, nameLink, relationOf, relevanceOf } from "./rows.js";

const DECIDED_BY = {
  root: "as its root",
  model: "by the model",
  answer: "by an answer",
  path: "as the way to an answer",
};

export function details(category) {
  const steps = pathTo(category).slice(0, -1);
  const links = category.above.filter((edge) => edge.relation);
  const verdict = `${category.kind ? "kept" : "left out"} ${DECIDED_BY[category.decidedBy]}`;
  return [
    el(
      "p",
      { class: "path" },
      steps.map((step) => [nameLink(step), " › "]),
    ),
    el("h2", { dir: "auto" }, category.name),
    category.definition && el("p", { dir: "auto" }, category.definition),
    el("dl", {}, [
      [el("dt", {}, "In the field"), el("dd", {}, relevanceOf(category, verdict))],
      category.kind && [el("dt", {}, "Kind"), el("dd", {}, kindOf(category))],
      category.aliases.length > 0 && [el("dt", {}, "Also called"), el("dd", {}, category.aliases.join("; "))],
    ]),
    links.length > 0 && [
      el("h3", {}, "Links to its parents"),
      longList(links, (edge) => el("li", { class: "parent" }, relationOf(edge), nameLink(edge.parent))),
    ],
    category.uri && el("p", {}, link(category.uri, "Open it at the source")),
  ];
}
