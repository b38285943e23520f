<script lang="ts">
  import { homeLabel } from '$lib/core/library/projects';
  import type { Mark } from '$lib/core/model/mark';
  import { hrefOf } from '$lib/state/url';
  import Segmented from '$lib/ui/Segmented.svelte';
  import Some from '$lib/ui/Some.svelte';
  import type { LibraryList } from './list.svelte';
  import SessionPicks from './SessionPicks.svelte';

  const { list }: { list: LibraryList } = $props();

  const SHOWS = [
    { value: 'all', label: 'All' },
    { value: 'star', label: 'Starred' },
    { value: 'picks', label: 'Picked' },
  ] as const;

  let shows: (typeof SHOWS)[number]['value'] = $state('all');

  const isShown = (mark: Mark): unknown =>
    shows === 'all' ? mark.star || mark.picks : mark[shows];

  const groups = $derived(list.picked.filter(({ marks }) => marks.some(isShown)));
</script>

<div class="picks stack">
  <Segmented label="Show" options={SHOWS} value={shows} onchange={(value) => (shows = value)} />
  <Some items={groups} first={50}>
    {#snippet row({ session, home })}
      <div>
        <div class="session">
          <h2 class="truncate"><a href={hrefOf({ session: session.id })}>{session.title}</a></h2>
          <span class="muted small truncate">
            {session.agent}{session.folder ? ` · ${homeLabel(home)}` : ''}
          </span>
        </div>
        <SessionPicks {session} {isShown} />
      </div>
    {/snippet}
  </Some>
  {#if !groups.length}
    <p class="muted">
      {list.isFiltered ? 'Nothing passes the filters.' : 'Nothing here yet.'} Press <kbd>S</kbd> on a
      node to star it. Taking a node’s brief or session file records a pick, and stars it too.
    </p>
  {/if}
</div>

<style>
  .picks {
    gap: 20px;
    padding: 6px 8px 24px var(--handles);
  }

  h2 {
    font-size: var(--text-base);
  }

  @media (max-width: 760px) {
    .picks {
      padding-left: 8px;
    }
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
