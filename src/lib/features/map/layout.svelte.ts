import { getAbortSignal } from 'svelte';
import { MOST_FOR_ELK } from '$lib/core/map/elk';
import { sceneOf, sizesOf } from '$lib/core/map/scene';
import { layOutTree, type Point, type Size } from '$lib/core/map/tree';
import type { Row } from '$lib/core/view/project';
import { askElk } from './elk-client';

/** ELK waits for a pause, so that it takes no processor from typing or from an import. */
const PAUSE_MS = 250;

/** The rows laid out: at once by the simple layout, then by ELK where it can take them. */
export class MapLayout {
  readonly #rows!: () => Row[];
  readonly #sizes = $derived(sizesOf(this.#rows()));
  #answer: { sizes: Size[]; points: Point[] } | undefined = $state.raw();
  readonly #elkPoints = $derived(
    this.#answer?.sizes === this.#sizes ? this.#answer.points : undefined,
  );

  readonly engine = $derived(this.#elkPoints ? 'elk' : 'simple');
  readonly scene = $derived(
    sceneOf(this.#rows(), this.#sizes, this.#elkPoints ?? layOutTree(this.#sizes)),
  );

  constructor(rows: () => Row[], isBusy: () => boolean) {
    this.#rows = rows;
    $effect(() => {
      const sizes = this.#sizes;
      if (sizes.length > MOST_FOR_ELK || isBusy()) return;
      const signal = getAbortSignal();
      const timer = setTimeout(async () => {
        const points = await askElk(sizes, signal);
        if (points && !signal.aborted) this.#answer = { sizes, points };
      }, PAUSE_MS);
      return () => clearTimeout(timer);
    });
  }
}
