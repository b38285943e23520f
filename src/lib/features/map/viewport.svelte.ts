import { select, type Selection } from 'd3-selection';
import { zoom, ZoomTransform, type D3ZoomEvent } from 'd3-zoom';
import { untrack } from 'svelte';
import {
  confined,
  LEAST_ZOOM,
  MARGIN,
  MOST_ZOOM,
  type Camera,
  type Screen,
} from '$lib/core/map/camera';
import type { Scene } from '$lib/core/map/scene';

const PIXELS_A_LINE = 20;
/** A mouse's notch is a far larger step than a trackpad's pinch. */
const LARGEST_WHEEL_STEP = 30;

const transformOf = ({ x, y, k }: Camera): ZoomTransform => new ZoomTransform(k, x, y);
const pixels = (delta: number, { deltaMode }: WheelEvent): number =>
  delta * (deltaMode ? PIXELS_A_LINE : 1);

/** Dragging and the wheel pan; a pinch, or the wheel with Ctrl or Cmd, zooms. */
export class Viewport {
  camera: Camera = $state.raw({ x: MARGIN, y: MARGIN, k: 1 });
  screen: Screen = $state.raw({ width: 0, height: 0 });
  /** The last move was not a gesture, and is animated. */
  gliding = $state(false);

  readonly #zoom = zoom<HTMLElement, unknown>()
    .scaleExtent([LEAST_ZOOM, MOST_ZOOM])
    .extent(() => [
      [0, 0],
      [this.screen.width, this.screen.height],
    ])
    .clickDistance(4)
    .filter((event: MouseEvent) =>
      event.type === 'wheel' ? event.ctrlKey || event.metaKey : !event.button && !event.ctrlKey,
    )
    .wheelDelta(
      (event) =>
        (-Math.sign(event.deltaY) *
          Math.min(Math.abs(pixels(event.deltaY, event)), LARGEST_WHEEL_STEP)) /
        100,
    )
    .on('zoom', ({ transform: { x, y, k }, sourceEvent }: D3ZoomEvent<HTMLElement, unknown>) => {
      this.camera = { x, y, k };
      if (sourceEvent) this.gliding = false;
    });
  #target?: Selection<HTMLElement, unknown, null, undefined>;

  constructor(scene: () => Scene) {
    this.#zoom.constrain((camera) => transformOf(confined(camera, this.screen, scene())));
  }

  readonly attach = (element: HTMLElement): (() => void) => {
    const measure = (): void => {
      const { clientWidth: width, clientHeight: height } = element;
      if (width) this.screen = { width, height };
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    this.#target = select(element).call(this.#zoom).on('dblclick.zoom', null);
    this.#target.on('wheel.pan', (event: WheelEvent) => this.#wheel(event), { passive: false });
    // The browser scrolls to what a screen reader visits, and that becomes a pan.
    this.#target.on('scroll', () => {
      const { scrollLeft, scrollTop } = element;
      if (!scrollLeft && !scrollTop) return;
      element.scrollTo(0, 0);
      this.panBy(-scrollLeft, -scrollTop);
    });
    untrack(() => this.move(this.camera));
    return () => observer.disconnect();
  };

  move(camera: Camera, { glide = false } = {}): void {
    this.#target?.call(this.#zoom.transform, transformOf(camera));
    this.gliding = glide;
  }

  panBy(x: number, y: number): void {
    this.#target?.call(this.#zoom.translateBy, x / this.camera.k, y / this.camera.k);
    this.gliding = false;
  }

  zoomBy(factor: number, around?: [number, number]): void {
    this.#target?.call(this.#zoom.scaleBy, factor, around);
  }

  #wheel(event: WheelEvent): void {
    event.preventDefault();
    if (event.ctrlKey || event.metaKey) return;
    const [x, y] = [-pixels(event.deltaX, event), -pixels(event.deltaY, event)];
    if (event.shiftKey) this.panBy(x || y, 0);
    else this.panBy(x, y);
  }
}
