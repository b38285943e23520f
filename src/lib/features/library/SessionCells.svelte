<script lang="ts">
  import { oneLine } from '$lib/core/text/shorten';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Star from '@lucide/svelte/icons/star';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { explainCost, formatCost } from '$lib/core/cost/cost';
  import { formatWork } from '$lib/core/library/activity';
  import { homeLabel } from '$lib/core/library/projects';
  import { presentState } from '$lib/core/library/recency';
  import { formatWhen, plural } from '$lib/core/text/format';
  import { pillsOf, type Badge } from '$lib/core/view/badges';
  import { useApp } from '$lib/state/app.svelte';
  import { hrefOf } from '$lib/state/url';
  import Badges from '$lib/ui/Badges.svelte';
  import { dismiss, hasOwnStar, remove, rename, resume, toggleStar } from './actions';
  import type { LibraryList, Row } from './list.svelte';

  const { row, list }: { row: Row; list: LibraryList } = $props();
  const app = useApp();

  /** A failed check has its pill among the marks. */
  const REASONS = {
    question: 'waiting for an answer',
    plan: 'plan not carried out',
    stopped: 'stopped mid-task',
    todos: 'open todos',
    check: '',
  };
  const STATES = { working: 'working', waiting: REASONS.question, finished: 'just finished' };

  const { session, home, cost, workedMs, marks, last } = $derived(row.activity);
  const { id, title, agent, model, branch, stats, missing, lastPrompt } = $derived(session);
  const ownStar = $derived(hasOwnStar(app, session));
  const unfinished = $derived(list.whyUnfinished(session));
  const isToDo = $derived(list.section === 'unfinished');
  const line = $derived(
    (isToDo ? unfinished?.text : session.outcome) ?? unfinished?.text ?? session.lastReply,
  );

  const pills: Badge[] = $derived.by(() => {
    const state = presentState(session, list.now);
    const reason = unfinished && REASONS[unfinished.reason];
    const standing: Badge = {
      text: reason || (state ? STATES[state] : ''),
      tone: reason || state === 'waiting' ? 'warn' : 'good',
    };
    // What was shipped and how the last check went come first, as the rest may not fit.
    const { check, commits, pullRequests } = marks;
    const trouble = marks.trouble?.filter(
      ({ kind }) => kind !== 'interrupted' || unfinished?.reason !== 'stopped',
    );
    const known = check?.ok === undefined ? undefined : check;
    return [
      ...(standing.text ? [{ ...standing, pill: '' }] : []),
      ...pillsOf({ commits, pullRequests, check: known }),
      ...pillsOf({ trouble }).map((pill) => ({ ...pill, tone: undefined })),
      ...(missing.length ? [{ text: 'partial log', pill: '' }] : []),
    ];
  });

  /** What the row has no room for. The pointer finds it on the title, and a screen reader in the row. */
  const about = $derived(
    [
      oneLine(
        [agent, model, branch, last && formatWhen(last, 'both')].filter(Boolean).join(' · '),
        400,
      ),
      `${stats.turns > stats.prompts ? plural(stats.turns, 'turn') : plural(stats.prompts, 'prompt')} · ${plural(stats.toolCalls, 'call')}`,
      missing.length && `Missing: ${missing.join('; ')}`,
    ]
      .filter(Boolean)
      .join('\n'),
  );
  const tip = $derived(
    [title, about, lastPrompt && `Last prompt: ${lastPrompt}`].filter(Boolean).join('\n'),
  );
</script>

