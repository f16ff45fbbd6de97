// Documents from files.
import { api, multipart } from "../api.js";
import { dropzone } from "../ui/dropzone.js";
import { field, input } from "../ui/forms.js";

const KINDS = "RIS, BibTeX, PubMed, CSV, Excel, JSON, PDF, web pages, text, zip archives, or a saved map";

function create(about, last, earlier) {
  const zone = dropzone(about, earlier, "Drop files or a folder here", KINDS);
  const columnField = (label, name) =>
    field(label, input({ name, placeholder: "Found by its name", value: last[name] }));
  return {
    fields: zone.node,
    options: [
      columnField("Text column", "text_column"),
      columnField("Title column", "title_column"),
      columnField("Id column", "id_column"),
    ],
    send: (values) => api.post("/files", multipart({ ...values, ...zone.values() })),
  };
}

export const files = { label: "Files", create };
