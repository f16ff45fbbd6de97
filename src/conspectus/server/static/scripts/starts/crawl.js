// Documents from a crawl.
import { api, multipart } from "../api.js";
import { el } from "../page.js";
import { dropzone } from "../ui/dropzone.js";
import { checkbox, field, input, linesOf } from "../ui/forms.js";

export function crawlLimits(last = {}) {
  const number = (name, attributes) => input({ type: "number", name, required: "", ...attributes });
  return {
    budget: field("Most requests", number("budget", { min: 1, max: 100_000, value: last.budget ?? 200 })),
    further: [
      field(
        "Least score to keep a page",
        number("threshold", { min: 0, max: 1, step: "any", value: last.threshold ?? 0.5 }),
      ),
      field("Seconds between requests", number("delay", { min: 0, max: 60, step: "any", value: last.delay ?? 1 })),
      checkbox("any_site", "Follow links to other sites", last.any_site),
    ],
  };
}

function create(about, last, earlier) {
  const addresses = (name, rows, placeholder) =>
    el("textarea", { name, rows, placeholder, spellcheck: "false" }, last[name]?.join("\n"));
  const zone = dropzone(about, earlier, "Drop saved pages or bookmarks here");
  const { budget, further } = crawlLimits(last);
  const like = addresses("like", 3, "https://example.org/a-good-page");
  const starts = addresses("starts", 1, "The front pages of their sites");
  return {
    fields: [
      el("div", { class: "whole" }, field("Good pages, one address a line", like)),
      zone.node,
      el("div", { class: "whole" }, field("Start from", starts)),
      budget,
    ],
    options: further,
    send: (values) => {
      const lists = { like: linesOf(values.like), starts: linesOf(values.starts), ...zone.values() };
      return api.post("/crawl", multipart({ ...values, ...lists }));
    },
  };
}

export const crawl = { label: "Crawl", create };
