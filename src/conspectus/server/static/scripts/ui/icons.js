// Icons, as lines on a square of 24.
import { icon } from "../page.js";

const PATHS = {
  add: "M12 5v14M5 12h14",
  check: "M5 13l4 4L19 7",
  close: "M6 6l12 12M18 6 6 18",
  dots: "M5 12h.1M12 12h.1M19 12h.1",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  redo: "M15 5l5 5-5 5M20 10H9a5 5 0 0 0 0 10h3",
  undo: "M9 5l-5 5 5 5M4 10h11a5 5 0 0 1 0 10h-3",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
};

export function pictured(name) {
  return icon(PATHS[name]);
}
