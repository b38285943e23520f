<script lang="ts" module>
  import type { Row } from '$lib/core/view/project';
  import type { OpenSession } from '$lib/state/session.svelte';

  const visited = new WeakSet<OpenSession>();

  /** Folded turns show nothing of a run, so the first visit opens the selected one, or the first. */
  function openFirstRun(session: OpenSession): void {
    if (visited.has(session)) return;
    visited.add(session);
    const isRun = ({ node, foldable }: Row): boolean => foldable && node.kind === 'turn';
    if (session.filtering || session.rows.some((row) => row.open && isRun(row))) return;
    const runs = session.project(({ kind }) => kind === 'chapter').filter(isRun);
    const run = runs.findLast(({ node }) => session.selectedPath.has(node.id)) ?? runs[0];
    if (!run) return;
    const ids: string[] = [];
    for (let row: Row | undefined = run; row; row = row.parent) ids.push(row.node.id);
    session.folding.set(ids, true);
  }
</script>

<script lang="ts">
  import { tick, untrack } from 'svelte';
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';
  import { runLines } from '$lib/core/view/run-lines';
  import { useApp } from '$lib/state/app.svelte';
  import type { SessionProps } from '$lib/state/feature';
  import { runFacts } from '$lib/state/run-facts.svelte';
  import { TreeCursor } from '$lib/state/tree-cursor.svelte';
  import '$lib/ui/tints.css';
  import Line from './Line.svelte';

  const LINE_HEIGHT = 28;

  const props: SessionProps = $props();
  // svelte-ignore state_referenced_locally (a view is made anew for each session)
  const { session } = props;
  const app = useApp();
  const facts = runFacts(session);
  const revealedBefore = session.revealed;
  let list: VirtualizerHandle | undefined = $state();

  // The heading names the session already, unless there is nothing else to select.
  const rows = $derived(session.rows.length > 1 ? session.rows.slice(1) : session.rows);
  const lines = $derived(runLines(rows, facts.byNode, session.summary));
  const isLoaded = $derived(facts.revision > 0);
  const cursor = new TreeCursor(session, { rows: () => rows, line: () => rows, show });
  const activeIndex = $derived(Math.max(0, indexOf(cursor.active)));

  function indexOf(row: Row | undefined): number {
    return row ? lines.findIndex((line) => line.row === row) : 0;
  }

  function show(row: Row | undefined, align: 'nearest' | 'center' = 'nearest'): void {
    if (lines.length) list?.scrollToIndex(Math.max(0, indexOf(row)), { align });
  }

  $effect(() => untrack(() => openFirstRun(session)));

  $effect(() => {
    void session.revision;
    untrack(() => void app.attempt(facts.load));
  });

  $effect(() => {
    void [session.filters, list];
    untrack(() => show(session.filtering ? undefined : cursor.active, 'center'));
  });

  /** A live session is followed by revealing its last turn without selecting it. */
  function reveal(id: string): void {
    const row = rows.find(({ node }) => node.id === id);
    const isFollowed = row?.node.tip && row !== cursor.active;
    const end = isFollowed ? lines.findLastIndex(({ node }) => node.id === id) : -1;
    if (end >= 0) list?.scrollToIndex(end, { align: 'end' });
    else show(row ?? cursor.active, 'center');
  }

  $effect(() => {
    const { revealed } = session;
    // The lines of a session that just grew come a moment after its nodes.
    if (revealed && revealed !== revealedBefore)
      untrack(
        () =>
          void app.attempt(() =>
            facts
              .load()
              .then(tick)
              .then(() => reveal(revealed.id)),
          ),
      );
  });
</script>

{#if isLoaded}
  <div class="run" aria-label="Run" {...cursor.tree}>
    <Virtualizer
      bind:this={list}
      data={lines}
      getKey={(line) => line.key}
      itemSize={LINE_HEIGHT}
      keepMounted={lines.length ? [activeIndex] : []}
    >
      {#snippet children(line)}
        <Line {session} {line} {cursor} />
      {/snippet}
    </Virtualizer>
  </div>
{/if}

<style>
  .run {
    position: absolute;
    inset: 0;
    padding: 6px 8px;
    overflow: hidden auto;
    overflow-anchor: none;
    outline: none;
    container-type: inline-size;
  }
</style>
