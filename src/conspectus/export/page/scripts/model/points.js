// Where the documents lie in the plane, as in maps/points.py.

export function arePoints(saved, count) {
  return [saved?.x, saved?.y].every(
    (axis) => Array.isArray(axis) && axis.length === count && axis.every(Number.isFinite),
  );
}

/**
 * Return the function that gives `{x, y}` by a document's id, or null for a map without points.
 * While a host fetches them, it gives undefined, and later calls `redraw`. If they cannot be had, it gives null.
 */
export function pointFinder({ points: given, documents }) {
  const read = (saved) =>
    arePoints(saved, documents.length)
      ? new Map(documents.map(({ id }, i) => [id, { x: saved.x[i], y: saved.y[i] }]))
      : null;
  let [points, asked] = [undefined, false];
  if (typeof given !== "function") return arePoints(given, documents.length) ? () => (points ??= read(given)) : null;
  return (redraw) => {
    const take = (saved) => {
      points = read(saved);
      redraw();
    };
    if (!asked) given().then(take);
    asked = true;
    return points;
  };
}
