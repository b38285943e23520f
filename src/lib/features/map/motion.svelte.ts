import { untrack } from 'svelte';
import {
  areaOf,
  boxesOnScreen,
  confined,
  fittingCamera,
  keeping,
  MARGIN,
  openingCamera,
  READABLE_ZOOM,
  showing,
} from '$lib/core/map/camera';
import { boxFor, type Box, type Scene } from '$lib/core/map/scene';
import type { OpenSession } from '$lib/state/session.svelte';
import type { MapLayout } from './layout.svelte';
import type { Viewport } from './viewport.svelte';

const LEAST_SEEN = 100;

/** Decides where the camera goes when the tree, the selection or the screen changes. */
export class Motion {
  readonly viewport: Viewport;
  readonly #layout: MapLayout;
  readonly #session: OpenSession;
  #folded?: string;

  constructor(session: OpenSession, layout: MapLayout, viewport: Viewport) {
    this.#session = session;
    this.#layout = layout;
    this.viewport = viewport;
    this.#followScene();
    this.#followSelection();
  }

  get #scene(): Scene {
    return this.#layout.drawn.scene;
  }

  /** The next change of the tree keeps this node in place. */
  willFold(id: string): void {
    this.#folded = id;
  }

  show(id: string | undefined, { glide = true } = {}): void {
    const box = boxFor(this.#scene, id);
    const { camera, screen } = this.viewport;
    if (box) this.viewport.move(showing(camera, screen, this.#scene, box), { glide });
  }

  fit(): void {
    this.viewport.move(fittingCamera(this.#scene, this.viewport.screen));
  }

  reset(): void {
    this.viewport.move(openingCamera(this.#scene, this.viewport.screen));
  }

  /** Around the selected node if it is on screen, else around the top of the tree. */
  zoomBy(factor: number): void {
    const { x, y, k } = this.viewport.camera;
    const box = this.#selectedOnScreen(this.#scene);
    this.viewport.zoomBy(
      factor,
      box ? [x + box.x * k, y + box.y * k] : [Math.max(x, MARGIN), Math.max(y, MARGIN)],
    );
  }

  #selectedOnScreen(scene: Scene): Box | undefined {
    const { camera, screen } = this.viewport;
    const id = this.#session.selected?.id;
    return boxesOnScreen(scene, camera, screen).find(({ row }) => row.node.id === id);
  }

  #followScene(): void {
    let before = untrack(() => this.#layout.drawn);
    $effect.pre(() => {
      const now = this.#layout.drawn;
      untrack(() => {
        if (now === before) return;
        if (!before.filters) this.#open();
        else if (before.filters === now.filters) this.#keepInPlace(before.scene, now.scene);
        else this.#startOver(now.scene);
      });
      before = now;
    });
  }

  #startOver(scene: Scene): void {
    const { viewport } = this;
    viewport.move(openingCamera(scene, viewport.screen, viewport.camera.k));
    if (!this.#session.filtering) this.show(this.#session.selected?.id, { glide: false });
  }

  #keepInPlace(before: Scene, scene: Scene): void {
    const { camera, screen, gliding } = this.viewport;
    const folded = boxFor(before, this.#folded);
    this.#folded = undefined;
    const onScreen = boxesOnScreen(before, camera, screen).sort((a, b) => a.y - b.y);
    const held = [folded ?? [], this.#selectedOnScreen(before) ?? [], onScreen].flat();
    const anchors = held.map((box): [Box, number] => [box, box.y]);
    // If all of those were folded away, the container that held them comes to the top.
    for (let box = onScreen[0]?.container; box; box = box.container)
      anchors.push([box, areaOf(camera, screen).y + MARGIN]);
    const isAtTop = !folded && !scene.isMindMap && camera.y === MARGIN && !this.#session.selected;
    const next = isAtTop
      ? camera
      : (keeping(camera, anchors, scene) ?? openingCamera(scene, screen));
    if (next.x !== camera.x || next.y !== camera.y) this.viewport.move(next);
    else this.viewport.gliding = gliding;
    if (folded) this.#showFirstChild(folded, scene);
    else if (!boxesOnScreen(scene, next, screen).length)
      this.viewport.move(confined(next, screen, scene));
  }

  /** Unfolding must be seen to do something, even where the children stand past the screen's edge. */
  #showFirstChild({ row: { node } }: Box, scene: Scene): void {
    const { camera, screen } = this.viewport;
    const child = scene.boxes.find(({ row }) => row.parent?.node.id === node.id);
    if (child && camera.x + child.x * camera.k > screen.width - LEAST_SEEN)
      this.show(child.row.node.id);
  }

  #followSelection(): void {
    const session = this.#session;
    let shown = untrack(() => session.revealed);
    // A node that was just unfolded has no box until its layout is done.
    $effect(() => {
      const { revealed } = session;
      if (this.#layout.isBusy || revealed === shown) return;
      shown = revealed;
      if (revealed) untrack(() => this.#reveal(revealed));
    });
    $effect(() => {
      const { camera } = this.viewport;
      if (this.#layout.drawn.filters)
        session.scrolls.map = {
          top: -camera.y,
          selected: session.selected?.id,
          left: -camera.x,
          zoom: camera.k,
        };
    });
  }

  #reveal({ id, byReading }: NonNullable<OpenSession['revealed']>): void {
    const { camera } = this.viewport;
    if (camera.k < READABLE_ZOOM && !byReading) this.viewport.move({ ...camera, x: MARGIN, k: 1 });
    this.show(id, { glide: !!byReading });
  }

  /** Returns to where the Map was left, unless another node has been selected since. */
  #open(): void {
    const { scrolls, selected, selectedPath } = this.#session;
    const left = scrolls.map;
    if (left)
      this.viewport.move(
        confined(
          { x: -(left.left ?? 0), y: -left.top, k: left.zoom ?? 1 },
          this.viewport.screen,
          this.#scene,
        ),
      );
    else this.reset();
    if (left && left.selected === selected?.id) return;
    const nearest = this.#scene.boxes.findLast(({ row }) => selectedPath.has(row.node.id));
    this.show(nearest?.row.node.id, { glide: false });
  }
}
