// The topics grouped by their kind: an outline for each, side by side.
import { el, keepChildren } from "../dom.js";
import { groupedByKind } from "../model/kinds.js";
import { createTree } from "./outline.js";

function createGroup(app, heading) {
  const tree = createTree(app, heading);
  return { node: el("section", {}, el("h2", {}, heading), tree.node), draw: tree.draw };
}

export function createKinds(app) {
  const groups = new Map(groupedByKind(app.map.topics).map(({ kind, heading }) => [kind, createGroup(app, heading)]));
  const columns = el("div");
  const draw = (view) => {
    const shown = groupedByKind(view.places.map((place) => place.topic));
    const nodes = shown.map(({ kind }) => groups.get(kind).node);
    keepChildren(columns, nodes);
    for (const { kind, places } of shown) groups.get(kind).draw({ ...view, places });
  };
  return { node: el("div", { class: "kinds" }, columns), draw };
}
