// The colours of points: the hue of a topic's tree, in a shade of the topic's own. As pictures/shades.py.
import { mainFirst } from "../model/memberships.js";
import { clamped } from "./camera.js";

// Lightness, chroma and a turn of the hue, for the topics of one hue in reading order.
const SHADES = [
  [0.62, 0.16, 0],
  [0.46, 0.14, 6],
  [0.76, 0.13, -12],
  [0.55, 0.11, -20],
  [0.7, 0.15, 18],
  [0.39, 0.1, -8],
  [0.53, 0.17, 18],
];
// Lightness on a light and on a dark ground.
const [GREY_LIGHTNESS, PALE_LIGHTNESS] = [
  [0.8, 0.47],
  [0.915, 0.295],
];
// Björn Ottosson's matrices, from Oklab to the cones' responses and from those to linear sRGB.
const TO_CONES = [
  [1, 0.3963377774, 0.2158037573],
  [1, -0.1055613458, -0.0638541728],
  [1, -0.0894841775, -1.291485548],
];
const TO_RGB = [
  [4.0767416621, -3.3077115913, 0.2309699292],
  [-1.2684380046, 2.6097574011, -0.3413193965],
  [-0.0041960863, -0.7034186147, 1.707614701],
];

/** Return red, green and blue, from 0 to 255. */
function fromOklch(lightness, chroma, hue) {
  const times = (matrix, [a, b, c]) => matrix.map((row) => row[0] * a + row[1] * b + row[2] * c);
  const angle = (hue * Math.PI) / 180;
  const cones = times(TO_CONES, [lightness, chroma * Math.cos(angle), chroma * Math.sin(angle)]).map((one) => one ** 3);
  const encoded = (linear) => (linear > 0.0031308 ? 1.055 * linear ** (1 / 2.4) - 0.055 : 12.92 * linear);
  return times(TO_RGB, cones).map((linear) => Math.round(255 * encoded(clamped(linear, 0, 1))));
}

/** The colour of a name on paper. */
export function inkOf(hue) {
  return `rgb(${fromOklch(0.34, 0.09, hue)})`;
}

function dotColour(map, topic, isLit, isDark) {
  if (!topic) return fromOklch((isLit ? GREY_LIGHTNESS : PALE_LIGHTNESS)[Number(isDark)], 0.012, 265);
  if (!isLit) return fromOklch(PALE_LIGHTNESS[Number(isDark)], 0.022, topic.hue);
  const before = map.topics.filter(({ hue, rank }) => hue === topic.hue && rank < topic.rank);
  const [lightness, chroma, turn] = SHADES[before.length % SHADES.length];
  return fromOklch(isDark ? 0.26 + 0.75 * lightness : lightness, chroma, topic.hue + turn);
}

/** Return each document's main topic among those that the slider shows. */
export function mainsAt(map, shown) {
  const isShown = (topic) => topic.position < shown;
  return new Map(map.documents.map((doc) => [doc, mainFirst(doc, doc.topics.filter(isShown))[0]]));
}

/**
 * Return `{colour, isLit, points}` for each colour, from the back to the front. The `lit` documents that a selected
 * topic shares with others take its colour.
 */
export function layersOf(map, located, mains, lit, selected, isDark) {
  const groups = [new Map(), new Map()];
  for (const { doc, x, y } of located) {
    const [main, isLit] = [mains.get(doc), lit.has(doc)];
    const topic = isLit && selected && !main?.ancestors.has(selected) ? selected : main;
    const group = groups[Number(isLit)];
    if (!group.has(topic)) group.set(topic, []);
    group.get(topic).push({ x, y });
  }
  const backFirst = ([a, ofA], [b, ofB]) => Boolean(a) - Boolean(b) || ofB.length - ofA.length;
  return groups.flatMap((group, isLit) =>
    [...group]
      .sort(backFirst)
      .map(([topic, own]) => ({ colour: dotColour(map, topic, isLit, isDark), isLit, points: own })),
  );
}
