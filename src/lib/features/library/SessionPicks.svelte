<script lang="ts">
  import type { Mark } from '$lib/core/model/mark';
  import type { SessionSummary } from '$lib/core/model/summary';
  import { useApp } from '$lib/state/app.svelte';
  import { Query } from '$lib/state/query.svelte';
  import Pick from './Pick.svelte';

  const { session, isShown }: { session: SessionSummary; isShown: (mark: Mark) => unknown } =
    $props();
  const { library } = useApp();

  // Compared as text, so that a star in one session does not load all the others again.
  const stored = $derived(JSON.stringify([session, library.marksOf(session)]));
  const picked = new Query(() => {
    const [{ id }, marks] = JSON.parse(stored) as [SessionSummary, Mark[]];
    return { about: id, ask: ({ tree }) => tree.picked(id, marks) };
  });
</script>

{#if picked.problem}<p class="muted">{picked.problem}</p>{/if}
<ul>
  {#each picked.value?.filter(({ mark }) => isShown(mark)) ?? [] as node (node.id)}
    <Pick {session} {node} />
  {/each}
</ul>

<style>
  ul {
    margin: 6px 0 0;
    padding: 0;
    list-style: none;
  }
</style>
