<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { marksByNode } from '$lib/core/annotations/apply';
  import { isMovable } from '$lib/core/annotations/editor';
  import { useApp } from '$lib/state/app.svelte';
  import CommandButton from '$lib/state/CommandButton.svelte';
  import type { DraftPlace } from '$lib/state/drafts';
  import type { PaneProps } from '$lib/state/feature';
  import SavedText from '$lib/state/SavedText.svelte';
  import { sessionClient } from '$lib/state/workspace.svelte';
  import { saveText } from './actions';

  const { session, node: logged }: PaneProps = $props();
  const app = useApp();

  const node = $derived(session.selected ?? logged);
  const movable = $derived(isMovable(node, session.summary.format));
  const elsewhere = $derived(
    session.marks.length
      ? session.nodes.filter(({ id, mark }) => id !== node.id && mark?.note)
      : [],
  );

  // Guests are the marks of vanished nodes, shown on this one. Each note gets a field of its own.
  const own = $derived(marksByNode(session.marks).get(node.id));
  const guests = $derived(session.placement.guests.get(node.id)?.filter(({ note }) => note) ?? []);

  const placeOf = (kind: string, id: string): DraftPlace => ({
    kind,
    session: session.id,
    node: id,
  });
  const save = (place: DraftPlace, text: string): Promise<void> => saveText(app, place, () => text);

  /** An imported topic's own text is stored with its log. */
  async function loggedText(id: string): Promise<string> {
    return (await sessionClient()).sessionWorker().annotations.topicText(session.id, id);
  }
</script>

<div class="stack">
  {#key node.id}
    {#if movable}
      {#await node.mark?.added ? '' : loggedText(node.id) then original}
        <SavedText
          id="node-text"
          label="Text"
          saved={node.mark?.text ?? original}
          place={placeOf('text', node.id)}
          {save}
        />
      {/await}
    {/if}
    <SavedText
      id="note"
      label="Private note"
      hint="Saved as you type. It stays out of shares unless you choose otherwise."
      saved={own?.note ?? ''}
      place={placeOf('note', node.id)}
      {save}
    />
  {/key}

  {#each guests as guest (guest.node)}
    {const what = $derived(guest.node.endsWith('.chapter') ? 'a chapter' : 'a node')}
    <SavedText
      id="note-{guest.node}"
      label="Note on {guest.label ? `“${guest.label}”, ` : ''}{what} that is gone"
      hint="This is the nearest node that remains. The note goes back if its own returns."
      saved={guest.note ?? ''}
      place={placeOf('note', guest.node)}
      {save}
    />
  {/each}

  {#if node.loggedLabel}
    <p class="muted small">In the log: {node.loggedLabel}</p>
  {/if}

  <div class="cluster">
    <CommandButton command="node.addTopic" aria-label="Add a topic">
      <Plus size={14} /> Topic
    </CommandButton>
    {#if movable}
      <CommandButton command="node.addBeside" aria-label="Add a sibling topic">
        <Plus size={14} /> Topic beside
      </CommandButton>
    {/if}
    <CommandButton command="node.addBranch" aria-label="Add a branch">
      <Plus size={14} /> Branch
    </CommandButton>
    <CommandButton command="node.addInsight" aria-label="Add an insight">
      <Plus size={14} /> Insight
    </CommandButton>
    <CommandButton command="node.rename" />
    {#if movable}
      <CommandButton command="node.move" />
      <CommandButton command="node.delete" class="btn danger" />
    {/if}
  </div>

  {#if elsewhere.length}
    <h3>Other notes in this session</h3>
    <div>
      {#each elsewhere as { id, number, label, mark } (id)}
        <button class="other" onclick={() => session.goTo(id)}>
          <span class="truncate"><span class="muted">{number}</span> {label}</span>
          <span class="truncate muted small">{mark?.note}</span>
        </button>
      {/each}
    </div>
  {/if}
</div>

<style>
  h3 {
    margin: 10px 0 -6px;
  }

  .other {
    display: grid;
    width: 100%;
    padding: 6px 0;
    border: 0;
    border-top: 1px solid var(--line);
    background: none;
    text-align: left;
    cursor: pointer;
  }

  .other:hover {
    background: var(--hover);
  }
</style>
