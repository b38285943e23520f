<script lang="ts">
  import ArrowDownToLine from '@lucide/svelte/icons/arrow-down-to-line';
  import { untrack } from 'svelte';
  import { useApp } from '$lib/state/app.svelte';
  import CommandButton from '$lib/state/CommandButton.svelte';
  import type { SessionProps } from '$lib/state/feature';

  const { session }: SessionProps = $props();
  const { settings } = useApp();
  const follow = $derived(settings.values.follow);

  function showNewest(): void {
    const tip = session.nodes.findLast((node) => node.tip);
    if (!tip) return;
    // Revealing would clear a filter that hides the turn.
    if (!session.filtering) session.reveal(tip.id);
    const rows = session.rows;
    const row = rows.findLast(({ node }) => node.id === tip.id || node.parent === tip.id);
    if (row) session.revealed = { id: row.node.id };
  }

  // A session opens where the user or a link wants it. Only growth, or the switch, moves the view.
  let isOpening = true;
  $effect(() => {
    void session.revision;
    if (follow && !isOpening) untrack(showNewest);
    isOpening = false;
  });
</script>

<CommandButton command="live.follow" aria-pressed={follow}>
  <ArrowDownToLine size={14} /> Follow
</CommandButton>
