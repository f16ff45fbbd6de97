// Rating one item of a review after another (Henß 4.5, 5.5 and 6.5).
import { api } from "../api.js";
import { el, formatted, isolate, link, settingOf } from "../page.js";
import { draftOf } from "../reviews/drafts.js";
import { itemPath, showRated } from "../reviews/rated.js";
import { ratingFields, ratingIn } from "../reviews/scales.js";
import { form, submitButton } from "../ui/forms.js";
import { column, control, frame, mapViews, showFailure, toast } from "../ui/frame.js";

const RATED_ELSEWHERE =
  "This item was rated elsewhere meanwhile. That rating is marked “saved”, and yours is still ticked. Save to replace it.";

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

function ratingForm(review) {
  const { id, item } = review;
  const [path, draft] = [`/reviews/${id}/ratings/${item.number}`, draftOf(id, item.number)];
  const unsaved = draft.read();
  const saved = unsaved && item.rating;
  const keep = () => draft.keep(ratingIn(node, review), item.version);
  /** A change that meets a rating from elsewhere shows both. */
  const change = async (send, body, then) => {
    try {
      then(await send(`${path}?version=${item.version}`, body));
    } catch (error) {
      if (error.status !== 409) throw error;
      draw(await api.get(path));
    }
  };
  const submit = () => {
    keep();
    return change(api.put, ratingIn(node, review), (next) => {
      draft.drop();
      goOn(next, item.number);
    });
  };
  const takeBack = () => {
    keep();
    return change(api.delete, undefined, (unrated) => {
      draw(unrated);
      toast("The rating is taken back. Save to give it again.");
    });
  };
  const skip = async () => {
    const next = await api.get(`/reviews/${id}?after=${item.number}`);
    if (next.item?.number === item.number) toast("This is the only item left to rate.");
    else goOn(next, item.number);
  };
  const revert = () => {
    draft.drop();
    draw(review);
  };
  const notice =
    saved && (unsaved.version === item.version ? "Your changes to this rating are not saved yet." : RATED_ELSEWHERE);
  const actions = [
    history.state?.hasPrevious && control("Back", () => history.back()),
    item.rating && control("Take the rating back", takeBack),
    control("Skip", skip),
    submitButton("Save and go on"),
  ];
  const fields = [
    notice &&
      el("div", { class: "unsaved", role: "alert" }, el("p", {}, notice), control("Keep the saved one", revert)),
    ratingFields(review, unsaved?.rating ?? item.rating, saved),
  ];
  const node = form({ fields, actions, submit });
  node.addEventListener("input", keep);
  return el("section", { class: "sheet" }, node);
}

/** Each item has its address, so that the way back is the browser's own. */
function goOn(review, previous) {
  if (!review.item) return location.assign(`/reviews/${review.id}/results?last=${previous}`);
  history.pushState({ hasPrevious: true }, "", itemPath(review.id, review.item.number));
  draw(review);
}

function draw(review) {
  const results = `/reviews/${review.id}/results`;
  const standing = el(
    "div",
    { class: "standing" },
    el("span", { role: "status" }, `${formatted(review.rated)} of ${formatted(review.items)} rated`),
    el("progress", { value: review.rated, max: review.items, "aria-label": "Rated" }),
    review.rated > 0 && el("a", { href: `/reviews/${review.id}?rated` }, "Your ratings"),
    el("a", { href: results }, "Results so far"),
  );
  frame(
    `Rate ${review.kind}`,
    mapViews(review.map, "Review"),
    column(standing, subjectCard(review.item.subject), ratingForm(review)),
  );
  scrollTo(0, 0);
  document.querySelector(".unsaved")?.scrollIntoView({ block: "nearest" });
}

async function open(id) {
  const asked = new URLSearchParams(location.search);
  if (asked.has("rated")) return showRated(id);
  const number = asked.get("item")?.match(/^[1-9]\d{0,5}$/)?.[0];
  const review = await api.get(number ? `/reviews/${id}/ratings/${number}` : `/reviews/${id}`);
  if (!review.item) return location.replace(`/reviews/${id}/results`);
  history.replaceState(history.state, "", itemPath(id, review.item.number));
  draw(review);
}

export async function show(_about, id) {
  addEventListener("popstate", () => open(id).catch(showFailure));
  await open(id);
}
