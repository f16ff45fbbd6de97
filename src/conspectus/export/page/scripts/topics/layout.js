// The geometry of the layered graph: one column for each depth, and one band of rows for each topic's tree.
// Bands never overlap, so a topic with nothing narrower may run on under the columns to its right.

const COLUMN_GAP = { least: 38, most: 96, packed: 26 };
const ROW_GAP = { least: 2, most: 14 };
const TREE_GAP = 2.5; // In row gaps.
const PACKED_GAP = 4;
const WRAPPED = 0.64; // The share of its width that a name needs on two lines.

const sumOf = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
const clamp = (value, { least, most }) => Math.min(most, Math.max(least, value));

/** Widen the given columns towards what they want, as far as the room goes. */
function widen(columns, room, chosen) {
  const spare = room - sumOf(columns.map((column) => column.width));
  const lack = sumOf(chosen.map((column) => column.wanted - column.width));
  if (spare <= 0 || lack <= 0) return;
  for (const column of chosen) column.width += Math.floor((column.wanted - column.width) * Math.min(1, spare / lack));
}

function columnsFor(boxes, room, packed) {
  const depths = Math.max(...boxes.map((box) => box.depth)) + 1;
  const columns = Array.from({ length: depths }, (_, depth) => {
    const held = boxes.filter((box) => box.depth === depth && (box.hasNarrower || depth === depths - 1));
    const wanted = Math.max(...held.map((box) => box.oneLine));
    const least = Math.max(...held.map((box) => box.longestWord));
    return { width: least, wanted: Math.max(least, Math.ceil(wanted * WRAPPED)), oneLine: wanted };
  });
  widen(columns, room, columns);
  const cramped = columns.some((column) => column.width < column.wanted);
  for (const column of columns) column.wanted = column.oneLine;
  // The last column comes first: there a second line costs a row, while a broader topic has rows to spare.
  widen(columns, room, columns.slice(-1));
  if (!packed) widen(columns, room, columns);
  return { widths: columns.map((column) => column.width), cramped };
}

/** Give each box `x` and `width`. Return whether some name gets less room than two lines need.
 * When `packed`, broader topics take two lines and small gaps, which leaves the width to their narrower ones. */
export function placeAcross(boxes, room, packed) {
  const gaps = Math.max(...boxes.map((box) => box.depth));
  const { widths, cramped } = columnsFor(boxes, room - gaps * (packed ? COLUMN_GAP.packed : COLUMN_GAP.least), packed);
  const gap = packed ? COLUMN_GAP.packed : Math.floor(clamp((room - sumOf(widths)) / (gaps || 1), COLUMN_GAP));
  for (const box of boxes) {
    const column = widths[box.depth];
    box.x = sumOf(widths.slice(0, box.depth)) + box.depth * gap;
    const own = Math.min(box.oneLine, Math.max(column, room - box.x));
    box.width = box.hasNarrower ? column : Math.max(own, box.depth === 0 ? column : 0);
  }
  return cramped;
}

/** Split siblings into rows. Each has its own, unless `packWithin` gives a width up to which leaves may share one. */
function rowsOf(siblings, packWithin) {
  const rows = [];
  for (const box of siblings) {
    const last = rows.at(-1)?.at(-1);
    const x = last && last.x + last.width + PACKED_GAP;
    box.follows = Boolean(last?.mayShare && box.mayShare && x + box.width <= packWithin);
    if (box.follows) rows.at(-1).push(Object.assign(box, { x }));
    else rows.push([box]);
  }
  return rows;
}

function bandOf(row, gap) {
  return Math.max(...row.map((box) => box.height), stackHeight(row[0].rows, gap, gap));
}

function stackHeight(rows, gap, between) {
  return sumOf(rows.map((row) => bandOf(row, gap) + between)) - between;
}

function stack(rows, top, gap, between) {
  let y = top;
  for (const row of rows) {
    const band = bandOf(row, gap);
    for (const box of row) box.y = Math.round(y + (band - box.height) / 2);
    stack(row[0].rows, y + (band - stackHeight(row[0].rows, gap, gap)) / 2, gap, gap);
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
