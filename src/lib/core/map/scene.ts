import type { Card } from './card';
import { overlaps, type Rect } from './geometry';

/** A card in its place. */
export interface Box extends Card, Rect {
  /** On a container's heading: the whole container. */
  frame?: Rect;
  /** The heading of the innermost container around it. */
  container?: Box;
}

export interface Edge extends Rect {
  /** An SVG path. */
  path: string;
  kind: 'trunk' | 'side' | 'aside';
  container?: Box;
}

/** All that the Map draws. Boxes come in reading order. */
export interface Scene {
  boxes: Box[];
  edges: Edge[];
  width: number;
  height: number;
  /** It is a tree of topics, and has no main line. */
  isMindMap: boolean;
}

export const EMPTY_SCENE: Scene = { boxes: [], edges: [], width: 0, height: 0, isMindMap: false };

export const boxFor = ({ boxes }: Scene, id: string | undefined): Box | undefined =>
  id === undefined ? undefined : boxes.find(({ row }) => row.node.id === id);

/** The cards in an area, and the headings of the containers that reach into it. */
export const boxesIn = ({ boxes }: Scene, area: Rect): Box[] =>
  boxes.filter((box) => overlaps(box.frame ?? box, area));

/** The containers that an area's top edge cuts below their headings, the outermost first. */
export const containersAbove = (boxes: Box[], area: Rect): Box[] =>
  boxes.filter(
    ({ frame, y, height }) =>
      frame && y + height / 2 < area.y && frame.y + frame.height > area.y + 2 * height,
  );

/** The least height on screen in which a name can be read. */
const LEGIBLE_HEIGHT = 12;

/**
 * Far out, a container whose cards are too small to read shows only its name, across its frame.
 * This gives the outermost such container around a box or edge.
 */
export function coverOf({ container }: Box | Edge, zoom: number): Box | undefined {
  let cover: Box | undefined;
  for (let above = container; above; above = above.container)
    if (isCover(above, zoom)) cover = above;
  return cover;
}

export const isCover = (box: Box, zoom: number): boolean => !!box.frame && !isLegible(box, zoom);

export const isLegible = ({ height }: Rect, zoom: number): boolean =>
  height * zoom >= LEGIBLE_HEIGHT;
