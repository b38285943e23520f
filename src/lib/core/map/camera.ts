import { overlaps, type Rect } from './geometry';
import { boxFor, type Box, type Scene } from './scene';

/** A point of the scene is drawn at `k` times itself, plus `x` and `y`. */
export interface Camera {
  x: number;
  y: number;
  k: number;
}

export interface Screen {
  width: number;
  height: number;
}

export const MARGIN = 16;
export const LEAST_ZOOM = 0.15;
export const MOST_ZOOM = 2;
/** Below this, boxes show their labels alone, enlarged to stay legible. */
export const READABLE_ZOOM = 0.72;

const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, value));

export const areaOf = ({ x, y, k }: Camera, { width, height }: Screen): Rect => ({
  x: -x / k,
  y: -y / k,
  width: width / k,
  height: height / k,
});

/** A log from its top. A mind map whole if it is readable so, else with its root in the middle. */
export function openingCamera(scene: Scene, screen: Screen, k = 1): Camera {
  const [root] = scene.boxes;
  if (!scene.isMindMap || !root) return { x: MARGIN, y: MARGIN, k };
  const whole = fittingCamera(scene, screen);
  if (whole.k >= READABLE_ZOOM) return whole;
  return { x: MARGIN, y: Math.min(MARGIN, (screen.height - root.height * k) / 2 - root.y * k), k };
}

/** All of the scene, or its top where even the least zoom cannot hold it. */
export function fittingCamera(scene: Scene, screen: Screen): Camera {
  const fits = (side: keyof Screen): number => (screen[side] - 2 * MARGIN) / scene[side];
  const k = clamp(Math.min(fits('width'), fits('height')), LEAST_ZOOM, 1);
  const centred = (side: keyof Screen): number =>
    Math.max(MARGIN, (screen[side] - scene[side] * k) / 2);
  return { x: centred('width'), y: centred('height'), k };
}

/** The room under the scene's end, which keeps the last card clear of the zoom controls. */
const FOOT = 3 * MARGIN;

/**
 * The least move that brings a box on screen. One that is far off comes to a third of the height, or
 * lower if the scene ends soon after it.
 */
export function showing({ x, y, k }: Camera, screen: Screen, scene: Screen, box: Rect): Camera {
  const nearest = (at: number, start: number, side: keyof Screen): number =>
    clamp(at, MARGIN - start * k, screen[side] - MARGIN - (start + box[side]) * k);
  const near = nearest(y, box.y, 'height');
  const isFar = Math.abs(near - y) > screen.height / 4;
  const far = Math.max(screen.height / 3 - box.y * k, screen.height - FOOT - scene.height * k);
  return { x: nearest(x, box.x, 'width'), y: isFar ? Math.min(MARGIN, far) : near, k };
}

/** Keeps a part of the scene on screen. */
export function confined({ x, y, k }: Camera, screen: Screen, scene: Scene): Camera {
  const within = (at: number, side: keyof Screen): number => {
    const kept = Math.min(scene[side] * k, screen[side] / 3);
    return clamp(at, kept - scene[side] * k, screen[side] - kept);
  };
  return { x: within(x, 'width'), y: within(y, 'height'), k };
}

export function boxesOnScreen(scene: Scene, camera: Camera, screen: Screen): Box[] {
  const area = areaOf(camera, screen);
  return scene.boxes.filter((box) => overlaps(box, area));
}

/**
 * The camera for a changed scene that keeps at its height the first of `anchors` that is still there. An
 * anchor is a box of the old scene with the `y` at which it was drawn.
 */
export function keeping(
  camera: Camera,
  anchors: [Box, number][],
  scene: Scene,
): Camera | undefined {
  for (const [{ row }, y] of anchors) {
    const box = boxFor(scene, row.node.id);
    if (box) return { ...camera, y: camera.y + (y - box.y) * camera.k };
  }
  return undefined;
}
