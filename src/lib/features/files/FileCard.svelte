<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import CircleDashed from '@lucide/svelte/icons/circle-dashed';
  import CircleHelp from '@lucide/svelte/icons/circle-question-mark';
  import type { Scope } from '$lib/core/files/changed';
  import { digest } from '$lib/core/model/digest';
  import { baseName, plural } from '$lib/core/text/format';
  import type { FileRow } from '$lib/services/files';
  import type { SessionProps } from '$lib/state/feature';
  import LineCounts from '$lib/ui/LineCounts.svelte';
  import Segmented from '$lib/ui/Segmented.svelte';
  import Inline from '$lib/ui/text/Inline.svelte';
  import FileDiff from './FileDiff.svelte';
  import WholeFile from './WholeFile.svelte';

  const {
    session,
    scope,
    file,
    startsOpen,
  }: SessionProps & { scope: Scope; file: FileRow; startsOpen: boolean } = $props();

  const CERTAINTY = {
    exact: { Icon: Check, label: 'exact' },
    parts: { Icon: CircleDashed, label: 'in parts' },
    unknown: { Icon: CircleHelp, label: 'unknown' },
  };
  const VIEWS = [
    { value: 'diff', label: 'Diff' },
    { value: 'whole', label: 'Whole file', title: 'With the turn that wrote each line' },
  ] as const;

  // svelte-ignore state_referenced_locally (a growing session must not fold what is being read)
  const unchosen = startsOpen ? 'diff' : 'closed';
  const key = $derived(`file ${digest(file.path)}`);
  const view = $derived(session.choices.get(key) ?? unchosen);
  const open = $derived(view !== 'closed');
  const name = $derived(baseName(file.name));
  const { Icon, label } = $derived(CERTAINTY[file.certainty]);
  const hasWhole = $derived(file.certainty === 'exact' && file.action !== 'delete');
  const action = $derived(
    { create: 'new', delete: 'deleted', update: file.movedFrom && 'moved' }[file.action],
  );
</script>

<div class="card" data-testid="changed-file" data-certainty={file.certainty}>
  <button
    class="head"
    aria-expanded={open}
    title={file.path}
    onclick={() => session.choices.set(key, open ? 'closed' : 'diff')}
  >
    <ChevronRight size={13} />
    <span class="name truncate"><Inline text={name} /></span>
    <span class="folder muted small truncate">
      <Inline text={file.name.slice(0, -name.length)} />
    </span>
    {#if action}<span class="muted small">{action}</span>{/if}
    <LineCounts added={file.added} removed={file.removed} />
    <span class={['pill', file.certainty]} title={file.note}>
      <Icon size={11} /><span>{label}</span>
    </span>
  </button>
  {#if open}
    <div class="about small">
      <p class="muted">
        {plural(file.edits, 'change')}{#if file.movedFrom}, moved from <Inline
            text={file.movedFrom}
          />{/if}.
        <Inline text={file.note ?? ''} />
      </p>
      {#if hasWhole}
        <Segmented
          label="Show {name} as"
          options={VIEWS}
          value={view === 'whole' ? view : 'diff'}
          onchange={(value) => session.choices.set(key, value)}
        />
      {/if}
    </div>
    {#if hasWhole && view === 'whole'}
      <WholeFile {session} {scope} path={file.path} />
    {:else if file.added || file.removed}
      <FileDiff {session} {scope} path={file.path} />
    {/if}
  {/if}
</div>

<style>
  .card {
    border: 1px solid var(--line);
    border-radius: var(--radius);
    overflow: clip;
  }

  .head {
    position: sticky;
    z-index: 1;
    top: -12px;
    display: flex;
    align-items: center;
    gap: 7px;
    width: 100%;
    min-height: 32px;
    padding: 0 8px 0 7px;
    border: 0;
    outline-offset: -2px;
    background: var(--surface);
    text-align: left;
    cursor: pointer;
  }

  .head:hover {
    background-image: linear-gradient(var(--hover), var(--hover));
  }

  .head > :global(svg) {
    margin-right: -2px;
    color: var(--muted);
  }

  [aria-expanded='true'] {
    box-shadow: 0 1px var(--line);
  }

  [aria-expanded='true'] > :global(svg) {
    rotate: 90deg;
  }

  .name {
    font-weight: 550;
  }

  .folder {
    flex: 1;
  }

  .pill {
    position: relative;
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: 3px;
    padding: 0 7px 0 5px;
    border-radius: 10px;
    background: var(--sunken);
    color: var(--muted);
    font-size: 11.5px;
  }

  .exact {
    background: var(--accent-soft);
    color: var(--accent);
  }

  .unknown {
    background: var(--warn-soft);
    color: var(--warn);
  }

  /* Most files are exact, and their names need the room more than that word does. */
  @container pane (max-width: 440px) {
    .exact {
      padding: 3px;
    }

    .exact span {
      position: absolute;
      clip-path: inset(50%);
    }
  }

  .about {
    --control: 26px;

    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 12px;
    min-height: 36px;
    padding: 5px 6px 4px 10px;
    overflow-wrap: anywhere;
  }

  .card :global(.log-block) {
    border-width: 1px 0 0;
    border-radius: 0;
  }

  .card :global(.more) {
    padding: 2px 10px;
    border-top: 1px solid var(--line);
  }
</style>
