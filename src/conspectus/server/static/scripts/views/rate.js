// Rating one item of a review after another (Henß 4.5, 5.5 and 6.5).
import { api } from "../api.js";
import { button, el, formatted, isolate, link, settingOf } from "../page.js";
import { field, form, input, radio, submitButton } from "../ui/forms.js";
import { acting, column, frame, mapViews, toast } from "../ui/frame.js";

const GUESSES = ["Conspectus", "Its rival"];

function scaleRow(name, content, levels, required = "") {
  const label = el("div", { id: `about-${name}` }, content);
  const choices = levels.map((level, value) => el("label", {}, radio(name, value, { required }), level));
  return el(
    "div",
    { class: "rated" },
    label,
    el("div", { class: "scale", role: "radiogroup", "aria-labelledby": label.id }, choices),
  );
}

function subjectCard({ title, text, url, terms, documents }) {
  return el(
    "section",
    { class: "sheet subject" },
    el("h1", settingOf(title ?? ""), link(url, title || "A document without a title")),
    terms &&
      el(
        "div",
        { class: "chips" },
        terms.map((term) => el("span", { class: "keyphrase" }, isolate(term))),
      ),
    text && el("p", { ...settingOf(text), tabindex: 0 }, text),
    documents &&
      el(
        "ul",
        {},
        documents.map((heading) => el("li", settingOf(heading), heading)),
      ),
  );
}

function ratingForm({ id, form: { parts, questions, guess }, item }) {
  const next = () => api.get(`/reviews/${id}?after=${item.number}`).then(draw);
  const fields = [
    el("h2", {}, parts.question),
    el(
      "div",
      {},
      item.parts.map((part, i) => scaleRow(`part${i}`, link(part.url, isolate(part.text)), parts.levels)),
    ),
    questions.length > 0 && [
      el("h2", {}, "As a whole"),
      el(
        "div",
        {},
        questions.map(({ question, levels }, i) => scaleRow(`answer${i}`, question, levels)),
        guess && scaleRow("guess", "Whose do you think it is? (optional)", GUESSES, null),
      ),
    ],
    field("Comment (optional)", input({ name: "comment", maxlength: 5000 })),
  ];
  const submit = async (values) => {
    const levels = (list, name) => list.map((_, i) => Number(values[name + i]));
    const rating = { parts: levels(item.parts, "part"), answers: levels(questions, "answer"), comment: values.comment };
    try {
      draw(
        await api.put(`/reviews/${id}/ratings/${item.number}`, {
          ...rating,
          guess: values.guess && Number(values.guess),
        }),
      );
    } catch (error) {
      if (error.status !== 409) throw error;
      await next();
      toast(error.message, { failed: true });
    }
  };
  const actions = [button({ class: "control", onclick: acting(next) }, "Skip"), submitButton("Save and go on")];
  return el("section", { class: "sheet" }, form({ fields, actions, submit }));
}

function draw(review) {
  const results = `/reviews/${review.id}/results`;
  if (!review.item) return location.replace(results);
  const standing = el(
    "div",
    { class: "standing" },
    el("span", { role: "status" }, `${formatted(review.rated)} of ${formatted(review.items)} rated`),
    el("progress", { value: review.rated, max: review.items, "aria-label": "Rated" }),
    el("a", { href: results }, "Results so far"),
  );
  frame(
    `Rate ${review.kind}`,
    mapViews(review.map, "Review"),
    column(standing, subjectCard(review.item.subject), ratingForm(review)),
  );
  scrollTo(0, 0);
}

export async function show(_about, id) {
  draw(await api.get(`/reviews/${id}`));
}
