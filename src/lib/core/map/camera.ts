import { boxesIn, boxFor, type Box, type Rect, type Scene } from './scene';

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

export const MARGIN = 20;
export const LEAST_ZOOM = 0.15;
export const MOST_ZOOM = 2;
/** Below this, boxes drop their facts to keep their labels legible. */
export const READABLE_ZOOM = 0.72;

const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, value));

export const areaOf = ({ x, y, k }: Camera, { width, height }: Screen): Rect => ({
  x: -x / k,
  y: -y / k,
  width: width / k,
  height: height / k,
});

/** At full size from the top. A narrow screen gives up the root and chapters for the turns. */
export function openingCamera({ boxes }: Scene, screen: Screen, k = 1): Camera {
  const start = { x: MARGIN, y: MARGIN, k };
  const first = boxes.find(
    ({ row }) => row.depth > 0 && row.match && !(row.open && row.node.kind === 'chapter'),
  );
  return first ? showing(start, screen, first) : start;
}

/** All of the scene, or its top where even the least zoom cannot hold it. */
export function fittingCamera(scene: Scene, screen: Screen): Camera {
  const fits = (side: keyof Screen): number => (screen[side] - 2 * MARGIN) / scene[side];
  const k = clamp(Math.min(fits('width'), fits('height')), LEAST_ZOOM, 1);
  const centred = (side: keyof Screen): number =>
    Math.max(MARGIN, (screen[side] - scene[side] * k) / 2);
  return { x: centred('width'), y: centred('height'), k };
}

/** The least move that brings a box on screen. One that is far off comes to a third of the height. */
export function showing({ x, y, k }: Camera, screen: Screen, box: Rect): Camera {
  const nearest = (at: number, start: number, side: keyof Screen): number =>
    clamp(at, MARGIN - start * k, screen[side] - MARGIN - (start + box[side]) * k);
  const near = nearest(y, box.y, 'height');
  const isFar = Math.abs(near - y) > screen.height / 4;
  return {
    x: nearest(x, box.x, 'width'),
    y: isFar ? Math.min(MARGIN, screen.height / 3 - box.y * k) : near,
    k,
  };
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
  return boxesIn(scene, area).filter(
    ({ y, height }) => y + height > area.y && y < area.y + area.height,
  );
}

/**
 * The camera for a changed scene that keeps in place the first of `anchors` that is still there. An
 * anchor is a box of the old scene with the `y` at which it was drawn.
 */
export function keeping(
  camera: Camera,
  anchors: [Box, number][],
  scene: Scene,
): Camera | undefined {
  for (const [{ row, x }, y] of anchors) {
    const box = boxFor(scene, row.node.id);
    if (box)
      return {
        ...camera,
        x: camera.x + (x - box.x) * camera.k,
        y: camera.y + (y - box.y) * camera.k,
      };
  }
  return undefined;
}
