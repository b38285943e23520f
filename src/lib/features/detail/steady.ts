/** Rows are measured as they are drawn, so a place has settled once it stays put this many frames. */
const CALM_FRAMES = 12;
const MOST_FRAMES = 300;
const USER_MOVES = ['wheel', 'touchstart', 'pointerdown', 'keydown'];

/** Holds a scroller at a place while the content around it loads, until the user takes over. */
export class Steady {
  readonly #scroller: HTMLElement;
  #distance?: () => number;
  #frame = 0;
  readonly #onsettled: () => void;

  constructor(scroller: HTMLElement, onsettled: () => void) {
    this.#scroller = scroller;
    this.#onsettled = onsettled;
    for (const type of USER_MOVES)
      scroller.addEventListener(type, () => this.release(), { passive: true });
  }

  get isHolding(): boolean {
    return !!this.#distance;
  }

  /** `distance` says how far down the place is from where it should be. */
  hold(distance: () => number): void {
    this.release();
    this.#distance = distance;
    let [frames, calm] = [0, 0];
    const step = (): void => {
      const isLoading = this.#scroller.querySelector('[aria-busy]');
      calm = this.correct() || isLoading ? 0 : calm + 1;
      if (calm < CALM_FRAMES && frames++ < MOST_FRAMES) this.#frame = requestAnimationFrame(step);
      else {
        this.release();
        this.#onsettled();
      }
    };
    step();
  }

  /** Returns whether it had to scroll. */
  correct(): boolean {
    const before = this.#scroller.scrollTop;
    const distance = this.#distance?.() ?? 0;
    if (Math.abs(distance) >= 1) this.#scroller.scrollTop = before + distance;
    return this.#scroller.scrollTop !== before;
  }

  release(): void {
    cancelAnimationFrame(this.#frame);
    this.#distance = undefined;
  }
}
