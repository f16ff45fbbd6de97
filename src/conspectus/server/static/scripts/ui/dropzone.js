// A place to drop or choose files. Its node has `take(dataTransfer)`, for whoever catches the drop.
import { counted, el, setChildren } from "../page.js";
import { closer } from "./frame.js";
import { pictured } from "./icons.js";

const MEGABYTE = 1_000_000;
const MOST_FILES = 1000;
const FILES_NAMED = 6;

function sizeOf(files) {
  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  return { bytes, text: bytes < MEGABYTE ? `${Math.ceil(bytes / 1000)} kB` : `${(bytes / MEGABYTE).toFixed(1)} MB` };
}

async function filesIn(entry) {
  if (entry.isFile) return [await new Promise((done, failed) => entry.file(done, failed))];
  const [reader, found] = [entry.createReader(), []];
  // A folder gives its entries a hundred at a time.
  for (;;) {
    const entries = await new Promise((done, failed) => reader.readEntries(done, failed));
    if (entries.length === 0) return found;
    for (const inner of entries) if (!inner.name.startsWith(".")) found.push(...(await filesIn(inner)));
  }
}

/** It starts with the files that the server has of an `earlier` job. `values()` gives what a request says of all. */
export function dropzone(about, earlier, invitation, kinds) {
  let chosen = [];
  const list = el("ul");
  const row = (name, files) => {
    const remove = closer(`Leave out ${name}`, () => show(chosen.filter((file) => !files.includes(file))));
    return el("li", {}, el("span", {}, name), el("small", {}, sizeOf(files).text), remove);
  };
  const show = (files) => {
    chosen = files;
    const rest = files.slice(FILES_NAMED);
    const named = files.slice(0, FILES_NAMED).map((file) => row(file.name, [file]));
    setChildren(list, named, rest.length > 0 && row(counted(rest.length, "more file"), rest));
  };
  const onchange = () => {
    show([...chosen, ...picker.files]);
    picker.value = "";
  };
  const picker = el("input", { type: "file", multiple: "", onchange });
  const words = el("span", {}, `${invitation}, or `, el("u", {}, "choose files"));
  const target = el("label", {}, picker, kinds && pictured("upload"), words, kinds && el("small", {}, kinds));
  const node = el("div", { class: kinds ? "dropzone whole large" : "dropzone whole" }, target, list);
  node.take = async ({ items }) => {
    const dropped = [...items]
      .filter((item) => item.kind === "file")
      .map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
    const found = await Promise.all(dropped.map(([entry, file]) => (entry ? filesIn(entry) : [file])));
    show([...chosen, ...found.flat()]);
  };
  const values = () => {
    const { bytes, text } = sizeOf(chosen);
    if (bytes > about.upload_megabytes * MEGABYTE) {
      throw new Error(
        `These files have ${text}, and the limit is ${about.upload_megabytes} MB. Add some now and the rest later, or start the app with a higher --upload-limit.`,
      );
    }
    if (chosen.length > MOST_FILES) throw new Error(`Over ${counted(MOST_FILES, "file")} go in a zip archive.`);
    const [files, kept] = [chosen.filter((file) => file instanceof File), chosen.filter((file) => "place" in file)];
    return { files, earlier: earlier?.id, keep: kept.map(({ place }) => place) };
  };
  show(earlier?.files.map((file, place) => ({ ...file, place })) ?? []);
  return { node, values };
}
