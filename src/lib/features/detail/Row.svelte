<script lang="ts">
  import { ROOT_ID } from '$lib/core/model/tree';
  import type { ReaderRow } from '$lib/core/transcript/rows';
  import type { SessionProps } from '$lib/state/feature';
  import type { Conversation } from './conversation.svelte';
  import EndRow from './EndRow.svelte';
  import Group from './Group.svelte';
  import Heading from './Heading.svelte';
  import Item from './Item.svelte';
  import { nameOfLine } from './line-name';
  import LineLink from './LineLink.svelte';
  import LineStart from './LineStart.svelte';
  import Remarks from './Remarks.svelte';
  import Summary from './Summary.svelte';

  interface Props extends SessionProps {
    conversation: Conversation;
    row: ReaderRow;
    above?: ReaderRow;
  }

  const { session, conversation, row, above }: Props = $props();

  const body = $derived(conversation.bodies.get(row.key));
  const node = $derived(session.byId.get(row.node));
  const leadsOn = $derived(body?.opens && body.opens !== conversation.shown?.line);
  // A rewind into the middle of a turn leaves its later steps behind, though the turn goes on.
  const isAside = (one: ReaderRow | undefined): boolean =>
    !!one && one.kind !== 'branch' && !!session.byId.get(one.node)?.aside;
  const isLeftBehind = $derived(conversation.shown?.line === ROOT_ID && isAside(row));
</script>

<div class={['row', `is-${row.kind}`, { isLeftBehind }]}>
  {#if node && isLeftBehind && !isAside(above)}<p class="muted small">{nameOfLine(node)}</p>{/if}
  {#if !node}
    <!-- The tree and the rows load apart, so for a moment one can be newer. -->
  {:else if row.kind === 'start'}
    {#if node.id !== ROOT_ID}<LineStart {session} {node} />{:else}<Summary {session} />{/if}
    <Remarks node={node.kind === 'turn' ? undefined : node} />
  {:else if row.kind === 'heading'}
    <Heading {node} />
    <Remarks {node} />
  {:else if row.kind === 'branch'}
    <LineLink {session} {node} />
  {:else if row.kind === 'end'}
    <EndRow {session} {node} spending={body?.spending} />
  {:else if !body}
    <div class="waiting" aria-busy="true"></div>
  {:else if row.kind === 'calls'}
    <Group {session} {conversation} key={row.key} {body} />
  {:else if leadsOn}
    <LineLink {session} {node} />
  {:else}
    {#each body.items as item (item.id)}
      <Item {session} {conversation} {item} context={body.context} boxed />
    {/each}
    {#if row.kind === 'prompt' && node.kind === 'turn'}<Remarks {node} />{/if}
  {/if}
</div>

<style>
  .row {
    padding: 5px 0;
  }

  .is-start {
    padding-top: 12px;
  }

  .is-heading {
    padding: 12px 0 2px;
  }

  .is-prompt {
    padding-top: 8px;
  }

  .is-agent,
  .is-branch {
    padding: 3px 0;
  }

  .is-end {
    padding: 2px 0 0;
  }

  .isLeftBehind {
    padding-left: 10px;
    border-left: 2px dashed var(--line-strong);
  }

  .waiting {
    height: 30px;
    border-radius: var(--radius);
    background: var(--canvas);
  }

  :is(.is-prompt, .is-reply) .waiting {
    height: 56px;
  }
</style>
