// One click is one choice. A choice moves things, so the rest of a double click would hit what has come in its place.
import { el } from "../page.js";

const DOUBLE_CLICK_MILLISECONDS = 500; // As Windows and macOS have it.

/** Cover the spot of a click for a moment, so that another click there reaches nothing. A key's click has no spot. */
export function coverClick(event) {
  if (!(event instanceof MouseEvent) || event.detail === 0) return;
  const onmousedown = (next) => next.preventDefault(); // The focus stays where it is.
  const node = el("div", { class: "cover", "--x": `${event.clientX}px`, "--y": `${event.clientY}px`, onmousedown });
  document.documentElement.append(node); // A view that is drawn anew replaces all of the body.
  setTimeout(() => node.remove(), DOUBLE_CLICK_MILLISECONDS);
}

/** A key that is held down would press one button after another in the same way. */
export function ignoreHeldKeys() {
  const isHeld = ({ repeat, key, target }) => repeat && key === "Enter" && !target.matches("textarea");
  addEventListener("keydown", (event) => isHeld(event) && event.preventDefault(), true);
}
