// Fitting the graph to its window: the largest type at which it needs no scrolling, measured by the browser.
import { placeAcross, placeDown } from "./layout.js";

// The attempts, roomiest first. styles/graph.css says what a roominess means in pixels. When one row for each topic is
// too many even in small type, siblings share rows; when that is too many as well, the graph scrolls.
const SINGLE = [1, 0.8, 0.6, 0.45, 0.3, 0.15, 0].map((roominess) => ({ roominess, packed: false }));
const PACKED = [0.45, 0.3, 0.15, 0, -0.25].map((roominess) => ({ roominess, packed: true }));
const SCROLLING = { roominess: 0, packed: true };
const LOWEST_ROW = 20; // Pixels, with the gap, at a roominess of 0.
const AIRY_GAP = 7; // Pixels between rows that the roomiest type needs, or it looks crammed.
const LONGEST_WORD = 230; // Pixels. A longer word is broken.

/** Set all widths and then read all sizes, so that the browser lays out once and not once for each box. */
function measure(boxes, widthOf, read) {
  for (const box of boxes) box.node.style.width = widthOf(box);
  for (const box of boxes) Object.assign(box, read(box.node));
}

function attempt(canvas, boxes, room, { roominess, packed }) {
  canvas.style.setProperty("--room", roominess);
  // offsetWidth is rounded, and a box that is a fraction too narrow would wrap.
  const [oneLine, narrowest, placed] = [() => "max-content", () => "min-content", (box) => `${box.width}px`];
  measure(boxes, oneLine, (node) => ({ oneLine: node.offsetWidth + 1 }));
  measure(boxes, narrowest, (node) => ({ longestWord: Math.min(node.offsetWidth + 1, LONGEST_WORD) }));
  const roots = boxes.filter((box) => box.depth === 0);
  placeAcross(roots, 0, room.width, packed);
  const cramped = roominess > 0 && boxes.some((box) => box.hangs); // Smaller type may keep the layers.
  measure(boxes, placed, (node) => ({ height: node.offsetHeight }));
  const { height, gap } = placeDown(boxes, room.height, packed ? room.width : 0);
  const width = Math.max(...boxes.map((box) => box.x + box.width));
  return { width, height, packed, fits: height <= room.height && gap >= AIRY_GAP * roominess && !cramped };
}

/** Return the first attempt that fits, by bisection: each costs three layouts of the browser's. */
function firstThat(fits, attempts) {
  if (attempts.length === 0) return null;
  const middle = attempts.length >> 1;
  if (fits(attempts[middle])) return firstThat(fits, attempts.slice(0, middle)) ?? attempts[middle];
  return firstThat(fits, attempts.slice(middle + 1));
}

/** Return a box `{node, x, y, width, height}` for each place, and the size of the whole. */
export function fitGraph(canvas, places, nodeOf, room) {
  const above = new Set(places.flatMap((place) => place.broader));
  const boxOf = new Map(places.map((p) => [p, { node: nodeOf(p), depth: p.depth, hasNarrower: above.has(p) }]));
  for (const [place, box] of boxOf) box.children = place.children.map((child) => boxOf.get(child));
  const rows = places.filter((place) => place.children.length === 0).length;
  const tried = (settings) => attempt(canvas, [...boxOf.values()], room, settings);
  const fits = (settings) => tried(settings).fits;
  const single = rows * LOWEST_ROW <= room.height && firstThat(fits, SINGLE);
  const size = tried(single || firstThat(fits, PACKED) || SCROLLING);
  return { boxOf, ...size };
}
