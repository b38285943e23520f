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
  type Camera,
} from '$lib/core/map/camera';
import { boxFor, slideTo, type Box, type Scene } from '$lib/core/map/scene';
import type { OpenSession } from '$lib/state/session.svelte';
import { Viewport } from './viewport.svelte';

const LEAST_SEEN = 100;

/** Where each session's Map was left, for coming back from another view or tab. */
const cameras = new WeakMap<OpenSession, { camera: Camera; rows: unknown; selected: unknown }>();

/** Decides where the camera goes when the tree, the selection or the screen changes. */
export class Motion {
  readonly viewport: Viewport;
  readonly #scene: () => Scene;
  readonly #session: OpenSession;
  #folded?: string;

  constructor(session: OpenSession, scene: () => Scene) {
    this.#session = session;
    this.#scene = scene;
    this.viewport = new Viewport(scene);
    this.#followScene();
    this.#followSelection();
  }

  /** Boxes that are drawn lower than they were laid out. */
  slid(scene = this.#scene()): Map<Box, number> {
    const { y, k } = this.viewport.camera;
    return slideTo(scene, (MARGIN - y) / k);
  }

  /** The next change of the tree keeps this node in place. */
  willFold(id: string): void {
    this.#folded = id;
  }

  show(id: string | undefined, { glide = true } = {}): void {
    const box = boxFor(this.#scene(), id);
    const { camera, screen } = this.viewport;
    if (box) this.viewport.move(showing(camera, screen, box), { glide });
  }

  fit(): void {
    this.viewport.move(fittingCamera(this.#scene(), this.viewport.screen));
  }

  reset(): void {
    this.viewport.move(openingCamera(this.#scene(), this.viewport.screen));
  }

  /** Around the selected node if it is on screen, else around the top of the tree. */
  zoomBy(factor: number): void {
    const { x, y, k } = this.viewport.camera;
    const box = this.#selectedOnScreen(this.#scene());
    this.viewport.zoomBy(
      factor,
      box ? [x + box.x * k, y + box.y * k] : [Math.max(x, MARGIN), Math.max(y, MARGIN)],
    );
  }

  #selectedOnScreen(scene: Scene, screen = this.viewport.screen): Box | undefined {
    const id = this.#session.selected?.id;
    return boxesOnScreen(scene, this.viewport.camera, screen).find(({ row }) => row.node.id === id);
  }

  #followScene(): void {
    let before: { scene: Scene; filters: unknown } | undefined;
    $effect.pre(() => {
      const now = { scene: this.#scene(), filters: this.#session.filters };
      untrack(() => {
        if (before?.filters === now.filters) this.#keepInPlace(before.scene, now.scene);
        else if (before) this.#startOver(now.scene);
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
    const anchors = [this.#selectedOnScreen(before) ?? [], onScreen].flat();
    for (let box = onScreen[0]?.parent; box; box = box.parent) anchors.push(box);
    const slid = this.slid(before);
    const kept = keeping(
      camera,
      anchors.map((box) => [box, onScreen.includes(box) ? box.y : areaOf(camera, screen).y]),
      scene,
    );
    const pinned = folded && keeping(camera, [[folded, slid.get(folded) ?? folded.y]], scene);
    const next = pinned ?? kept ?? openingCamera(scene, screen);
    if (next.x !== camera.x || next.y !== camera.y) this.viewport.move(next);
    else this.viewport.gliding = gliding;
    if (folded) this.#showFirstChild(folded, scene);
    else if (!boxesOnScreen(scene, next, screen).length)
      this.viewport.move(confined(next, screen, scene));
  }

  /** Unfolding must be seen to do something, even on a screen that is one column wide. */
  #showFirstChild({ row: { node } }: Box, scene: Scene): void {
    const { camera, screen } = this.viewport;
    const child = scene.boxes.find(({ parent }) => parent?.row.node.id === node.id);
    if (child && camera.x + child.x * camera.k > screen.width - LEAST_SEEN)
      this.show(child.row.node.id);
  }

  #followSelection(): void {
    const session = this.#session;
    const { viewport } = this;
    let before: { revealed: unknown; screen: Viewport['screen'] } | undefined;
    $effect(() => {
      const now = { revealed: session.revealed, screen: viewport.screen };
      if (!now.screen.width) return;
      untrack(() => {
        if (!before) this.#open();
        else if (before.revealed !== now.revealed) this.#reveal(now.revealed?.id);
        // The detail pane opened, and must not cover what was clicked.
        else if (
          now.screen.width < before.screen.width &&
          this.#selectedOnScreen(this.#scene(), before.screen)
        )
          this.show(session.selected?.id);
      });
      before = now;
    });
    $effect(() => {
      cameras.set(session, {
        camera: viewport.camera,
        rows: session.rows,
        selected: session.selected,
      });
    });
  }

  #reveal(id: string | undefined): void {
    const { camera } = this.viewport;
    if (camera.k < READABLE_ZOOM) this.viewport.move({ ...camera, x: MARGIN, k: 1 });
    this.show(id, { glide: false });
  }

  #open(): void {
    const { rows, selected, selectedPath } = this.#session;
    const left = cameras.get(this.#session);
    if (left?.rows === rows) this.viewport.move(left.camera);
    else this.reset();
    if (left?.rows === rows && left.selected === selected) return;
    this.show(rows.findLast(({ node }) => selectedPath.has(node.id))?.node.id, { glide: false });
  }
}
