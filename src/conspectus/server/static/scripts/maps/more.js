// Finding more web pages like those of a topic.
import { api } from "../api.js";
import { el } from "../page.js";
import { crawlLimits } from "../starts/crawl.js";
import { ask } from "../ui/dialogs.js";
import { tool } from "./corrections.js";

const SIGNS_OF_A_REFERENCE = ["doi", "journal", "pmid", "arxiv"];

function isWebPage(doc) {
  return /^https?:\/\//i.test(doc.address) && !SIGNS_OF_A_REFERENCE.some((name) => doc.record.get(name));
}

/** Ask how far to crawl. The `request` names the topic, and may hold the limits of an earlier attempt. */
export function askMore(facts, request, onStarted) {
  const { budget, further } = crawlLimits(request);
  const { topic, inside = "" } = request;
  const plan = "Conspectus crawls on from the topic’s pages, and adds the like ones to this map.";
  const submit = async (values) => onStarted(await api.post(`/maps/${facts.id}/more`, { ...values, topic, inside }));
  const fields = [el("p", {}, plan), el("div", { class: "fields" }, budget, further)];
  ask("Find more like these", { fields, action: "Crawl", submit });
}

/** Return the button, if most of the topic's documents are web pages. */
export function findMoreTool(facts, map, topic, onStarted) {
  const pages = [...topic.documents].filter(isWebPage);
  if (facts.origin.start.start === "search" || pages.length <= topic.documents.size / 2) return null;
  return tool("Find more like these", () => askMore(facts, { topic: topic.id, inside: map.path }, onStarted));
}
