<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Folder from '@lucide/svelte/icons/folder';
  import GitFork from '@lucide/svelte/icons/git-fork';
  import type { LibraryRow } from '$lib/core/library/listing';
  import { plural } from '$lib/core/text/format';
  import type { LibraryList } from './list.svelte';
  import Tick from './Tick.svelte';

  const { row, list }: { row: LibraryRow; list: LibraryList } = $props();
  const { project, checkout } = $derived(row.home);
</script>

<div class={['line', row.kind]}>
  {#if row.kind === 'project'}
    {const Chevron = $derived(row.expanded ? ChevronDown : ChevronRight)}
    <Tick {row} {list} name="all of {project.name}" />
    <div role="gridcell" class="words">
      <span class="sign muted"><Chevron size={15} /></span>
      <strong class="truncate">{project.name}</strong>
      <span class="muted small count">{plural(row.sessions.length, 'session')}</span>
      <span class="muted small truncate path">{project.path}</span>
    </div>
  {:else if row.kind === 'checkout'}
    {const Icon = $derived(checkout.isWorktree ? GitFork : Folder)}
    <Tick {row} {list} name="all in {checkout.name}" />
    <div role="gridcell" class="words muted small">
      <span class="sign"><Icon size={13} /></span>
      <span class="truncate">{checkout.isWorktree ? 'Worktree ' : ''}{checkout.name}</span>
    </div>
  {:else}
    <div role="gridcell" class="small">Show {row.sessions.length.toLocaleString('en')} more</div>
  {/if}
</div>

<style>
  .line,
  .words {
    display: flex;
    align-items: center;
    min-width: 0;
  }

  .line {
    height: 28px;
    padding-right: 10px;
  }

  .project {
    height: 40px;
    padding-top: 6px;
    border-top: 1px solid var(--line);
  }

  :global([aria-rowindex='1']) > .project {
    border-color: transparent;
  }

  .checkout {
    cursor: default;
  }

  .more {
    padding-left: 56px;
    color: var(--accent);
    font-weight: 500;
  }

  .sign {
    display: grid;
    flex: none;
    width: 28px;
    padding-right: 4px;
    place-items: center;
  }

  .count {
    margin: 0 10px;
    white-space: nowrap;
  }

  .path {
    flex-shrink: 1000;
  }
</style>
