<script lang="ts">
  import type { Reading } from '$lib/core/model-help/reply';
  import Some from '$lib/ui/Some.svelte';

  const { reading }: { reading: Reading | undefined } = $props();

  const MOST_PROBLEMS = 5;
</script>

{#if reading?.problems.length}
  {const more = $derived(reading.problems.length - MOST_PROBLEMS)}
  <div class="notice" role="alert">
    {#each reading.problems.slice(0, MOST_PROBLEMS) as problem, at (at)}<p>{problem}</p>{/each}
    {#if more > 0}<p>And {more} more.</p>{/if}
  </div>
{/if}
{#if reading?.suggestions.length}
  <div class="changes small">
    <Some items={reading.suggestions} first={20}>
      {#snippet row({ node, byModel })}
        <p class="muted truncate">{node.number ?? ''} {node.label}</p>
        <p>
          {#if byModel.recommended}<strong>Recommended.</strong>{/if}
          {#if byModel.label && node.mark?.label}Your own label stays.{:else}<strong>
              {byModel.label}
            </strong>{/if}
          {byModel.consequences ?? byModel.summary}
        </p>
      {/snippet}
    </Some>
  </div>
{/if}

<style>
  .changes p {
    overflow-wrap: anywhere;
  }
  .changes .muted {
    margin-top: 8px;
  }
</style>
