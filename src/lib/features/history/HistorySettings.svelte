<script lang="ts">
  import { agentInstructions, HISTORY_FOLDER } from '$lib/core/history/names';
  import { digest } from '$lib/core/model/digest';
  import { plural } from '$lib/core/text/format';
  import { useApp } from '$lib/state/app.svelte';
  import SettingRow from '$lib/ui/SettingRow.svelte';
  import { keeper } from './keeper.svelte';

  const app = useApp();
  const id = $props.id();
  const canKeep = !!window.showDirectoryPicker;

  const projects = $derived(
    [
      ...new Map(
        app.library.sessions
          .map((row) => app.library.homeOf(row).project)
          .map(({ key, name }) => [digest(key), name]),
      ),
    ].sort(([, a], [, b]) => a.localeCompare(b)),
  );
  let project = $derived(keeper.kept?.project ?? '');
  const picked = $derived(keeper.kept?.handle.name);
  const path = $derived(
    picked && picked !== HISTORY_FOLDER ? `${picked}/${HISTORY_FOLDER}` : HISTORY_FOLDER,
  );
  const instructions = $derived(agentInstructions(`/path/to/${path}`));

  const status = $derived.by(() => {
    const { problem, needsAccess, left, synced, kept } = keeper;
    if (left) return `Writing, with ${plural(left, 'session')} to go…`;
    if (!kept) return '';
    if (needsAccess)
      return `${path} is not being updated: the browser needs your permission again.`;
    if (problem) return `${path} is not being updated. ${problem}`;
    if (!synced) return 'Writing…';
    const blocked = synced.blocked.length
      ? ` Left as it is, since Coppice did not write it: ${synced.blocked.join(', ')}.`
      : '';
    return `${path} is up to date, with ${plural(synced.sessions, 'session')}.${blocked}`;
  });

  function narrow(): void {
    const { kept } = keeper;
    if (kept) void app.attempt(() => keeper.save({ ...kept, project: project || undefined }));
  }
</script>

<div class="history">
  <SettingRow
    label="Sessions to include"
    control={id}
    hint="As redacted Markdown that any agent can grep: summary, tree, conversation and brief. Private notes and hidden commands stay out."
  >
    <select {id} class="input" bind:value={project} onchange={narrow}>
      <option value="">All projects</option>
      {#each projects as [key, name] (key)}<option value={key}>{name}</option>{/each}
    </select>
  </SettingRow>
  <div class="actions">
    {#if keeper.kept}
      {#if keeper.needsAccess}
        <button class="btn primary" onclick={() => app.attempt(() => keeper.allow())}>
          Allow access
        </button>
      {/if}
      <button class="btn" onclick={() => app.attempt(() => keeper.save(undefined))}>
        Stop updating it
      </button>
    {:else if canKeep}
      <button
        class="btn primary"
        onclick={() => app.attempt(() => keeper.choose(project || undefined))}
      >
        Keep a folder for my agents
      </button>
    {/if}
    <button
      class={['btn', { primary: !canKeep }]}
      disabled={keeper.left > 0}
      onclick={() => app.attempt(() => keeper.downloadZip(project || undefined))}
    >
      Download as a zip
    </button>
  </div>
  <p class="small" role="status" data-testid="history-status">{status}</p>
  <SettingRow
    label="Tell your agents"
    hint="Paste this into AGENTS.md or CLAUDE.md, with the folder’s full path. Or link the folder into your agent’s skills folder: it holds a SKILL.md."
  >
    <button class="btn" onclick={() => app.copy(instructions, 'the lines for AGENTS.md')}>
      Copy the lines
    </button>
  </SettingRow>
  <pre>{instructions}</pre>
</div>

<style>
  .history {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 12px;
  }

  .actions {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
  }

  select {
    width: auto;
    max-width: 220px;
  }

  p:empty {
    margin-top: -12px;
  }

  pre {
    margin: 0;
    padding: 10px 12px;
    border-radius: var(--radius);
    background: var(--sunken);
    font: 12px/1.5 var(--mono);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
