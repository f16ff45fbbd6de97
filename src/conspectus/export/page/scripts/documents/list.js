// The list of documents, drawn in pieces as the reader scrolls, so that its length costs nothing.
import { button, el, whenChanged } from "../dom.js";
import { categoryFields } from "./byline.js";
import { documentCard } from "./card.js";

const PIECE = 30;

export function createList(app) {
  let view = null;
  const categories = categoryFields(app.map);
  const cardOf = (doc) => documentCard(app, doc, view, categories);
  const cards = el("ol", { class: "cards" });
  const nothing = el("p", { class: "nothing" }, "No document matches. Try fewer words, or remove a filter.");
  const addPiece = () => {
    const piece = view.listed.slice(cards.children.length, cards.children.length + PIECE);
    const drawn = piece.map(cardOf);
    cards.append(...drawn);
    app.shelf?.complete(piece, () => {
      for (const [i, card] of drawn.entries()) card.replaceWith(cardOf(piece[i]));
    });
    more.hidden = cards.children.length === view.listed.length;
  };
  const more = button({ class: "control more", onclick: addPiece }, "Show more documents");
  new IntersectionObserver((entries) => entries.at(-1).isIntersecting && addPiece()).observe(more);
  const redraw = (next) => {
    view = next;
    nothing.hidden = view.listed.length > 0;
    cards.replaceChildren();
    addPiece();
  };
  return { node: el("div", {}, cards, nothing, more), draw: whenChanged(({ listed }) => [listed], redraw) };
}
