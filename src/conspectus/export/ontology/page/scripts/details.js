// All that was decided about one category.
import { el, inRow, link, nameElement } from "../../../page/scripts/dom.js";
import { settingOf } from "../../../page/scripts/writing.js";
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
    nameElement("h2", {}, category.name, category.language),
    category.definition && el("p", settingOf(category.definition, category.language), category.definition),
    el("dl", {}, [
      [el("dt", {}, "In the field"), el("dd", {}, relevanceOf(category, verdict))],
      category.kind && [el("dt", {}, "Kind"), el("dd", {}, kindOf(category))],
      category.aliases.length > 0 && [
        el("dt", {}, "Also called"),
        el("dd", {}, inRow(category.aliases, "; ", category.language)),
      ],
    ]),
    links.length > 0 && [
      el("h3", {}, "Links to its parents"),
      longList(links, (edge) => el("li", { class: "parent" }, relationOf(edge), nameLink(edge.parent))),
    ],
    category.uri && el("p", {}, link(category.uri, "Open it at the source")),
  ];
}
