// Waiting for a new map.
import { api } from "../api.js";
import { el } from "../page.js";
import { column, frame } from "../ui/frame.js";
import { jobCard, openResult } from "../ui/jobs.js";

export async function show(_about, id) {
  const job = await api.get(`/jobs/${id}`).catch((error) => (error.status === 404 ? null : Promise.reject(error)));
  if (!job) return location.replace("/"); // It was dismissed, or another took its place.
  const card = jobCard(job, { onDone: openResult, onGone: () => location.assign("/") });
  const back = el("a", { href: "/" }, "Back to your maps");
  const leave = el("p", { class: "colophon" }, el("span", {}, "The work goes on if you leave this page. "), back);
  frame(job.title, null, column(el("div", { class: "waiting" }, card, leave)));
}
