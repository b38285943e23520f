<!-- What the user typed for nodes that have gone, as a chapter may when its log grows. -->
<script lang="ts">
  import type { DraftName } from '$lib/core/model/mark';
  import { useApp } from '$lib/state/app.svelte';
  import type { PaneProps } from '$lib/state/feature';
  import { placeOf, saveDraft, TITLES } from './drafts';

  const { session, node }: PaneProps = $props();
  const app = useApp();

  const stranded = $derived(
    (session.placement.guests.get(node.id) ?? []).flatMap((mark) =>
      (mark.drafts ?? []).map(({ text, ...name }) => ({ from: mark.node, name, text })),
    ),
  );

  async function discard(from: string, name: DraftName, text: string): Promise<void> {
    const place = placeOf(session.id, from, name);
    await saveDraft(app, place, () => '');
    const run = (): Promise<void> => saveDraft(app, place, () => text);
    app.toast('Discarded', { action: { label: 'Undo', run } });
  }
</script>

{#each stranded as { from, name, text } (`${from} ${name.field} ${name.question}`)}
  {const what = $derived(from.endsWith('.chapter') ? 'a chapter' : 'a node')}
  {const title = $derived(`${TITLES[name.field]}, typed for ${what} that is gone`)}
  <section class="small" aria-label={title}>
    <div class="cluster">
      <p>{title}</p>
      <button class="btn small" onclick={() => app.attempt(() => app.copy(text, 'the text'))}>
        Copy
      </button>
      <button class="btn small" onclick={() => app.attempt(() => discard(from, name, text))}>
        Discard
      </button>
    </div>
    <textarea
      class="input mono"
      readonly
      rows={text.includes('\n') ? 4 : 2}
      aria-label="What you typed"
      value={text}></textarea>
  </section>
{/each}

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
