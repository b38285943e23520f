<!-- A text that the user typed, and that no field shows any more. -->
<script lang="ts">
  import { useApp } from '$lib/state/app.svelte';
  import type { DraftPlace } from '$lib/state/drafts';
  import { saveDraft } from './drafts';

  const { title, place, text }: { title: string; place: DraftPlace; text: string } = $props();
  const app = useApp();

  async function discard(): Promise<void> {
    const [from, kept] = [place, text];
    await saveDraft(app, from, () => '');
    const run = (): Promise<void> => saveDraft(app, from, () => kept);
    app.toast('Discarded', { action: { label: 'Undo', run } });
  }
</script>

<section class="small" aria-label={title}>
  <div class="cluster">
    <p>{title}</p>
    <button class="btn small" onclick={() => app.attempt(() => app.copy(text, 'the text'))}>
      Copy
    </button>
    <button class="btn small" onclick={() => app.attempt(discard)}> Discard </button>
  </div>
  <textarea
    class="input mono"
    readonly
    rows={text.includes('\n') ? 4 : 2}
    aria-label="What you typed"
    value={text}></textarea>
</section>

<style>
  section {
    display: grid;
    gap: 6px;
    margin-bottom: 12px;
  }

  p {
    flex: 1;
  }
</style>
