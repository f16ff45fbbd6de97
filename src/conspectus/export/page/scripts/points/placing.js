// Where each name stands, and from which zoom on. A name never moves or goes as one pans or zooms further in.
import { sampleOf } from "../model/groups.js";
import { clamped } from "./camera.js";

const [SPOTS_TRIED, SPOTS_WEIGHED] = [60, 240];
// The reach of a dense region, as a share of the plane. It grows with the topic, so a broad name stands amid its parts.
const NEARBY = { least: 0.012, byRoot: 0.1, byShare: 0.35 };
const NAME_GAP = { x: 10, y: 5 };
// Where a name may stand beside its spot, as shares of its size. Each is taken only if it shows the name sooner.
const SHIFTS = [
  [0, -1],
  [0, 1],
  [0.5, 0],
  [-0.5, 0],
  [0.4, -1],
  [-0.4, 1],
  [-0.4, -1],
  [0.4, 1],
  [0, -1.7],
  [0, 1.7],
];
const SHIFT_GAP = 13;
const SOONER = 0.85;

/** Return the middle of the region where `{x, y, weight}` are densest. They are a `share` of a plane `side` wide. */
export function densestSpot(members, share, side) {
  const weighed = sampleOf(members, SPOTS_WEIGHED);
  const reach = side * Math.max(NEARBY.least, NEARBY.byRoot * Math.sqrt(share) + NEARBY.byShare * share);
  const around = (spot) => {
    const sum = { x: 0, y: 0, weight: 0 };
    for (const { x, y, weight } of weighed) {
      const pull = weight * Math.max(0, 1 - ((x - spot.x) ** 2 + (y - spot.y) ** 2) / reach ** 2);
      sum.x += pull * x;
      sum.y += pull * y;
      sum.weight += pull;
    }
    return { x: sum.x / sum.weight, y: sum.y / sum.weight, weight: sum.weight };
  };
  return sampleOf(weighed, SPOTS_TRIED)
    .map(around)
    .reduce((best, spot) => (spot.weight > best.weight ? spot : best));
}

/** Return the scale from which two spots `apart` in the plane, with names `shifted` apart on the screen, leave `room`. */
function partingScale(apart, shifted, room) {
  if (apart === 0) return Math.abs(shifted) >= room ? 0 : Infinity;
  return (room - Math.sign(apart) * shifted) / Math.abs(apart);
}

/** Return the zoom from which a name is clear of all that were placed before it. */
function clearFrom(name, shift, placed, fit) {
  let from = name.earliest;
  for (const other of placed) {
    const across = partingScale(
      name.spot.x - other.spot.x,
      shift.x - other.shift.x,
      (name.width + other.width) / 2 + NAME_GAP.x,
    );
    const down = partingScale(
      name.spot.y - other.spot.y,
      shift.y - other.shift.y,
      (name.height + other.height) / 2 + NAME_GAP.y,
    );
    const parted = Math.min(across, down) / fit;
    if (parted > other.from) from = Math.max(from, parted);
  }
  return from;
}

/** Return a name's shifts, kept within the frame while all points are in sight. It would hide a slight topic's points. */
function shiftsOf({ spot, isSlight, width, height }, { home, fit, ...frame }) {
  const within = (shift, offset, room) => clamped(offset * fit + shift, -room / 2, room / 2) - offset * fit;
  return SHIFTS.toSpliced(isSlight ? 2 : 0, 0, [0, 0]).map(([x, y]) => ({
    x: within(x * width, spot.x - home.x, frame.width - width),
    y: within(y * (height / 2 + SHIFT_GAP), spot.y - home.y, frame.height - height),
  }));
}

/** Return the names, each with its `shift` in pixels and the zoom `from` which it shows. The first have their way. */
export function placedNames(names, camera) {
  const placed = [];
  for (const name of names) {
    let best = null;
    for (const shift of shiftsOf(name, camera)) {
      const from = clearFrom(name, shift, placed, camera.fit);
      if (!best || (best.from > 1 && (from <= 1 || from < SOONER * best.from))) best = { shift, from };
      if (best.from <= Math.max(name.earliest, 1)) break;
    }
    placed.push({ ...name, ...best });
  }
  return placed;
}

export function overlap(a, b) {
  return a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height && b.top < a.top + a.height;
}
