// Starting a map, the jobs that have no result yet, and the earlier maps.
import { api } from "../api.js";
import { askDelete, askFormat, askTitle } from "../maps/dialogs.js";
import { counted, el, inRow, isolate, setChildren } from "../page.js";
import { startTabs } from "../starts/index.js";
import { menu } from "../ui/dialogs.js";
import { ago, column, frame, heading, sections } from "../ui/frame.js";
import { pictured } from "../ui/icons.js";
import { jobCard } from "../ui/jobs.js";

const PROMISE =
  "Search the literature, bring your own files or crawl a site. You get a map of named topics to explore and correct.";
const NO_MAPS = "Your maps will be listed here, with every correction that you make.";

function sourceOf(about, { start, source }) {
  return about.sources[source] ?? (start === "files" ? "Files" : "Crawl");
}

function mapRow(about, facts, refresh) {
  const rename = ({ title }) => {
    const sent = api.patch(`/maps/${facts.id}`, { version: facts.version, title });
    return sent.finally(async () =>
      Object.assign(
        facts,
        (await refresh()).find(({ id }) => id === facts.id),
      ),
    );
  };
  const actions = menu({ class: "quiet", "aria-label": `Actions for ${facts.title}` }, pictured("dots"), [
    ["Rename", () => askTitle(facts, rename)],
    ["Download", () => askFormat(about, facts)],
    ["Delete", () => askDelete(facts, refresh)],
  ]);
  const sizes = [counted(facts.documents, "document"), counted(facts.topics, "topic")];
  const line = [sourceOf(about, facts.origin.start), ...sizes, ago(facts.changed)].join(" · ");
  const title = el("h3", {}, el("a", { href: `/maps/${facts.id}` }, isolate(facts.title)));
  const names = facts.names.length > 0 && el("p", { class: "names" }, inRow(facts.names, " · "));
  return el("li", {}, el("div", {}, title, names, el("small", {}, line)), actions);
}

export async function show(about) {
  const [jobs, maps] = [el("div", { class: "jobs" }), el("div")];
  const refresh = async () => {
    const [listed, unfinished] = await Promise.all([api.get("/maps"), api.get("/jobs")]);
    const rows = listed.map((facts) => mapRow(about, facts, refresh));
    setChildren(maps, rows.length ? el("ul", { class: "listing" }, rows) : el("p", { class: "blank" }, NO_MAPS));
    setChildren(
      jobs,
      unfinished.map((job) => jobCard(job, { onDone: refresh })),
    );
    return listed;
  };
  await refresh();
  const changing = new URLSearchParams(location.search).get("change")?.match(/^\w+$/);
  const earlier = changing && (await api.get(`/jobs/${changing}`).catch(() => null));
  const onStarted = async (job) => {
    if (earlier) await api.delete(`/jobs/${earlier.id}`).catch(() => null);
    location.assign(`/jobs/${job.id}`);
  };
  const starts = startTabs(about, onStarted, { last: earlier?.request });
  frame(
    "",
    sections("Maps"),
    column(
      heading("See what is there before you read it", PROMISE),
      el("section", { class: "sheet", "aria-label": "New map" }, starts),
      jobs,
      el("section", {}, el("h2", {}, "Your maps"), maps),
      el("p", { class: "colophon" }, `Conspectus ${about.conspectus} keeps everything in ${about.workspace}`),
    ),
  );
  starts.querySelector("[autofocus]")?.focus();
}
