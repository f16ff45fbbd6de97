// Starting a map, the jobs that have no result yet, and the earlier maps.
import { afresh, api, discard } from "../api.js";
import { askDelete, askFormat, askTitle } from "../maps/dialogs.js";
import { counted, el, inRow, isolate, setChildren } from "../page.js";
import { startTabs } from "../starts/index.js";
import { menu } from "../ui/dialogs.js";
import { ago, column, frame, heading, sections } from "../ui/frame.js";
import { pictured } from "../ui/icons.js";
import { jobList } from "../ui/jobs.js";

const PROMISE =
  "Search the literature, bring your own files or crawl a site. You get a map of named topics to explore and correct.";
const NO_MAPS = "Your maps will be listed here, with every correction that you make.";

function sourceOf(about, { start, source }) {
  return about.sources[source] ?? (start === "files" ? "Files" : "Crawl");
}

function mapRow(about, facts, refresh) {
  const reload = async () =>
    Object.assign(
      facts,
      (await refresh()).find(({ id }) => id === facts.id),
    );
  const rename = ({ title }) =>
    afresh(api.patch(`/maps/${facts.id}`, { version: facts.version, title }), reload).then(refresh);
  const actions = menu({ class: "quiet", "aria-label": `Actions for ${facts.title}` }, pictured("dots"), [
    ["Rename", () => askTitle(facts, rename)],
    ["Download", () => askFormat(about, facts)],
    ["Delete", () => askDelete(() => facts, reload, refresh)],
  ]);
  const warnings = facts.warnings.length > 0 && [
    " · ",
    el("span", { class: "warning" }, counted(facts.warnings.length, "warning")),
  ];
  const sizes = [counted(facts.documents, "document"), counted(facts.topics, "topic")];
  const line = [sourceOf(about, facts.origin.start), ...sizes, ago(facts.changed)].join(" · ");
  const title = el("h3", {}, el("a", { href: `/maps/${facts.id}` }, isolate(facts.title)));
  const names = facts.names.length > 0 && el("p", { class: "names" }, inRow(facts.names, " · "));
  return el("li", {}, el("div", {}, title, names, el("small", {}, line, warnings)), actions);
}

export async function show(about) {
  const [starts, maps] = [el("section", { class: "sheet", "aria-label": "New map" }), el("div")];
  const refresh = async () => {
    const listed = await api.get("/maps");
    const rows = listed.map((facts) => mapRow(about, facts, refresh));
    setChildren(maps, rows.length ? el("ul", { class: "listing" }, rows) : el("p", { class: "blank" }, NO_MAPS));
    return listed;
  };
  const onStarted = async (job, replaced) => {
    if (replaced) await discard(`/jobs/${replaced.id}`);
    location.assign(`/jobs/${job.id}`);
  };
  const onChange = (earlier) => {
    setChildren(starts, startTabs(about, onStarted, { earlier }));
    (starts.querySelector("[autofocus]") ?? starts.querySelector("[aria-selected=true]")).focus();
  };
  const [unfinished, listed] = await Promise.all([api.get("/jobs"), refresh()]);
  const jobs = jobList(unfinished, { onDone: refresh, onChange });
  frame(
    "",
    sections("Maps"),
    column(
      heading("See what is there before you read it", listed.length === 0 && PROMISE),
      starts,
      jobs.node,
      el("section", {}, el("h2", {}, "Your maps"), maps),
      el("p", { class: "colophon" }, `Conspectus ${about.conspectus} keeps everything in ${about.workspace}`),
    ),
  );
  onChange();
}
