<script lang="ts">
  import type { PaneProps } from '$lib/state/feature';
  import Reader from './Reader.svelte';
  import Topic from './Topic.svelte';

  const { session }: PaneProps = $props();

  const node = $derived(session.selected ?? session.nodes[0]);
  const isConversation = $derived(
    session.loggedNodes.some(({ kind }) => kind !== 'topic' && kind !== 'session'),
  );
</script>

{#if node && (node.kind === 'topic' || node.mark?.added || !isConversation)}
  {#key node.id}<Topic {session} {node} />{/key}
{:else}
  <Reader {session} />
{/if}
