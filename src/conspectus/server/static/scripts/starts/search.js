// Documents from a search.
import { api } from "../api.js";
import { el } from "../page.js";
import { checkbox, field, input, select } from "../ui/forms.js";

function create(about, last) {
  const example = 'green roofs "heat island"';
  const query = input({ name: "query", required: "", autofocus: "", placeholder: example, value: last.query });
  const limit = input({ type: "number", name: "limit", min: 1, max: 10_000, required: "", value: last.limit ?? 300 });
  return {
    fields: [
      el("div", { class: "whole large" }, field("Query", query)),
      field("Source", select("source", Object.entries(about.sources), last.source)),
    ],
    options: [field("Most results", limit), checkbox("raw", "The query is in the source’s own syntax", last.raw)],
    send: (values) => api.post("/search", values),
  };
}

export const search = { label: "Search", create };
