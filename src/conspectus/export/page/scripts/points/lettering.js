// A text among the points, measured and broken into lines, so that the screen and the figures set it alike.
import { el } from "../dom.js";
import { settingOf, unbreakable } from "../writing.js";

export const LINE_HEIGHT = 1.15;

let ruler = null;

export function pageFont() {
  return getComputedStyle(document.body).fontFamily;
}

export function textWidth(text, size, weight = 400) {
  ruler ??= { context: el("canvas").getContext("2d"), family: pageFont() };
  ruler.context.font = `${weight} ${size}px ${ruler.family}`;
  return ruler.context.measureText(text).width;
}

/** Return as much of a line as fits, with an ellipsis if that is not all. */
function fitted(line, widthOf, widest) {
  const letters = [...line];
  let kept = line;
  for (let count = letters.length; count > 1 && widthOf(kept) > widest; ) {
    count = Math.min(count - 1, Math.floor((count * widest) / widthOf(kept)));
    kept = `${letters.slice(0, count).join("").trimEnd()}…`;
  }
  return kept;
}

/** Return a text in one line, or in two of about the same width if it is wider than `wrapAt`. */
export function lettered(text, language, { size, weight, wrapAt, widest }) {
  const widthOf = (line) => textWidth(line, size, weight);
  const whole = text.replace(/[\s\p{Cc}]+/gu, " ").trim();
  const [words, width] = [whole.split(/(?<= )/).flatMap(unbreakable), widthOf(whole)];
  const firstWidth = Math.min(0.6 * width, widest);
  let count = width > wrapAt ? 1 : words.length;
  while (count < words.length - 1 && widthOf(words.slice(0, count + 1).join("")) <= firstWidth) count++;
  const parts = [words.slice(0, count), words.slice(count)].map((part) => part.join("").trim());
  const lines = parts.filter(Boolean).map((line) => fitted(line, widthOf, widest));
  const box = { width: Math.ceil(Math.max(0, ...lines.map(widthOf))), height: lines.length * size * LINE_HEIGHT };
  return { lines, size, weight, setting: settingOf(text, language), ...box };
}

export function letteringElement({ lines, size, weight, setting }) {
  const style = { "--size": `${size}px`, "--boldness": weight, "--leading": LINE_HEIGHT };
  return el("bdi", { class: "lettering", ...setting, ...style }, lines.join("\n"));
}
