<script lang="ts">
  import Star from '@lucide/svelte/icons/star';
  import type { PickedNode } from '$lib/core/annotations/picks';
  import type { SessionSummary } from '$lib/core/model/summary';
  import { ROOT_ID } from '$lib/core/model/tree';
  import { useApp } from '$lib/state/app.svelte';
  import { hrefOf } from '$lib/state/url';

  const { session, node }: { session: SessionSummary; node: PickedNode } = $props();
  const app = useApp();

  const mark = $derived(node.mark);
  const label = $derived(node.id === ROOT_ID ? 'The whole session' : node.label);
  const last = $derived(mark.picks?.at(-1));
  const picks = $derived(
    Object.entries({ continue: 'continued', fork: 'forked' }).flatMap(([mode, verb]) => {
      const count = mark.picks?.filter((pick) => pick.mode === mode).length;
      return count ? (count > 1 ? `${verb} ${count} times` : verb) : [];
    }),
  );

  async function toggle(): Promise<void> {
    const [id, marked, starred, name] = [session.id, node.id, !mark.star, node.number ?? 'a node'];
    await app.annotations.edit(id, `Star on ${name}`, (editor) => editor.star(marked, starred));
    const undo = app.annotations.undoerOfLast(id);
    const run = (): Promise<unknown> => app.attempt(undo);
    if (!starred) app.toast(`Unstarred ${name}`, { action: { label: 'Undo', run } });
  }
</script>

<li>
  <button
    class="btn quiet icon small"
    aria-label="{mark.star ? 'Unstar' : 'Star'} {label}"
    title={mark.star ? 'Unstar' : 'Star'}
    onclick={() => app.attempt(toggle)}
  >
    <Star size={15} color={mark.star && 'var(--warn)'} fill={mark.star ? 'var(--warn)' : 'none'} />
  </button>
  <a
    href={hrefOf({ session: session.id, node: mark.node, tab: last && 'resume', mode: last?.mode })}
  >
    <span class="truncate what">
      {#if node.number}<span class="muted">{node.number}</span>{/if}
      {label}
    </span>
    {#if last}
      <span class="muted small">
        {picks.join(', ')} · {new Date(last.time).toLocaleString(undefined, {
          dateStyle: 'medium',
          timeStyle: 'short',
        })}
      </span>
    {/if}
    {#if mark.note}<span class="muted small truncate note">{mark.note}</span>{/if}
  </a>
</li>

<style>
  li {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: start;
    gap: 4px;
    border-top: 1px solid var(--line);
  }

  button {
    margin-top: 5px;
  }

  a {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 16px;
    padding: 7px 6px;
    color: inherit;
    text-decoration: none;
  }

  a:hover {
    background: var(--hover);
  }

  .what {
    flex: 1 1 260px;
  }

  .what span {
    margin-right: 4px;
    font-variant-numeric: tabular-nums;
  }

  .note {
    flex-basis: 100%;
  }
</style>
