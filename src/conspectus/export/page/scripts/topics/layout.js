// The geometry of the layered graph. Each topic's tree has a band of rows to itself, and siblings form a column.
// Narrower topics stand beside their broader one or, where the window is too narrow for that, hang below it.

const COLUMN_GAP = { least: 32, most: 80, packed: 26 };
const ROW_GAP = { least: 2, most: 14 };
const TREE_GAP = 2.5; // In row gaps.
const PACKED_GAP = 4;
export const INDENT = 24;
const WRAPPED = 0.62; // The share of its width that a name needs on two lines.
const SHORT_NAME = 140; // Pixels. A name is not wrapped to less.

const sumOf = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
const mostOf = (boxes, size) => Math.max(0, ...boxes.map(size));
const clamp = (value, least, most) => Math.floor(Math.max(least, Math.min(most, value)));

const oneLine = (box) => box.oneLine;
const twoLines = (box) => clamp(Math.max(box.oneLine * WRAPPED, SHORT_NAME), box.longestWord, box.oneLine);

/** Return the width that the longest chain of topics below a box takes, each with the gap before it. */
function widthBelow(box, size, gap) {
  return mostOf(box.children, (child) => gap + size(child) + widthBelow(child, size, gap));
}

/** Return the width of the column for these broader topics, and the gap after it. */
function columnFor(parents, room, packed) {
  const least = mostOf(parents, twoLines);
  if (packed) return { width: least, gap: COLUMN_GAP.packed }; // The width goes to the narrower topics' shared rows.
  // The narrower topics come first: for them a second line costs a row, while a broader topic has rows to spare.
  const left = room - mostOf(parents, (box) => widthBelow(box, oneLine, COLUMN_GAP.least));
  const width = clamp(left, least, mostOf(parents, oneLine));
  const levels = mostOf(parents, (box) => widthBelow(box, () => 0, 1)) || 1;
  return { width, gap: clamp(COLUMN_GAP.least + (left - width) / levels, COLUMN_GAP.least, COLUMN_GAP.most) };
}

/** Give siblings and all below them `x`, `width` and `hangs`, between `x` and `right`. */
export function placeAcross(siblings, x, right, packed) {
  const [room, leastGap] = [right - x, packed ? COLUMN_GAP.packed : COLUMN_GAP.least];
  const parents = siblings.filter((box) => box.children.length > 0 || (box.hasNarrower && !packed));
  const beside = parents.filter((box) => mostOf(parents, twoLines) + widthBelow(box, twoLines, leastGap) <= room);
  const column = columnFor(beside, room, packed);
  for (const box of siblings) {
    const own = clamp(box.oneLine, box.depth === 0 ? column.width : 0, room);
    const hangs = box.children.length > 0 && !beside.includes(box);
    Object.assign(box, { x, hangs, width: beside.includes(box) ? column.width : own });
    placeAcross(box.children, x + (hangs ? INDENT : column.width + column.gap), right, packed);
  }
}

/** Split siblings into rows. Each has its own, unless `packWithin` gives a width up to which leaves may share one. */
function rowsOf(siblings, packWithin) {
  const rows = [];
  for (const box of siblings) {
    const last = rows.at(-1)?.at(-1);
    const x = last && last.x + last.width + PACKED_GAP;
    box.follows = Boolean(last && last.children.length + box.children.length === 0 && x + box.width <= packWithin);
    if (box.follows) rows.at(-1).push(Object.assign(box, { x }));
    else rows.push([box]);
  }
  return rows;
}

function bandOf(row, gap) {
  const [own, below] = [mostOf(row, (box) => box.height), stackHeight(row[0].rows, gap, gap)];
  return row[0].hangs ? own + gap + below : Math.max(own, below);
}

function stackHeight(rows, gap, between) {
  return sumOf(rows.map((row) => bandOf(row, gap) + between)) - between;
}

function stack(rows, top, gap, between) {
  let y = top;
  for (const row of rows) {
    const band = bandOf(row, gap);
    const spare = band - stackHeight(row[0].rows, gap, gap);
    for (const box of row) box.y = Math.round(box.hangs ? y : y + (band - box.height) / 2);
    stack(row[0].rows, y + (row[0].hangs ? spare : spare / 2), gap, gap);
    y += band + between;
  }
}

/** Give each box `y`, with the widest gaps that fit. Return the height used and the gap. */
export function placeDown(boxes, room, packWithin) {
  for (const box of boxes) box.rows = rowsOf(box.children, packWithin);
  const roots = boxes.filter((box) => box.depth === 0);
  const rows = rowsOf(roots, packWithin);
  const heightWith = (gap) => stackHeight(rows, gap, gap * TREE_GAP);
  let gap = ROW_GAP.most;
  while (gap > ROW_GAP.least && heightWith(gap) > room) gap -= 0.5;
  stack(rows, 0, gap, gap * TREE_GAP);
  return { height: Math.ceil(heightWith(gap)), gap };
}
