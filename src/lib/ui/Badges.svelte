<script lang="ts">
  import { separator, type Badge } from '$lib/core/view/badges';

  const { facts }: { facts: Badge[] } = $props();
</script>

{#each facts as fact, index (index)}{separator(fact, index)}<span class={fact.tone}>
    {fact.text}
  </span>{/each}

<style>
  .good {
    color: var(--accent);
  }

  .bad {
    color: var(--danger);
  }

  .strong {
    color: var(--text);
  }

  .code {
    font-family: var(--mono);
    font-size: 0.95em;
  }
</style>
