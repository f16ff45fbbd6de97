// A lasso is a polygon among the points. As text it is its steps from corner to corner, so the address stays short.

const LASSO_PRECISION = 4; // Steps in one unit of the plane, which is several pixels at the deepest zoom.

export function isLasso(text) {
  return /^-?[\da-z]{1,6}(\.-?[\da-z]{1,6}){5,}$/.test(text) && text.split(".").length % 2 === 0;
}

/** Return the corners that keep a line within `tolerance` of its course (Douglas and Peucker). */
function simplified(line, tolerance) {
  const [first, last] = [line[0], line.at(-1)];
  const [dx, dy] = [last.x - first.x, last.y - first.y];
  const offsets = line.map(({ x, y }) => {
    const along = Math.min(1, Math.max(0, ((x - first.x) * dx + (y - first.y) * dy) / (dx * dx + dy * dy || 1)));
    return Math.hypot(x - first.x - along * dx, y - first.y - along * dy);
  });
  const at = offsets.indexOf(Math.max(...offsets));
  if (offsets[at] <= tolerance) return [first, last];
  return [...simplified(line.slice(0, at + 1), tolerance), ...simplified(line.slice(at), tolerance).slice(1)];
}

export function lassoText(line, tolerance) {
  const numbers = simplified(line, tolerance).flatMap(({ x, y }) => [x, y].map((n) => Math.round(n * LASSO_PRECISION)));
  return numbers.map((number, i) => (number - (numbers[i - 2] ?? 0)).toString(36)).join(".");
}

export function lassoCorners(text) {
  const steps = text ? text.split(".").map((step) => Number.parseInt(step, 36) / LASSO_PRECISION) : [];
  const corners = [];
  for (let i = 0, x = 0, y = 0; i < steps.length; i += 2) {
    [x, y] = [x + steps[i], y + steps[i + 1]];
    corners.push({ x, y });
  }
  return corners;
}

/** By the winding number, so that what a hand circles twice stays inside. */
function encloses(corners, { x, y }) {
  let [winding, from] = [0, corners.at(-1)];
  for (const to of corners) {
    const crosses = from.y <= y !== to.y <= y && x < from.x + ((y - from.y) / (to.y - from.y)) * (to.x - from.x);
    if (crosses) winding += Math.sign(to.y - from.y);
    from = to;
  }
  return winding !== 0;
}

/** Return the documents within a lasso: all if there is none, and none while the points have not come. */
export function lassoed(documents, text, points) {
  const corners = lassoCorners(text);
  return text ? documents.filter((doc) => points && encloses(corners, points.get(doc.id))) : documents;
}
