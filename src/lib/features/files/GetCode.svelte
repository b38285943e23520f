<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Download from '@lucide/svelte/icons/download';
  import { digest } from '$lib/core/model/digest';
  import { TARGETS, type Target } from '$lib/core/session-files/agents';
  import { downloadsFolder, launchCommand } from '$lib/core/session-files/commands';
  import { projectFolder, startOf, worktreeCommands } from '$lib/core/session-files/worktree';
  import { plural } from '$lib/core/text/format';
  import { download } from '$lib/platform/download';
  import { useApp } from '$lib/state/app.svelte';
  import type { BriefProps } from '$lib/state/feature';
  import { Query } from '$lib/state/query.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import Segmented from '$lib/ui/Segmented.svelte';
  import Inline from '$lib/ui/text/Inline.svelte';
  import { cutName, cutOf } from './cut';
  import LeftOut from './LeftOut.svelte';

  const { session, request, workIn, onclose }: BriefProps & { onclose: () => void } = $props();
  const app = useApp();
  const { values } = app.settings;

  const SHELLS = [
    { value: 'posix', label: 'bash, zsh' },
    { value: 'powershell', label: 'PowerShell' },
  ] as const;
  const targets = Object.keys(TARGETS) as Target[];
  let target: Target | '' = $derived(
    targets.find((one) => TARGETS[one] === session.summary.agent) ?? '',
  );

  // Both are made once, so that the commands name just the files that the buttons give.
  const code = new Query(() => {
    const [{ id }, cut] = [session, cutOf(request)];
    return { about: id, ask: ({ exits }) => exits.checkout(id, cut) };
  });
  const history = new Query(() => {
    const [{ id }, asked] = [session, target && { ...request, target }];
    return {
      about: target,
      async ask({ exits }) {
        if (!asked) return undefined;
        const edited = asked.edited && (await exits.editedBrief(id, { markdown: asked.edited }));
        return exits.sessionFile(id, { ...asked, edited });
      },
    };
  });

  const work = $derived(code.value);
  const file = $derived(history.value);
  const name = $derived(
    `${cutName(session, request)}-${digest(JSON.stringify([session.id, request.node, work?.digest])).slice(0, 4)}`,
  );
  const given = $derived(work ? work.names.length + work.spares.length : 0);
  const zipName = $derived(given ? `uncommitted-${name}.zip` : undefined);
  const commands = $derived.by(() => {
    if (!work || (target && !file)) return undefined;
    const { shell, downloads } = values;
    const zip = zipName && `${downloadsFolder(downloads)}/${zipName}`;
    const launch = file && launchCommand({ ...file, folder: undefined }, shell, downloads);
    return worktreeCommands({ ...work, workIn, name, zip, launch }, shell);
  });
  const start = $derived(work && startOf(work.site));
  const project = $derived(work && projectFolder({ ...work, workIn }));
  let saved: string[] = $state([]);

  function save(name: string, content: BlobPart, type: string): void {
    download(name, new Blob([content], { type }));
    saved.push(name);
  }
</script>

{#snippet saver(name: string, label: string, testid: string, content: BlobPart, type: string)}
  <button class="btn" data-testid={testid} onclick={() => save(name, content, type)}>
    {#if saved.includes(name)}<Check size={14} />{:else}<Download size={14} />{/if}
    {label}
  </button>
{/snippet}

<Dialog title="Get the code as it was" {onclose} width={680}>
  {#if code.problem ?? history.problem}
    <p class="notice danger" role="alert">{code.problem ?? history.problem}</p>
  {/if}
  {#if work && !start}
    <p>
      The log shows neither a commit nor a time for this point, so there is nothing to check out.
    </p>
  {:else if work && start}
    <p class="muted">
      A new git worktree beside {#if workIn.trim() && project}<code>{project}</code>, your folder
        under “Work in”{:else}the project{/if}. Your own working tree stays as it is.
      {#if 'commit' in start}
        It starts at commit <code>{start.commit.slice(0, 9)}</code>.
      {:else}
        The log names no commit here, so git looks for the last one up to this time in
        <code>{start.revisions.join(', then ')}</code>. Failing that, it takes what the folder had
        checked out at that time{start.branch ? ', if it has been on that branch' : ''}.
      {/if}
    </p>
    <section>
      <div class="cluster spread">
        <h3>1. Download</h3>
        <label class="cluster small muted">
          Saved in <input
            class="input mono"
            spellcheck="false"
            bind:value={
              () => values.downloads,
              (typed) => void app.attempt(() => app.settings.set('downloads', typed))
            }
          />
        </label>
      </div>
      <div class="cluster">
        {#if zipName}
          {@render saver(
            zipName,
            `Edits to ${plural(given, 'file')}`,
            'worktree-zip',
            work.content,
            'application/zip',
          )}
        {/if}
        {#if file}
          {@render saver(
            file.name,
            'Session file',
            'worktree-session',
            file.content,
            'application/jsonl',
          )}
        {/if}
        <select class="input" aria-label="Agent to go on in" bind:value={target}>
          {#each targets as one (one)}<option value={one}>for {TARGETS[one]}</option>{/each}
          <option value="">No session file</option>
        </select>
      </div>
    </section>
    <section>
      <div class="cluster spread">
        <h3>2. Run{project ? '' : ' in the project’s folder'}</h3>
        <Segmented
          label="Shell"
          options={SHELLS}
          value={values.shell}
          onchange={(shell) => app.attempt(() => app.settings.set('shell', shell))}
        />
      </div>
      <pre data-testid="worktree-command">{commands}</pre>
    </section>
    <LeftOut files={work.leftOut} />
    {#if work.leftToCommit.length}
      <details class="muted small">
        <summary>
          {plural(work.leftToCommit.length, 'file is', 'files are')} left to the commit.
          {#if work.withoutSpare.length}One that git ignores may be missing.{/if}
        </summary>
        <p><code><Inline text={work.leftToCommit.join(', ')} /></code></p>
        {#if work.spares.length}
          <p>
            Git passes over a file that it ignores. The download has these in case the commit lacks
            them: <code><Inline text={work.spares.join(', ')} /></code>
          </p>
        {/if}
        {#if work.withoutSpare.length}
          <p>
            These cannot be rebuilt, and will be missing if git ignores them:
            <code><Inline text={work.withoutSpare.join(', ')} /></code>
          </p>
        {/if}
      </details>
    {/if}
  {:else if !code.problem}
    <p class="muted" aria-busy="true">Rebuilding the files…</p>
  {/if}
  {#snippet footer()}
    <button
      class="btn primary"
      disabled={!commands}
      onclick={() => commands && app.copy(commands, 'the commands')}
    >
      Copy the commands
    </button>
  {/snippet}
</Dialog>

<style>
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
  }

  summary {
    cursor: pointer;
  }

  details p {
    margin-top: 4px;
  }

  input {
    width: 150px;
    color: var(--text);
  }

  .spread {
    --control: 26px;

    justify-content: space-between;
  }

  pre {
    margin: 0;
    padding: 8px 10px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--canvas);
    line-height: 1.6;
    text-indent: 2ch hanging each-line;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    user-select: all;
  }
</style>
