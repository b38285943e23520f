<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import type { OptionCard } from '$lib/core/resume/decision-cards';
  import type { SessionProps } from '$lib/state/feature';
  import Markdown from '$lib/ui/text/Markdown.svelte';

  type Props = SessionProps & { card: OptionCard; onexplore: () => void };

  const { session, card, onexplore }: Props = $props();

  const on = $derived(session.selected?.id === card.id);
  const byModel = $derived(session.byId.get(card.id)?.mark?.byModel);
  const explorations = $derived(
    session.children.get(card.id)?.filter(({ kind }) => kind === 'turn') ?? [],
  );
</script>

<article
  class={['stack', { on }]}
  aria-label={card.label}
  {@attach on && ((self) => self.scrollIntoView({ block: 'nearest' }))}
>
  <div class="head">
    <h4>{card.label}</h4>
    <button class="btn small" aria-label="Explore {card.label}" onclick={onexplore}>Explore</button>
  </div>
  {#if card.taken || card.recommended || byModel?.recommended}
    <p class="cluster small">
      {#if card.taken}<span class="tag taken"><Check size={12} /> Taken</span>{/if}
      {#if card.recommended}<span class="tag">Recommended by the agent</span>{/if}
      {#if byModel?.recommended}<span class="tag model">Recommended by your model</span>{/if}
    </p>
  {/if}
  {#if card.description}<Markdown text={card.description} lines={8} />{/if}
  {#if card.pros.length || card.cons.length}
    <dl>
      {#each [['Pro', card.pros], ['Con', card.cons]] as const as [side, points] (side)}
        {#each points as point, index (index)}
          <dt class={['small', side === 'Con' ? 'danger' : 'pro']}>{side}</dt>
          <dd><Markdown text={point} /></dd>
        {/each}
      {/each}
    </dl>
  {/if}
  {#if byModel?.consequences}
    <div class="model written">
      <p class="small">Written by your model, not from the log</p>
      <Markdown text={byModel.consequences} lines={8} />
    </div>
  {/if}
  {#each explorations as { id, number, label } (id)}
    <button class="btn quiet small explored" onclick={() => session.goTo(id)}>
      Explored in {number} <span class="truncate">{label}</span>
    </button>
  {/each}
</article>

<style>
  article {
    gap: 6px;
    padding: 10px 12px;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    overflow-wrap: anywhere;
  }

  .on {
    border-color: var(--accent);
    box-shadow: inset 0 0 0 1px var(--accent);
  }

  .head {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: 12px;
  }

  .tag {
    display: inline-flex;
    align-items: center;
    gap: 3px;
    padding: 0 7px;
    border-radius: 9px;
    background: var(--sunken);
  }

  .taken {
    background: var(--accent-soft);
    color: var(--accent);
    font-weight: 600;
  }

  .model {
    background: var(--agent-soft);
  }

  .written {
    padding: 6px 10px;
    border-radius: var(--radius);
  }

  .written p {
    color: var(--agent);
  }

  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: baseline;
    gap: 2px 8px;
    margin: 0;
  }

  dt {
    font-weight: 600;
  }

  dd {
    margin: 0;
  }

  .pro {
    color: var(--accent);
  }

  .btn.explored {
    justify-content: start;
    margin: 0 -8px -4px;
    color: var(--accent);
  }

  .explored span {
    color: var(--muted);
  }
</style>
