// The geometry of the layered graph: one column for each depth, and one band of rows for each topic's tree.
// Bands never overlap, so a topic with nothing narrower may run on under the columns to its right.

const COLUMN_GAP = { least: 34, most: 96 };
const ROW_GAP = { least: 2, most: 14 };
const TREE_GAP = 2.5; // In row gaps.
const WRAPPED = 0.58; // The share of its width that a name needs on two lines.

const sumOf = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
const clamp = (value, { least, most }) => Math.min(most, Math.max(least, value));

/** Widen the given columns towards what they want, as far as the room goes. */
function widen(columns, room, chosen) {
  const spare = room - sumOf(columns.map((column) => column.width));
  const lack = sumOf(chosen.map((column) => column.wanted - column.width));
  if (spare <= 0 || lack <= 0) return;
  for (const column of chosen) column.width += Math.floor((column.wanted - column.width) * Math.min(1, spare / lack));
}

function columnsFor(boxes, room) {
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
  widen(columns, room, columns);
  return { widths: columns.map((column) => column.width), cramped };
}

/** Give each box `x` and `width`. Return the width used, and whether names need more than two lines. */
export function placeAcross(boxes, room) {
  const gaps = Math.max(...boxes.map((box) => box.depth));
  const { widths, cramped } = columnsFor(boxes, room - gaps * COLUMN_GAP.least);
  const gap = Math.floor(clamp((room - sumOf(widths)) / (gaps || 1), COLUMN_GAP));
  for (const box of boxes) {
    const column = widths[box.depth];
    box.x = sumOf(widths.slice(0, box.depth)) + box.depth * gap;
    const own = Math.min(box.oneLine, Math.max(column, room - box.x));
    box.width = box.hasNarrower ? column : Math.max(own, box.depth === 0 ? column : 0);
  }
  return { width: Math.max(...boxes.map((box) => box.x + box.width)), cramped };
}

function bandOf(box, gap) {
  return Math.max(box.height, stackHeight(box.children, gap, gap));
}

function stackHeight(boxes, gap, between) {
  return sumOf(boxes.map((box) => bandOf(box, gap) + between)) - between;
}

function stack(boxes, top, gap, between) {
  let y = top;
  for (const box of boxes) {
    const band = bandOf(box, gap);
    box.y = Math.round(y + (band - box.height) / 2);
    stack(box.children, y + (band - stackHeight(box.children, gap, gap)) / 2, gap, gap);
    y += band + between;
  }
}

/** Give each box `y`, with the widest gaps that fit. Return the height used and the gap. */
export function placeDown(boxes, room) {
  const roots = boxes.filter((box) => box.depth === 0);
  const heightWith = (gap) => stackHeight(roots, gap, gap * TREE_GAP);
  let gap = ROW_GAP.most;
  while (gap > ROW_GAP.least && heightWith(gap) > room) gap -= 0.5;
  stack(roots, 0, gap, gap * TREE_GAP);
  return { height: Math.ceil(heightWith(gap)), gap };
}
