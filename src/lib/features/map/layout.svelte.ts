import { getAbortSignal, untrack } from 'svelte';
import { ROOM_FOR_SIDES } from '$lib/core/map/blocks';
import { MARGIN, type Screen } from '$lib/core/map/camera';
import { estimateHeight } from '$lib/core/map/layout';
import { withFoldedSubagents } from '$lib/core/map/rows';
import { EMPTY_SCENE, type Scene } from '$lib/core/map/scene';
import type { Filters } from '$lib/core/view/filter';
import { openingFolds } from '$lib/core/view/opening';
import type { OpenSession } from '$lib/state/session.svelte';
import { sceneFor } from './elk-client';

/** Dragging the divider changes the layout only every so many pixels. */
const WIDTH_STEP = 8;

/** Keeps a scene of the session's rows. The last one stays on screen while ELK works on the next. */
export class MapLayout {
  /** With the filters that it was made under. */
  drawn: { scene: Scene; filters?: Filters } = $state.raw({ scene: EMPTY_SCENE });
  isBusy = $state(true);

  constructor(session: OpenSession, screen: () => Screen, onError: (error: unknown) => void) {
    const room = $derived(Math.floor((screen().width - 2 * MARGIN) / WIDTH_STEP) * WIDTH_STEP);

    $effect.pre(() => {
      if (room <= 0 || session.preview || session.filtering || !session.folding.untouched) return;
      untrack(() => {
        const height = screen().height - 2 * MARGIN;
        session.folding.suggest(
          openingFolds(session.shape, (rows) => estimateHeight(rows, room) / height),
        );
      });
    });

    $effect.pre(() => {
      const { rows, shape, filters, filtering } = session;
      if (room <= 0 || !rows.length) return;
      const signal = getAbortSignal();
      const shown = room < ROOM_FOR_SIDES || filtering ? rows : withFoldedSubagents(rows, shape);
      const show = (scene: Scene): void => {
        this.drawn = { scene, filters };
        this.isBusy = false;
      };
      const scene = sceneFor(shown, room, signal);
      if (!(scene instanceof Promise)) return show(scene);
      this.isBusy = true;
      scene.then(show, (error: unknown) => signal.aborted || onError(error));
    });
  }
}
