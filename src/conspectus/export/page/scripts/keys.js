// Keyboard use of a group of controls: Tab reaches the group once, and the arrow keys move inside it.

const FOCUS_RING = 4;

/** Make one item the group's stop for the Tab key: the one in focus, else the preferred one, else the first. */
export function setTabStop(items, preferred) {
  const stop = items.find((item) => item === document.activeElement) ?? preferred ?? items[0];
  for (const item of items) item.tabIndex = item === stop ? 0 : -1;
}

/** Scroll what a key has focused out from behind the sticky elements `above` and `beside`. To a browser it is in sight. */
export function scrollClear(scroller, target, above, beside) {
  if (!target.matches(":focus-visible")) return;
  const { top, left } = target.getBoundingClientRect();
  const sideways = beside ? left - beside.getBoundingClientRect().right : 0;
  scroller.scrollBy(Math.min(0, sideways), Math.min(0, top - FOCUS_RING - above.getBoundingClientRect().bottom));
}

/** Return a listener for `keydown`. `sideways(position)` may give other targets for the left and right keys. */
export function arrowKeys(itemsNow, sideways = () => ({})) {
  return (event) => {
    const items = itemsNow();
    const at = items.indexOf(event.target);
    if (at < 0 || event.altKey || event.ctrlKey || event.metaKey) return;
    const [previous, next] = [items[at - 1], items[at + 1]];
    const line = { ArrowUp: previous, ArrowLeft: previous, ArrowDown: next, ArrowRight: next };
    const targets = { ...line, Home: items[0], End: items.at(-1), ...sideways(at) };
    if (!(event.key in targets)) return;
    event.preventDefault();
    targets[event.key]?.focus();
    setTabStop(items);
  };
}
