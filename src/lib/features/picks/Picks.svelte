<script lang="ts">
  import { marksByNode } from '$lib/core/annotations/apply';
  import type { Mark } from '$lib/core/model/mark';
  import { baseName } from '$lib/core/text/format';
  import { useApp } from '$lib/state/app.svelte';
  import { hrefOf } from '$lib/state/url';
  import Segmented from '$lib/ui/Segmented.svelte';
  import Some from '$lib/ui/Some.svelte';
  import SessionPicks from './SessionPicks.svelte';

  const app = useApp();

  const SHOWS = [
    { value: 'all', label: 'All' },
    { value: 'star', label: 'Starred' },
    { value: 'picks', label: 'Picked' },
  ] as const;

  let shows: (typeof SHOWS)[number]['value'] = $state('all');

  const isShown = (mark: Mark): unknown =>
    shows === 'all' ? mark.star || mark.picks : mark[shows];

  const groups = $derived(
    app.library.sessions
      .map((session) => {
        const own = marksByNode(app.library.marksOf(session));
        const marks = [...own.values()].filter((mark) => !mark.removed && isShown(mark));
        const latest = marks.reduce(
          (time, { picks }) => Math.max(time, picks?.at(-1)?.time ?? 0),
          session.end ?? 0,
        );
        return { session, marks, latest };
      })
      .filter(({ marks }) => marks.length)
      .sort((a, b) => b.latest - a.latest),
  );
</script>

<div class="page stack">
  <div class="cluster head">
    <h1>Picks and stars</h1>
    <Segmented label="Show" options={SHOWS} value={shows} onchange={(value) => (shows = value)} />
  </div>
  <Some items={groups} first={50}>
    {#snippet row({ session })}
      <div>
        <div class="session">
          <h2 class="truncate"><a href={hrefOf({ session: session.id })}>{session.title}</a></h2>
          <span class="muted small truncate">
            {session.agent}{session.folder ? ` · ${baseName(session.folder)}` : ''}
          </span>
        </div>
        <SessionPicks {session} {isShown} />
      </div>
    {/snippet}
  </Some>
  {#if !groups.length}
    <p class="muted">
      Nothing here yet. Press <kbd>S</kbd> on a node to star it. Taking a node’s brief or session file
      records a pick, and stars it too.
    </p>
  {/if}
</div>

<style>
  .page {
    gap: 20px;
  }

  .head {
    justify-content: space-between;
  }

  .session {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 12px;
  }

  a {
    color: inherit;
    outline-offset: -2px;
    text-decoration: none;
  }

  a:hover {
    text-decoration: underline;
  }
</style>
