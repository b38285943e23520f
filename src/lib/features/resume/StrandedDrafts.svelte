<!-- What the user typed for nodes that have gone, as a chapter may when its log grows. -->
<script lang="ts">
  import type { PaneProps } from '$lib/state/feature';
  import { placeOf, TITLES } from './drafts';
  import KeptText from './KeptText.svelte';

  const { session, node }: PaneProps = $props();

  const stranded = $derived(
    (session.placement.guests.get(node.id) ?? []).flatMap((mark) =>
      (mark.drafts ?? []).map(({ text, ...name }) => {
        const what = mark.node.endsWith('.chapter') ? 'a chapter' : 'a node';
        const title = `${TITLES[name.field]}, typed for ${what} that is gone`;
        return { title, place: placeOf(session.id, mark.node, name), text };
      }),
    ),
  );
</script>

{#each stranded as kept (kept.place.node + kept.place.kind)}
  <KeptText {...kept} />
{/each}
