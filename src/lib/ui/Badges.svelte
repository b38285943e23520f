<script lang="ts">
  import { separator, type Badge } from '$lib/core/view/badges';

  const { facts }: { facts: Badge[] } = $props();

  const isPill = (index: number): boolean => facts[index]?.pill !== undefined;
  /** A pill needs no dot beside it. A line may break before a dot, but not after it or in "+6 −6". */
  function gap(badge: Badge, index: number): string {
    if (index && (isPill(index) || isPill(index - 1))) return ' ';
    return separator(badge, index).replace(/ $/, '\u00a0');
  }
</script>

{#each facts as badge, index (index)}{gap(badge, index)}<span
    class={['badge', badge.tone, { pill: isPill(index) }]}
  >
    {#if badge.pill}<span aria-hidden="true">{badge.pill}&nbsp;</span>{/if}{badge.text}
  </span>{/each}

<style>
  .pill {
    display: inline-block;
    margin-right: 1px;
    padding: 0 7px;
    border-radius: 9px;
    background: var(--soft, var(--sunken));
    /* The edge keeps it a pill on a container or a selected row of its own colour. */
    box-shadow: inset 0 0 0 1px color-mix(in srgb, currentColor 14%, transparent);
    font-size: 11.5px;
    font-weight: 500;
    line-height: 17px;
    white-space: nowrap;
  }

  .good {
    --soft: var(--accent-soft);
    color: var(--accent);
  }

  .bad {
    --soft: var(--danger-soft);
    color: var(--danger);
  }

  .warn {
    --soft: var(--warn-soft);
    color: var(--warn);
  }

  .agent {
    --soft: var(--agent-soft);
    color: var(--agent);
  }

  .strong {
    color: var(--text);
  }

  .code {
    font-family: var(--mono);
    font-size: 11px;
  }
</style>
