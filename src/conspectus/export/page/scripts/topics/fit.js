// Fitting the graph to its window: the largest type at which it needs no scrolling, measured by the browser.
import { placeAcross, placeDown } from "./layout.js";

// Steps between the densest and the roomiest type; styles/graph.css says what they mean in pixels.
const ROOMINESS = [1, 0.8, 0.6, 0.45, 0.3, 0.15, 0];
const LONGEST_WORD = 230; // Pixels. A longer word is broken.

/** Set all widths and then read all sizes, so that the browser lays out once and not once for each box. */
function measure(boxes, widthOf, read) {
  for (const box of boxes) box.node.style.width = widthOf(box);
  for (const box of boxes) Object.assign(box, read(box.node));
}

function tryRoominess(canvas, boxes, room, roominess) {
  canvas.style.setProperty("--room", roominess);
  // offsetWidth is rounded, and a box that is a fraction too narrow would wrap.
  const [oneLine, narrowest, placed] = [() => "max-content", () => "min-content", (box) => `${box.width}px`];
  measure(boxes, oneLine, (node) => ({ oneLine: node.offsetWidth + 1 }));
  measure(boxes, narrowest, (node) => ({ longestWord: Math.min(node.offsetWidth + 1, LONGEST_WORD) }));
  const across = placeAcross(boxes, room.width);
  measure(boxes, placed, (node) => ({ height: node.offsetHeight }));
  return { ...across, ...placeDown(boxes, room.height) };
}

/** Return a box `{node, x, y, width, height}` for each place, and the size of the whole. */
export function fitGraph(canvas, places, nodeOf, room) {
  const above = new Set(places.flatMap((place) => place.broader));
  const boxOf = new Map(places.map((p) => [p, { node: nodeOf(p), depth: p.depth, hasNarrower: above.has(p) }]));
  for (const [place, box] of boxOf) box.children = place.children.map((child) => boxOf.get(child));
  let size;
  for (const roominess of ROOMINESS) {
    size = tryRoominess(canvas, [...boxOf.values()], room, roominess);
    if (size.height <= room.height && !size.cramped) break;
  }
  return { boxOf, width: size.width, height: size.height };
}
