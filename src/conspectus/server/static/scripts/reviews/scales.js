// The fields of a rating form, and the rating that they hold.
import { el, isolate, link } from "../page.js";
import { field, input, radio } from "../ui/forms.js";

const GUESSES = ["Conspectus", "Its rival", "No guess"];
const NO_GUESS = 2;

/** A row's `chosen` level is ticked, and its `saved` one is marked. */
function scaleRow(name, content, levels, { chosen, saved, required = "" }) {
  const label = el("div", { id: `about-${name}` }, content);
  const choices = levels.map((level, value) =>
    el(
      "label",
      {},
      radio(name, value, { required, checked: value === chosen ? "" : null }),
      level,
      value === saved && el("small", {}, "saved"),
    ),
  );
  return el(
    "div",
    { class: "rated" },
    label,
    el("div", { class: "scale", role: "radiogroup", "aria-labelledby": label.id }, choices),
  );
}

/** Return the fields, filled in with the rating `chosen`. Another one that is `saved` is shown beside it. */
export function ratingFields({ form: { parts, questions, guess }, item }, chosen, saved) {
  const levelsOf = (pick) => ({ chosen: chosen && pick(chosen), saved: saved && pick(saved) });
  const partRow = ({ url, text }, i) =>
    scaleRow(
      `part${i}`,
      link(url, isolate(text)),
      parts.levels,
      levelsOf((rating) => rating.parts[i]),
    );
  const answerRow = ({ question, levels }, i) =>
    scaleRow(
      `answer${i}`,
      question,
      levels,
      levelsOf((rating) => rating.answers[i]),
    );
  const guesses = { ...levelsOf((rating) => rating.guess), required: null };
  return [
    item.parts.length > 0
      ? [el("h2", {}, parts.question), el("div", {}, item.parts.map(partRow))]
      : el("p", {}, "This source had nothing to offer for the document."),
    questions.length > 0 && [
      el("h2", {}, "As a whole"),
      el(
        "div",
        {},
        questions.map(answerRow),
        guess && scaleRow("guess", "Whose do you think it is? (optional)", GUESSES, guesses),
      ),
    ],
    field(
      "Comment (optional)",
      input({ name: "comment", maxlength: 5000, value: chosen?.comment }),
      saved?.comment && ["Saved: ", isolate(saved.comment)],
    ),
  ];
}

/** Return what a form holds, with null for each level that is not chosen. */
export function ratingIn(node, { form: { questions }, item }) {
  const values = new FormData(node);
  const level = (name) => (values.has(name) ? Number(values.get(name)) : null);
  return {
    parts: item.parts.map((_, i) => level(`part${i}`)),
    answers: questions.map((_, i) => level(`answer${i}`)),
    guess: level("guess") === NO_GUESS ? null : level("guess"),
    comment: values.get("comment"),
  };
}
