// What a mouse, a pen or fingers do among the points. Places are in pixels from the frame's corner.
import { clamped } from "./camera.js";

const SLIP = { mouse: 4, finger: 9 }; // A press that moves no farther is a click.
const REACH = { mouse: 9, finger: 22 };
const WHEEL_RATE = { pixels: 0.0022, lines: 0.07, pinch: 0.012 };

function gapBetween(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function midway(a, b) {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

/** A trackpad's pinch comes as a wheel with Ctrl. */
function wheelFactor({ deltaMode, deltaY, ctrlKey }) {
  const rate = WHEEL_RATE[deltaMode ? "lines" : ctrlKey ? "pinch" : "pixels"];
  return Math.exp(clamped(-deltaY * rate, -0.7, 0.7));
}

/**
 * Move the camera, and tell `on` of the rest: `hover(place, reach)`, `pick(place, reach)`, `trace(line)` while a lasso
 * is drawn, and `lasso(line)` at its end. A drag draws one with Shift, or if `on.isArmed()`.
 */
export function followGestures(frame, camera, on) {
  const held = new Map();
  let [line, moved, hand] = [null, false, "mouse"];
  const placeOf = ({ clientX, clientY }) => {
    const { left, top } = frame.getBoundingClientRect();
    return { x: clientX - left - frame.clientLeft, y: clientY - top - frame.clientTop };
  };
  const trace = (next) => {
    line = next;
    on.trace(line);
  };
  const pointerdown = (event) => {
    if (event.button !== 0) return;
    if (event.isPrimary) held.clear();
    held.set(event.pointerId, placeOf(event));
    [moved, hand] = [held.size > 1, event.pointerType === "touch" ? "finger" : "mouse"];
    line = !moved && (event.shiftKey || on.isArmed()) ? [camera.inPlane(placeOf(event))] : null;
    on.trace(null);
  };
  const pointermove = (event) => {
    const [from, to] = [event.buttons ? held.get(event.pointerId) : null, placeOf(event)];
    if (!from) return on.hover(event.target.closest("button") ? null : to, REACH.mouse);
    if (!moved && gapBetween(from, to) < SLIP[hand]) return;
    moved = true;
    frame.setPointerCapture(event.pointerId); // Not before, or a name would never get its click.
    held.set(event.pointerId, to);
    const other = [...held.values()].find((place) => place !== to);
    if (other)
      camera.drag(midway(from, other), midway(to, other), gapBetween(to, other) / (gapBetween(from, other) || 1));
    else if (line) trace([...line, camera.inPlane(to)]);
    else camera.drag(from, to);
  };
  const pointerup = (event) => {
    if (!held.delete(event.pointerId)) return;
    if (line && moved && event.type === "pointerup") on.lasso(line);
    trace(null);
  };
  const click = (event) => {
    if (moved && event.detail) event.stopPropagation();
    else if (!event.target.closest("button")) on.pick(placeOf(event), REACH[hand]);
  };
  const wheel = (event) => {
    event.preventDefault();
    camera.drag(placeOf(event), placeOf(event), wheelFactor(event));
  };
  const pointerleave = (event) => event.target === frame && on.hover(null);
  const listeners = { pointerdown, pointermove, pointerup, pointercancel: pointerup, pointerleave, click, wheel };
  for (const [type, listener] of Object.entries(listeners)) {
    frame.addEventListener(type, listener, { capture: true, passive: false });
  }
}
