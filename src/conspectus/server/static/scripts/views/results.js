// What a review found: for each question, the share of each source's ratings at each level.
import { api, download } from "../api.js";
import { button, counted, el, formatted, isolate, percent } from "../page.js";
import { itemPath } from "../reviews/rated.js";
import { confirmFirst } from "../ui/dialogs.js";
import { acting, column, frame, heading, mapViews } from "../ui/frame.js";

const HUES = [255, 60, 200, 20];

const sumOf = (counts) => counts.reduce((sum, count) => sum + count, 0);

function chart({ question, levels, counts }, sources) {
  const highest = Math.max(...counts.flatMap((own) => own.map((count) => count / (sumOf(own) || 1)))) || 1;
  const bar = (own, source, level) => {
    const title = `${sources[source]}, ${levels[level]}: ${formatted(own[level])} of ${formatted(sumOf(own))}`;
    const height = own[level] / (sumOf(own) || 1) / highest;
    return el(
      "i",
      { "--hue": HUES[source], "--height": height, role: "img", title },
      el("span", {}, sumOf(own) ? percent(own[level], sumOf(own)) : "–"),
    );
  };
  const groups = levels.map((name, level) =>
    el(
      "div",
      {},
      el(
        "div",
        { class: "bars" },
        counts.map((own, source) => bar(own, source, level)),
      ),
      name,
    ),
  );
  const key = counts.map((own, source) => {
    const good = sumOf(own)
      ? `${percent(own[2] + own[3], sumOf(own))} in the upper two, of ${counted(sumOf(own), "rating")}`
      : "no ratings yet";
    return el("li", { "--hue": HUES[source] }, el("b", {}, sources[source]), ` ${good}`);
  });
  return el(
    "figure",
    { class: "sheet chart" },
    el("h2", {}, question),
    el("div", { class: "groups" }, groups),
    el("ul", {}, key),
  );
}

function actionsFor({ id, map, rated, items }) {
  const remove = () => api.delete(`/reviews/${id}`).then(() => location.assign(`/maps/${map}/review`));
  const askDelete = () =>
    confirmFirst("Delete the review?", "Its ratings go with it. This cannot be undone.", "Delete", remove);
  const last = Number(new URLSearchParams(location.search).get("last"));
  return el(
    "div",
    { class: "tools" },
    last > 0 && el("a", { class: "control", href: itemPath(id, last) }, "Back"),
    rated < items && el("a", { class: "control primary", href: `/reviews/${id}` }, "Go on rating"),
    rated > 0 && el("a", { class: "control", href: `/reviews/${id}?rated` }, "Your ratings"),
    rated > 0 &&
      button({ class: "control", onclick: acting(() => download(`/reviews/${id}/download`)) }, "Download the ratings"),
    button({ class: "control", onclick: askDelete }, "Delete"),
  );
}

function learningFrom({ learning: { file, command, missing }, kind }) {
  const lack = ({ what, least, found }) =>
    el("li", {}, `${formatted(least)} ${what}: ${formatted(least - found)} more`);
  const wayOut =
    kind === "pages"
      ? "Change a rating, or review another crawl."
      : `“conspectus train ${kind}” takes the downloads of several reviews together.`;
  const content = command
    ? [el("p", {}, `Run this in the folder where you saved the download as ${file}:`), el("code", {}, command)]
    : [
        el("p", {}, "The command for that needs at least:"),
        el("ul", {}, missing.map(lack)),
        missing.some((need) => !need.reachable) &&
          el("p", {}, el("b", {}, "This review has too few items left to reach that. "), wayOut),
      ];
  return el("section", { class: "sheet learning" }, el("h2", {}, "Learn from the ratings"), content);
}

export async function show(_about, id) {
  const review = await api.get(`/reviews/${id}/results`);
  const { kind, rated, items, sources, guesses, comments } = review;
  const guessed = guesses.made ? ` You told the source rightly in ${guesses.right} of ${guesses.made} guesses.` : "";
  const remarks = comments.map(({ item, about, text }) =>
    el(
      "li",
      {},
      el(
        "div",
        {},
        el("p", { dir: "auto" }, text),
        el("small", {}, el("a", { href: itemPath(id, item) }, isolate(about))),
      ),
    ),
  );
  frame(
    "Results",
    mapViews(review.map, "Review"),
    column(
      heading(`Review of ${kind}`, `${formatted(rated)} of ${counted(items, "item")} rated.${guessed}`),
      actionsFor(review),
      rated
        ? review.charts.map((own) => chart(own, sources))
        : el("p", { class: "blank" }, "The charts appear with the first rating."),
      remarks.length > 0 &&
        el("section", {}, el("h2", {}, "Comments"), el("ul", { class: "listing remarks" }, remarks)),
      learningFrom(review),
    ),
  );
}
