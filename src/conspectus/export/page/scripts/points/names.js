// The topics' names among the points: broad ones first, then narrower ones, then those of the inner maps.
import { button, el, keepChildren } from "../dom.js";
import { arrowKeys, setTabStop } from "../keys.js";
import { countIn } from "../model/groups.js";
import { pathInto } from "../model/inner.js";
import { innerTopicsOf } from "../model/map.js";
import { mainFirst } from "../model/memberships.js";
import { entering, selecting, toggling } from "../model/state.js";
import { remembering } from "../model/view.js";
import { markTopic, relationTo } from "../topics/marks.js";
import { counted, formatted } from "../wording.js";
import { isolated } from "../writing.js";
import { lettered, letteringElement, textWidth } from "./lettering.js";
import { densestSpot, overlap, placedNames } from "./placing.js";

export const NAME_PARTS = { padding: 4, mark: 17, count: 11 }; // In pixels, as in styles/points.css.
const NAMED_SHARE = 0.04; // A narrower topic is named once it has this share of the documents that the frame holds.
const INNER_ZOOM = 1.7;
const SPOT_WEIGHTS = { below: 0.7, elsewhere: 0.35 }; // Of documents with another main topic.
const SLIGHT = { share: 0.1, size: 30 };
const SMALL_FRAME = 560;

function innerButton(app, topic, outer) {
  const onclick = () => {
    const change = entering(app.mapAt(pathInto(app.map, outer)));
    app.update({ ...change, ...selecting(change, topic) });
  };
  const size = counted(topic.documents.size, "document");
  const title = `${isolated(topic.name)}${topic.doubtful ? " (doubtful name)" : ""}, ${size}, in the map of ${isolated(outer.name)}`;
  return button({ class: "inner", title, "aria-label": title, onclick });
}

function nameButton(app, { topic, outer, hue, lettering, width, height }) {
  const onclick = () => app.update(toggling(app.state, topic));
  const node = outer ? innerButton(app, topic, outer) : button({ onclick });
  node.append(letteringElement(lettering));
  if (topic.doubtful) node.append(el("span", { class: "doubtful" }));
  if (!outer) node.append(el("span", { class: "count" }));
  node.style.setProperty("--hue", hue);
  Object.assign(node.style, { width: `${width}px`, height: `${height}px` });
  return node;
}

/** Return the function that gives the names for some places, in the order of their claims to room. */
function nameLister(map, points) {
  const [spots, inners] = [new Map(), new Map()];
  const largest = Math.max(...map.topics.map((topic) => topic.documents.size));
  const mains = new Map(map.documents.map((doc) => [doc, mainFirst(doc)[0]]));
  const nameOf = (topic, depth, outer, camera) => {
    const [share, isSmall] = [topic.documents.size / map.documents.length, camera.width < SMALL_FRAME];
    const weightOf = (main) =>
      outer || main === topic ? 1 : SPOT_WEIGHTS[main.ancestors.has(topic) ? "below" : "elsewhere"];
    if (!spots.has(topic)) {
      const members = [...topic.documents].map((doc) => ({ ...points.get(doc.id), weight: weightOf(mains.get(doc)) }));
      spots.set(topic, densestSpot(members, share, camera.side));
    }
    const size = outer
      ? 12
      : Math.round((isSmall ? 12 : 13) + (isSmall ? 3 : 6) * Math.sqrt(topic.documents.size / largest));
    const type = { size, weight: depth ? 500 : 700, wrapAt: (isSmall ? 8 : 11) * size, widest: 14 * size };
    const lettering = lettered(topic.name, topic.language, type);
    const count = outer
      ? 0
      : Math.ceil(textWidth(` ${formatted(topic.documents.size)}`.replace(/\d/g, "0"), NAME_PARTS.count));
    const width = lettering.width + (topic.doubtful ? NAME_PARTS.mark : 0) + count + 2 * NAME_PARTS.padding;
    const earliest = depth ? Math.max(Math.sqrt(NAMED_SHARE / share), outer ? INNER_ZOOM : 0) : 0;
    const isSlight = share < SLIGHT.share || topic.documents.size < SLIGHT.size;
    const box = { width, height: Math.ceil(lettering.height) + NAME_PARTS.padding };
    return { topic, outer, hue: (outer ?? topic).hue, spot: spots.get(topic), isSlight, lettering, earliest, ...box };
  };
  return (places, camera) => {
    for (const { topic } of places) if (!inners.has(topic)) inners.set(topic, innerTopicsOf(map, topic));
    const inner = places.flatMap(({ topic: outer }) =>
      inners.get(outer).map((topic) => ({ topic, outer, depth: Infinity })),
    );
    const taken = new Set(places.map(({ topic }) => topic.name));
    return [...places, ...inner]
      .sort((a, b) => a.depth - b.depth || b.topic.documents.size - a.topic.documents.size)
      .filter(
        ({ topic, outer }) => topic.documents.size > 0 && (!outer || (!taken.has(topic.name) && taken.add(topic.name))),
      )
      .map(({ topic, depth, outer }) => nameOf(topic, depth, outer, camera));
  };
}

/** Return `{node, paint(view)}`. That gives the names in sight, each with its box on the screen. */
export function createNames(app, points, camera) {
  const listNames = nameLister(app.map, points);
  const buttons = () => [...node.children];
  const node = el("div", {
    class: "names",
    role: "group",
    "aria-label": "Topics in sight",
    onkeydown: arrowKeys(buttons),
  });
  const namesFor = remembering((places, _width, _height) => placedNames(listNames(places, camera), camera));
  const mark = (name, view) => {
    const { topic, outer } = name;
    name.node ??= nameButton(app, name);
    name.count = outer ? countIn(topic.documents, view.matching) : view.counts.get(topic);
    name.isPale = name.count === 0 || relationTo(view.topic, outer ?? topic) === "other";
    name.marked = view;
    name.node.classList.toggle("pale", name.isPale);
    if (outer) return;
    markTopic(
      name.node,
      view.places.find((place) => place.topic === topic),
      view,
    );
    name.node.setAttribute("aria-pressed", topic === view.topic);
  };
  const paint = (view) => {
    const due = namesFor(view.places, camera.width, camera.height).filter(
      ({ from, topic }) => from <= camera.pose.zoom || topic === view.topic,
    );
    for (const name of due) {
      const { x, y } = camera.onScreen(name.spot);
      name.left = Math.round(x + name.shift.x - name.width / 2);
      name.top = Math.round(y + name.shift.y - name.height / 2);
    }
    const [selected, frame] = [due.find(({ topic }) => topic === view.topic), { ...camera, left: 0, top: 0 }];
    const seen = due.filter(
      (name) => overlap(name, frame) && (!selected || name === selected || !overlap(name, selected)),
    );
    for (const name of seen) {
      if (name.marked !== view) mark(name, view);
      name.node.style.translate = `${name.left}px ${name.top}px`;
    }
    keepChildren(
      node,
      seen.map((name) => name.node),
    );
    setTabStop(buttons(), seen.includes(selected) ? selected.node : undefined);
    return seen;
  };
  return { node, paint };
}
