// The rated items of a review, as blind as their forms.
import { api } from "../api.js";
import { el, inRow, isolate } from "../page.js";
import { column, frame, heading, mapViews } from "../ui/frame.js";

export const itemPath = (review, number) => `/reviews/${review}?item=${number}`;

export async function showRated(id) {
  const [review, items] = await Promise.all([api.get(`/reviews/${id}`), api.get(`/reviews/${id}/ratings`)]);
  const row = ({ number, title, parts, rating }) => {
    const levels = parts.map(({ text }, i) => `${review.form.parts.levels[rating.parts[i]]}: ${text}`);
    const link = el("a", { href: itemPath(id, number) }, `${number}. `, isolate(title || "A document without a title"));
    return el("li", {}, el("div", {}, el("h3", {}, link), el("p", { class: "names" }, inRow(levels, " · "))));
  };
  const tools = [
    review.item && el("a", { class: "control primary", href: `/reviews/${id}` }, "Go on rating"),
    el("a", { class: "control", href: `/reviews/${id}/results` }, "Results"),
  ];
  frame(
    "Your ratings",
    mapViews(review.map, "Review"),
    column(
      heading("Your ratings", "Open one to see it again, change it or take it back."),
      el("div", { class: "tools" }, tools),
      items.length
        ? el("ul", { class: "listing" }, items.map(row))
        : el("p", { class: "blank" }, "Nothing is rated yet."),
    ),
  );
}
