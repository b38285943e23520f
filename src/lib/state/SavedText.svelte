<!-- A text area that saves as the user types, and loses nothing at a reload. See drafts.ts. -->
<script lang="ts">
  import { onDestroy } from 'svelte';
  import Field from '$lib/ui/Field.svelte';
  import { useApp } from './app.svelte';
  import { Autosave, type Save } from './autosave.svelte';
  import type { DraftPlace } from './drafts';

  interface Props {
    id: string;
    label: string;
    hint?: string;
    saved: string;
    place: DraftPlace;
    save: Save;
  }

  const { id, label, hint, saved, place, save }: Props = $props();
  const autosave = new Autosave(useApp(), (at, text) => save(at, text));

  onDestroy(() => void autosave.flush());
</script>

<svelte:document onvisibilitychange={autosave.flush} />

<Field {label} {hint}>
  <textarea
    {id}
    class="input"
    rows="7"
    bind:value={() => autosave.typedAt(place) ?? saved, (text) => autosave.type(place, text, saved)}
    onfocus={() => autosave.focus(place)}
    onblur={autosave.blur}></textarea>
</Field>