<div class={['line', { isToDo }]}>
  <div role="gridcell" class="handles no-print">
    <label class={{ shy: !list.selected.length }}>
      <input
        type="checkbox"
        tabindex="-1"
        aria-label="Select {title}"
        checked={list.isSelected(id)}
        onclick={({ shiftKey, currentTarget }) =>
          shiftKey && currentTarget.checked ? list.selectUpTo(row) : list.select([id])}
      />
    </label>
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
    <a class="title truncate" href={hrefOf({ session: id })} tabindex="-1" title={tip}>
      <bdi>{title}</bdi>
    </a>
    <p class="outcome muted truncate" title={line}><bdi>{line}</bdi></p>
    <p class="pills"><Badges facts={pills} /></p>
    <p class="facts muted small">
      <bdi class="project truncate" title={session.folder}>
        {home.project.key ? homeLabel(home) : agent}
      </bdi>
      <span class="sr-only">{about}</span>
      <span class="time">{workedMs ? formatWork(workedMs) : ''}</span>
      <span class={['cost', { known: cost.usd }]} title={explainCost(cost)}>
        {formatCost(cost) || (cost.gaps.length ? 'unknown' : '')}
      </span>
    </p>
  </div>
  <div role="gridcell" class={['actions no-print', { shy: !isToDo }]}>
    <button
      class="btn small"
      tabindex="-1"
      aria-label="Resume {title}"
      title="Resume (C)"
      onclick={() => resume(app, session)}
    >
      Resume
    </button>
    {#if unfinished}
      <button
        class="btn quiet small"
        tabindex="-1"
        aria-label="Dismiss {title}"
        title="Dismiss until it changes (X)"
        onclick={() => dismiss(app, [id])}
      >
        Dismiss
      </button>
    {/if}
    {#if !isToDo}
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
        onclick={() => remove(app, [id])}
      >
        <Trash size={14} />
      </button>
    {/if}
  </div>
</div>

<style>
  .line {
    position: relative;
    display: flex;
    align-items: center;
    padding-right: 8px;
  }

  .line::before {
    content: '';
    position: absolute;
    inset: 0 8px auto var(--handles);
    border-top: 1px solid var(--line);
  }

  .handles {
    display: grid;
    flex: none;
    justify-items: center;
    width: var(--handles);
  }

  label {
    display: grid;
    place-items: center;
    width: 24px;
    height: 24px;
    cursor: pointer;
  }

  .btn.lit {
    color: var(--warn);
  }

  .main {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 16px;
    min-width: 0;
    padding: 8px 0;
  }

  /* Breaks the line after the title and its figures. */
  .main::before {
    content: '';
    flex-basis: 100%;
    order: -1;
  }

  .title {
    flex: 1 1 0;
    order: -3;
    color: inherit;
    font-weight: 600;
    text-decoration: none;
  }

  .facts {
    position: relative;
    display: flex;
    order: -2;
    gap: 10px;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }

  .project {
    max-width: 200px;
  }

  .time,
  .cost {
    min-width: 64px;
    text-align: right;
  }

  .time {
    min-width: 72px;
  }

  .known {
    color: var(--text);
  }

  .outcome {
    flex: 1 1 0;
    height: 22px;
    line-height: 22px;
  }

  /* What does not fit wraps out of sight whole. */
  .pills {
    max-width: 45%;
    height: 22px;
    overflow: hidden;
    color: var(--muted);
    line-height: 22px;
    text-align: right;
  }

  .actions {
    display: flex;
    gap: 2px;
    margin-left: 16px;
  }

  .actions.shy {
    position: absolute;
    right: 4px;
    bottom: 4px;
    padding: 1px 2px 1px 40px;
    mask-image: linear-gradient(to right, transparent, #000 36px);
    background: linear-gradient(var(--hover), var(--hover)) var(--surface);
  }

  @media (hover: hover) {
    :global([role='row']:not(:hover, :focus-visible [data-active])) .shy,
    :global([role='row']:not(:hover)) .actions.shy {
      opacity: 0;
    }
  }

  /* A finger finds these in the session's own menu. */
  @media (hover: none) {
    .actions.shy {
      display: none;
    }
  }

  @container (max-width: 600px) {
    .line {
      flex-wrap: wrap;
    }

    .main {
      flex-basis: calc(100% - var(--handles));
    }

    .title {
      display: -webkit-box;
      flex-basis: 100%;
      overflow-wrap: anywhere;
      white-space: normal;
      -webkit-box-orient: vertical;
      -webkit-line-clamp: 2;
      line-clamp: 2;
    }

    .outcome,
    .pills,
    .facts {
      flex-basis: 100%;
      max-width: 100%;
      text-align: left;
    }

    .outcome:has(:empty),
    .pills:not(:has(:global(span))) {
      display: none;
    }

    .facts {
      order: 1;
    }

    .time {
      min-width: 0;
      margin-left: auto;
    }

    .cost {
      min-width: 48px;
    }

    .isToDo .actions {
      margin: 0 0 8px var(--handles);
    }
  }
</style>
