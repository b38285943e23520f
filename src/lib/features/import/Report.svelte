<script lang="ts">
  import type { FileOutcome, ImportReport } from '$lib/core/model/import';
  import type { ProblemKind } from '$lib/core/model/thread';
  import { plural } from '$lib/core/text/format';
  import { useApp } from '$lib/state/app.svelte';
  import { isPartial } from '$lib/state/report';
  import Dialog from '$lib/ui/Dialog.svelte';

  interface Props {
    report: ImportReport;
    message: string;
    onclose: () => void;
  }

  const { report, message, onclose }: Props = $props();
  const { importer, library } = useApp();

  const FILES_AT_ONCE = 200;

  const PROBLEMS: Record<ProblemKind, string> = {
    broken: 'Broken line',
    unknown: 'Unknown record',
    repeated: 'Repeated record',
    'missing-parent': 'Missing parent',
    cycle: 'Circular link',
    cut: 'Cut off',
  };

  const isWhole = (file: FileOutcome, status: FileOutcome['status']): boolean =>
    file.status === status && !file.message;

  const GROUPS: [title: string, holds: (file: FileOutcome) => boolean][] = [
    ['Refused', ({ status }) => status === 'refused'],
    ['Left out because you deleted their sessions', ({ status }) => status === 'deleted'],
    ['Read only in part', isPartial],
    ['Imported, with odd lines', (file) => isWhole(file, 'imported') && file.problemCount > 0],
    ['Imported', (file) => isWhole(file, 'imported') && !file.problemCount],
    ['Unchanged', (file) => isWhole(file, 'unchanged')],
    ['Not logs', ({ status }) => status === 'foreign'],
  ];

  const groups = $derived(
    GROUPS.map(([title, holds]) => ({ title, files: report.files.filter(holds) })).filter(
      ({ files }) => files.length,
    ),
  );
  const sessions = $derived(
    Object.entries({ 'New sessions': report.added, 'Updated sessions': report.updated })
      .map(([title, ids]) => ({ title, rows: ids.flatMap((id) => library.find(id) ?? []) }))
      .filter(({ rows }) => rows.length),
  );
  let limit = $state(FILES_AT_ONCE);

  function restore(): void {
    void importer.restoreDeleted();
    onclose();
  }
</script>

<Dialog title="Import report" {onclose} width={720}>
  <p>{message}</p>
  {#if report.files.some(({ status }) => status === 'deleted')}
    <p><button class="btn" onclick={restore}>Bring the deleted sessions back</button></p>
  {/if}
  {#each sessions as { title, rows } (title)}
    <details open={rows.length <= 10}>
      <summary>{title} <span class="muted">· {rows.length}</span></summary>
      <ul>
        {#each rows.slice(0, limit) as row (row)}
          <li><a href="#/s/{row.id}" onclick={onclose}>{row.title}</a></li>
        {/each}
      </ul>
      {#if rows.length > limit}
        <button class="btn small" onclick={() => (limit *= 3)}>Show more</button>
      {/if}
    </details>
  {/each}
  {#each groups as { title, files }, index (title)}
    <details open={index === 0 || files.length <= 5}>
      <summary>{title} <span class="muted">· {plural(files.length, 'file')}</span></summary>
      <ul>
        {#each files.slice(0, limit) as file (file)}
          <li>
            <code>{file.path}</code>
            <span class="muted">{file.message}</span>
            {#each file.problems as problem (problem)}
              <p class="problem">
                <span class="muted">Line {problem.line}</span>
                <span>{PROBLEMS[problem.kind]}{problem.detail && `: ${problem.detail}`}</span>
              </p>
            {/each}
            {#if file.problemCount > file.problems.length}
              <p class="muted">and {file.problemCount - file.problems.length} more</p>
            {/if}
          </li>
        {/each}
      </ul>
      {#if files.length > limit}
        <button class="btn small" onclick={() => (limit *= 3)}>Show more</button>
      {/if}
    </details>
  {/each}
</Dialog>

<style>
  summary {
    font-weight: 600;
    cursor: pointer;
  }

  ul {
    margin: 6px 0;
    padding: 0;
    list-style: none;
  }

  li {
    padding: 5px 0;
    border-top: 1px solid var(--line);
    overflow-wrap: anywhere;
  }

  .problem {
    display: grid;
    grid-template-columns: 90px 1fr;
    font-variant-numeric: tabular-nums;
  }
</style>
