<script lang="ts">
  import type { LeftOut } from '$lib/core/files/restore';
  import { groupBy } from '$lib/core/model/groups';
  import { plural } from '$lib/core/text/format';
  import Some from '$lib/ui/Some.svelte';
  import Inline from '$lib/ui/text/Inline.svelte';

  const { files }: { files: LeftOut[] } = $props();
  const groups = $derived([...groupBy(files, ({ reason }) => reason)]);
</script>

{#if files.length}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
  <div
    class="notice small"
    data-testid="left-out"
    role="group"
    aria-label="Files left out"
    tabindex="0"
  >
    <b>{plural(files.length, 'file is', 'files are')} left out</b>
    <Some items={groups} first={20}>
      {#snippet row([reason, own])}
        <p>
          <code><Inline text={own.map(({ name }) => name).join(', ')} /></code>
          <span class="muted"><Inline text={reason} /></span>
        </p>
      {/snippet}
    </Some>
  </div>
{/if}

<style>
  div {
    flex: none;
    max-height: 160px;
    overflow: auto;
  }

  b {
    font-weight: 600;
  }

  p {
    display: grid;
    margin-top: 4px;
  }
</style>
