<script lang="ts">
  import type { TreeNode } from '$lib/core/model/tree';
  import type { SessionProps } from '$lib/state/feature';

  const { session, node }: SessionProps & { node: TreeNode | undefined } = $props();
</script>

{#if node?.number}
  <button class="btn quiet small" onclick={() => session.goTo(node.id)}>
    Go to {node.kind === 'turn' ? 'turn' : 'step'}
    {node.number}
  </button>
{/if}
