// Paints the dots pixel by pixel. That is quicker than thousands of arcs, and needs no graphics card.
import { el } from "../dom.js";
import { remembering } from "../model/view.js";
import { clamped } from "./camera.js";

const PHASES = 4; // The places of a dot within a pixel, along each axis.
const DENSEST_SCREEN = 3;
const FEW_LIT = 0.05; // A smaller share of the points is drawn larger, or it would be lost among the rest.

/** Return the layers, each with the `radius` of its dots on the screen. */
export function sizedLayers(layers, camera) {
  const size = (some) => some.reduce((sum, { points }) => sum + points.length, 0);
  const usual = clamped(Math.min(0.16 * camera.spacing(), 0.44 * camera.spacing() ** 0.62), 0.75, 5.5);
  const lit =
    size(layers.filter(({ isLit }) => isLit)) < FEW_LIT * size(layers) ? Math.max(usual, 1 + 0.9 * usual) : usual;
  return layers.map((layer) => ({ ...layer, radius: layer.isLit ? lit : usual }));
}

/** Return for each phase how much a dot covers of the pixels in its square, from 0 to 255. */
function stampsOf(radius) {
  const reach = Math.ceil(radius);
  const side = 2 * reach + 1;
  const stamp = (_, phase) => {
    const [x, y] = [phase % PHASES, Math.floor(phase / PHASES)].map((part) => reach + (part + 0.5) / PHASES - 0.5);
    const cover = (_, at) => 255 * (radius + 0.5 - Math.hypot((at % side) - x, Math.floor(at / side) - y));
    return Uint8ClampedArray.from({ length: side * side }, cover);
  };
  return { reach, side, covers: Array.from({ length: PHASES ** 2 }, stamp) };
}

/** Lay a colour over a pixel. Both have red in the lowest byte, and red and blue are mixed in one step. */
function blended(under, colour, cover) {
  const alpha = cover + ((((under >>> 24) * (255 - cover)) / 255) | 0);
  const share = ((cover << 8) / alpha) | 0;
  const outer = (Math.imul(colour & 0xff00ff, share) + Math.imul(under & 0xff00ff, 256 - share)) >>> 8;
  const green = ((colour & 0xff00) * share + (under & 0xff00) * (256 - share)) >>> 8;
  return (alpha << 24) | (outer & 0xff00ff) | (green & 0xff00);
}

function stampAll({ data, width, height }, { colour: [red, green, blue], points }, stamps, origin, scale) {
  const [pixels, colour] = [new Int32Array(data.buffer), red | (green << 8) | (blue << 16)];
  const { reach, side, covers } = stamps;
  for (const point of points) {
    const x = origin.x + point.x * scale - reach;
    const y = origin.y + point.y * scale - reach;
    if (x < -side || y < -side || x >= width || y >= height) continue;
    const left = Math.floor(x);
    const top = Math.floor(y);
    const stamp = covers[Math.floor((x - left) * PHASES) + PHASES * Math.floor((y - top) * PHASES)];
    for (let row = Math.max(0, -top); row < side && top + row < height; row++) {
      for (let column = Math.max(0, -left); column < side && left + column < width; column++) {
        const cover = stamp[row * side + column];
        const at = (top + row) * width + left + column;
        if (cover)
          pixels[at] = cover === 255 || !pixels[at] ? (cover << 24) | colour : blended(pixels[at], colour, cover);
      }
    }
  }
}

export function createDots(camera) {
  const node = el("canvas", { role: "img" });
  const context = node.getContext("2d");
  const stampsFor = [remembering(stampsOf), remembering(stampsOf)];
  const imageFor = remembering((width, height) => {
    Object.assign(node, { width, height });
    return new ImageData(width, height);
  });
  const paint = (layers) => {
    const density = Math.min(devicePixelRatio, DENSEST_SCREEN);
    const image = imageFor(Math.round(camera.width * density), Math.round(camera.height * density));
    const { x, y } = camera.onScreen({ x: 0, y: 0 });
    image.data.fill(0);
    for (const layer of sizedLayers(layers, camera)) {
      const stamps = stampsFor[layer.isLit](layer.radius * density);
      stampAll(image, layer, stamps, { x: x * density, y: y * density }, camera.scale() * density);
    }
    context.putImageData(image, 0, 0);
  };
  return { node, paint };
}
