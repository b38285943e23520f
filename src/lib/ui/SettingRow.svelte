<!-- A name and a hint on the left, a control on the right. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    hint?: string;
    /** The id of the control that the label names. Without it, the control names itself. */
    control?: string;
    children: Snippet;
  }

  const { label, hint, control, children }: Props = $props();
</script>

<div class="row">
  <div class="words">
    <svelte:element this={control ? 'label' : 'span'} class="name" for={control}>
      {label}
    </svelte:element>
    {#if hint}<p class="muted small">{hint}</p>{/if}
  </div>
  {@render children()}
</div>

<style>
  .row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 6px 24px;
  }

  .words {
    flex: 1 1 200px;
  }

  .name {
    font-weight: 550;
  }
</style>
