<!-- Commands that need no file: the agent's own at a session's tip, and git's for a fork. -->
<script lang="ts">
  import { digest } from '$lib/core/model/digest';
  import { tipCommands, usableFolder, worktreeCommand } from '$lib/core/session-files/commands';
  import { useApp } from '$lib/state/app.svelte';
  import { Query } from '$lib/state/query.svelte';
  import CommandLine from './CommandLine.svelte';
  import { requestFor, type Handover } from './handover.svelte';
  import ShellChoice from './ShellChoice.svelte';

  const { handover }: { handover: Handover } = $props();
  const app = useApp();

  const question = $derived.by(() => {
    const { node, mode, explore, added } = requestFor(handover, app);
    return JSON.stringify([handover.session.id, { node, mode, explore, added }]);
  });
  const site = new Query(() => {
    const [id, request] = JSON.parse(question);
    void handover.session.revision;
    return { about: question, ask: ({ exits }) => exits.site(id, request) };
  });

  const { shell } = $derived(app.settings.values);
  const { node, mode } = $derived(handover);
  const own = $derived(site.value && tipCommands(site.value, shell));
  const worktree = $derived(
    site.value &&
      mode === 'fork' &&
      worktreeCommand(site.value, shell, `${node.number ?? ''} ${digest(node.id).slice(0, 4)}`),
  );
</script>

{#if own || worktree}
  <details class="small">
    <summary>
      {own
        ? `Resume the original in ${site.value?.tip?.name}`
        : 'Get the code as it was, in a git worktree'}
    </summary>
    <div class="stack">
      {#if own}
        <CommandLine label="Go on in the same session" command={own.resume} testid="own-resume" />
        {#if own.fork}
          <CommandLine label="Go on in a copy" command={own.fork} testid="own-fork" />
        {/if}
      {:else if worktree}
        <CommandLine
          label="{worktree.seen
            ? 'At the last commit seen'
            : 'The log shows no commit, so git’s reflog gives the one of that time'}. Uncommitted edits are not in it."
          command={worktree.command}
          testid="worktree-command"
        />
      {/if}
      {#if !usableFolder(site.value?.folder)}<p>Run it in the project’s folder.</p>{/if}
      <ShellChoice />
    </div>
  </details>
{/if}

<style>
  summary {
    width: fit-content;
    font-weight: 500;
    cursor: pointer;
  }

  .stack {
    gap: 6px;
    margin-top: 6px;
  }
</style>
