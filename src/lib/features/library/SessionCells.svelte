<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import Star from '@lucide/svelte/icons/star';
  import Trash from '@lucide/svelte/icons/trash-2';
  import Unlink from '@lucide/svelte/icons/unlink';
  import type { LibraryRow } from '$lib/core/library/listing';
  import { formatWhen, presentState } from '$lib/core/library/recency';
  import { plural } from '$lib/core/text/format';
  import { useApp } from '$lib/state/app.svelte';
  import { hrefOf } from '$lib/state/url';
  import { hasOwnStar, remove, rename, toggleStar } from './actions';
  import type { LibraryList } from './list.svelte';
  import Tick from './Tick.svelte';

  const { row, list }: { row: LibraryRow & { kind: 'session' }; list: LibraryList } = $props();
  const app = useApp();

  const STATES = { working: 'working', waiting: 'waiting for an answer', finished: 'finished' };

  const { session } = $derived(row);
  const { title, stats, missing } = $derived(session);
  const state = $derived(presentState(session, list.now));
  const ownStar = $derived(hasOwnStar(app, session));
</script>

<div class="line">
  <Tick {row} {list} name={title} />
  <div role="gridcell" class="star">
    <button
      class={['btn quiet icon small', session.starred ? 'lit' : 'shy']}
      tabindex="-1"
      aria-label="Star {title}"
      aria-pressed={ownStar}
      title={session.starred && !ownStar ? 'Has starred nodes' : 'Star (S)'}
      onclick={() => toggleStar(app, session)}
    >
      <Star size={14} fill={ownStar ? 'currentColor' : 'none'} />
    </button>
  </div>
  <div role="gridcell" class="main">
    <div class="name">
      <a class="truncate" href={hrefOf({ session: session.id })} tabindex="-1" dir="auto">
        {title}
      </a>
      {#if row.level === 1}<span class="muted small project">{row.home.project.name}</span>{/if}
      {#if state}<span class={['state small', state]}>{STATES[state]}</span>{/if}
      {#if missing.length}
        <span class="muted missing" title="Missing: {missing.join('; ')}">
          <Unlink size={12} /><span class="sr-only">Missing: {missing.join('; ')}</span>
        </span>
      {/if}
    </div>
    <div class="facts muted small">
      <span class="agent truncate">{session.agent}</span>
      <span class="branch truncate">{session.branch ?? ''}</span>
      <span class="model truncate">{session.model ?? ''}</span>
      <span class="count">{stats.prompts ? plural(stats.prompts, 'prompt') : ''}</span>
      <span class="count calls">{stats.toolCalls ? plural(stats.toolCalls, 'call') : ''}</span>
    </div>
  </div>
  <div role="gridcell" class="end">
    <span class="when muted small">{formatWhen(session.end, list.now)}</span>
    <span class="actions shy no-print">
      <button
        class="btn quiet icon small"
        tabindex="-1"
        aria-label="Rename {title}"
        title="Rename (R)"
        onclick={() => rename(app, session)}
      >
        <Pencil size={14} />
      </button>
      <button
        class="btn quiet icon small"
        tabindex="-1"
        aria-label="Delete {title}"
        title="Delete (Del)"
        onclick={() => remove(app, [session.id])}
      >
        <Trash size={14} />
      </button>
    </span>
  </div>
</div>

<style>
  .line,
  .main,
  .name,
  .facts,
  .end,
  .actions,
  .missing {
    display: flex;
    align-items: center;
    min-width: 0;
  }

  .line {
    height: 32px;
    padding-right: 6px;
  }

  .star {
    display: flex;
    flex: none;
    width: 28px;
  }

  .btn.lit {
    color: var(--warn);
  }

  .main,
  .name {
    flex: 1;
    gap: 8px;
  }

  a {
    color: inherit;
    text-decoration: none;
  }

  .project,
  .missing,
  .state,
  .end {
    flex: none;
  }

  .state {
    padding: 0 7px;
    border-radius: 10px;
    background: var(--sunken);
    color: var(--muted);
  }

  .working {
    background: var(--accent-soft);
    color: var(--accent);
  }

  .waiting {
    background: var(--warn-soft);
    color: var(--warn);
  }

  .facts {
    display: grid;
    grid-template-columns: 84px 104px 124px 76px 68px;
    gap: 8px;
    white-space: nowrap;
  }

  .count,
  .when {
    font-variant-numeric: tabular-nums;
    text-align: right;
    white-space: nowrap;
  }

  .when {
    width: 92px;
    margin-right: 6px;
  }

  @media (hover: hover) {
    :global([role='row']:not(:hover, :focus-visible [data-active])) .shy {
      opacity: 0;
    }
  }

  @container (max-width: 940px) {
    .line {
      height: 48px;
    }

    .main {
      display: block;
    }

    .facts {
      display: block;
      overflow: hidden;
      text-overflow: ellipsis;
    }

    .facts :not(:empty, :first-child)::before {
      content: '· ';
    }
  }

  @container (max-width: 560px) {
    .end {
      flex-direction: column;
      align-items: end;
    }

    .when {
      width: auto;
      margin: 4px 6px -2px 8px;
    }

    .model,
    .calls {
      display: none;
    }
  }
</style>
