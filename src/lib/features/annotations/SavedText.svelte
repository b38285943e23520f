<!-- A text area that saves after a pause, on leaving it, and when it goes away. -->
<script lang="ts">
  import { onDestroy } from 'svelte';
  import Field from '$lib/ui/Field.svelte';

  interface Props {
    id: string;
    label: string;
    hint?: string;
    saved: string;
    /** Called as typing starts, so that the text goes to the node that it was typed for. */
    saver: () => (text: string) => Promise<boolean>;
  }

  const { id, label, hint, saved, saver }: Props = $props();

  const PAUSE_MS = 600;

  /** Stands in for `saved` while the user is at it: saving redacts, and must not move the caret. */
  let typed: string | undefined = $state();
  let focused = false;
  let unsaved: { text: string; save: ReturnType<Props['saver']> } | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function type(text: string): void {
    typed = text;
    unsaved = { text, save: unsaved?.save ?? saver() };
    clearTimeout(timer);
    timer = setTimeout(flush, PAUSE_MS);
  }

  async function flush(): Promise<void> {
    clearTimeout(timer);
    const pending = unsaved;
    unsaved = undefined;
    if (pending && !(await pending.save(pending.text))) unsaved ??= pending;
    if (!focused && !unsaved) typed = undefined;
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
    onfocus={() => (focused = true)}
    onblur={() => {
      focused = false;
      // A blur can come from the field's removal, in the middle of an update.
      queueMicrotask(flush);
    }}></textarea>
</Field>
