<!-- A text area that saves as the user types, and loses nothing at a reload. See drafts.ts. -->
<script lang="ts">
  import { onDestroy } from 'svelte';
  import Field from '$lib/ui/Field.svelte';
  import { useApp } from './app.svelte';
  import { drafts, type DraftPlace } from './drafts';

  interface Props {
    id: string;
    label: string;
    hint?: string;
    saved: string;
    place: DraftPlace;
    /** May run after the field has gone, so it gets the place that the text was typed for. */
    save: (place: DraftPlace, text: string) => Promise<void>;
  }

  const { id, label, hint, saved, place, save }: Props = $props();
  const app = useApp();

  const PAUSE_MS = 600;

  /** Stands in for `saved` while the user is at it: saving redacts, and must not move the caret. */
  let typed: string | undefined = $state();
  let focused = false;
  let unsaved: { text: string; place: DraftPlace } | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function type(text: string): void {
    typed = text;
    unsaved = { text, place };
    drafts.hold(place, text, saved);
    clearTimeout(timer);
    timer = setTimeout(flush, PAUSE_MS);
  }

  async function flush(): Promise<void> {
    clearTimeout(timer);
    const pending = unsaved;
    unsaved = undefined;
    if (pending) {
      if (await app.attempt(() => save(pending.place, pending.text).then(() => true)))
        drafts.release(pending.place, pending.text);
      else unsaved ??= pending;
    }
    if (!focused && !unsaved) typed = undefined;
  }

  function focus(): void {
    focused = true;
    const { session } = place;
    void app.attempt(() => drafts.prepare(session));
  }

  onDestroy(() => void flush());
</script>

<svelte:document onvisibilitychange={flush} />

<Field {label} {hint}>
  <textarea
    {id}
    class="input"
    rows="7"
    bind:value={() => typed ?? saved, type}
    onfocus={focus}
    onblur={() => {
      focused = false;
      // A blur can come from the field's removal, in the middle of an update.
      queueMicrotask(flush);
    }}></textarea>
</Field>
