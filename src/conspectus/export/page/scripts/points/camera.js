// Which part of the plane is in sight. A pose is `{x, y, zoom}`: the middle, and 1 where all points just fit.

const FRAME_MARGIN = 30;
const LEAST_ZOOM = 0.7;
const WIDEST_SPACING = 1000; // Pixels between evenly spread points, at the deepest zoom.
const GLIDE_MILLISECONDS = 220;

export function clamped(value, least, most) {
  return Math.min(most, Math.max(least, value));
}

function rangeOf(values) {
  const [least, most] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  return { least, most, middle: (least + most) / 2, length: Math.max(most - least, 1) };
}

/** Return a camera on some points. It starts at `pose`, if that is given, and calls `onMove` with each new one. */
export function createCamera(points, pose, onMove) {
  const [across, down] = [rangeOf(points.map(({ x }) => x)), rangeOf(points.map(({ y }) => y))];
  const home = { x: across.middle, y: down.middle, zoom: 1 };
  const even = (across.length + down.length) / 2 / Math.sqrt(points.length);
  let [gliding, goal] = [0, null];
  const zoomWithin = (zoom) => clamped(zoom, LEAST_ZOOM, Math.max(4, WIDEST_SPACING / (even * camera.fit)));
  const take = ({ x, y, zoom }) => {
    camera.pose = { x: clamped(x, across.least, across.most), y: clamped(y, down.least, down.most), zoom };
    onMove(camera.pose);
  };
  const glideTo = (to) => {
    const [from, start] = [camera.pose, performance.now()];
    const isInstant = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const step = () => {
      const left = isInstant ? 0 : Math.max(0, 1 - (performance.now() - start) / GLIDE_MILLISECONDS) ** 2;
      const between = (a, b) => b + (a - b) * left;
      take({ x: between(from.x, to.x), y: between(from.y, to.y), zoom: 1 / between(1 / from.zoom, 1 / to.zoom) });
      [gliding, goal] = left ? [requestAnimationFrame(step), to] : [0, null];
    };
    cancelAnimationFrame(gliding);
    step();
  };
  const camera = {
    pose: pose ?? home,
    home,
    side: Math.max(across.length, down.length),
    width: 0,
    height: 0,
    fit: 1,
    resize(width, height) {
      const room = (side) => Math.max(side - 2 * FRAME_MARGIN, 1);
      Object.assign(camera, { width, height, fit: Math.min(room(width) / across.length, room(height) / down.length) });
    },
    scale: () => camera.fit * camera.pose.zoom,
    /** The pixels between the points, if they were evenly spread. */
    spacing: () => even * camera.scale(),
    onScreen({ x, y }) {
      const scale = camera.scale();
      return { x: (x - camera.pose.x) * scale + camera.width / 2, y: (y - camera.pose.y) * scale + camera.height / 2 };
    },
    inPlane({ x, y }) {
      const scale = camera.scale();
      return { x: (x - camera.width / 2) / scale + camera.pose.x, y: (y - camera.height / 2) / scale + camera.pose.y };
    },
    /** Bring what is at one place on the screen to another, and magnify it. */
    drag(from, to, factor = 1) {
      const [held, zoom] = [camera.inPlane(from), zoomWithin(camera.pose.zoom * factor)];
      const scale = camera.fit * zoom;
      cancelAnimationFrame(gliding);
      goal = null;
      take({ x: held.x - (to.x - camera.width / 2) / scale, y: held.y - (to.y - camera.height / 2) / scale, zoom });
    },
    /** Glide by some pixels and a factor. Quick steps add up. */
    step({ right = 0, below = 0, factor = 1 }) {
      const [{ x, y, zoom }, scale] = [goal ?? camera.pose, camera.scale()];
      const [toX, toY] = [
        clamped(x + right / scale, across.least, across.most),
        clamped(y + below / scale, down.least, down.most),
      ];
      glideTo({ x: toX, y: toY, zoom: zoomWithin(zoom * factor) });
    },
    reset: () => glideTo(home),
  };
  return camera;
}
