<!-- Where one agent's logs are, and the best way to bring them in from there. -->
<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import type { Agent } from '$lib/core/formats/agent';
  import { AGENTS } from '$lib/core/formats/agents';
  import { useApp } from '$lib/state/app.svelte';
  import CommandButton from '$lib/state/CommandButton.svelte';
  import Segmented from '$lib/ui/Segmented.svelte';
  import { chooseInPlainDialog } from './choose';
  import { archiveOf, canBeFollowed, fetchCommand, logFolder } from './locations';
  import { REACHING_HIDDEN, REMOTES, thisSystem, type Remote } from './locations';

  const app = useApp();
  const system = thisSystem();
  const remotes: Remote[] =
    system === 'windows' ? ['wsl', 'ssh', 'container'] : ['ssh', 'container'];
  const places: { value: Remote | 'here'; label: string }[] = [
    { value: 'here', label: 'This computer' },
    ...remotes.map((value) => ({ value, label: REMOTES[value].label })),
  ];

  let name = $state('Claude Code');
  let place = $state<Remote | 'here'>('here');
  const agent = $derived(AGENTS.find((each) => each.name === name) as Agent);
  const follows = $derived('showDirectoryPicker' in window && canBeFollowed(agent, system));
</script>

{#snippet copyable(text: string, what: string)}
  <div class="line">
    <code data-testid="log-location">{text}</code>
    <button
      class="btn quiet icon small"
      aria-label="Copy {what} for {name}"
      title="Copy {what}"
      onclick={() => app.copy(text, what)}
    >
      <Copy size={13} />
    </button>
  </div>
{/snippet}

<section aria-labelledby="where">
  <div class="cluster heading">
    <h2 id="where">Find the logs of</h2>
    <select class="input" aria-labelledby="where" bind:value={name}>
      {#each AGENTS as each (each.name)}<option>{each.name}</option>{/each}
    </select>
    <span class="place">
      <Segmented
        label="Where it ran"
        options={places}
        value={place}
        onchange={(to) => (place = to)}
      />
    </span>
  </div>
  {#if place === 'here'}
    <div class="way">
      {@render copyable(logFolder(agent, system), 'the path')}
      {#if follows}
        <CommandButton command="live.connect">Follow this folder</CommandButton>
      {:else}
        <button class="btn" onclick={() => chooseInPlainDialog('folder')}>
          Choose this folder
        </button>
      {/if}
    </div>
    <p class="muted small">
      {REACHING_HIDDEN[system]}
      {#if follows}New turns then show as they are written.{/if}
      {#if agent.movedBy}If you set <code>{agent.movedBy}</code>, look there.{/if}
      {agent.note}
    </p>
  {:else}
    <div class="way">{@render copyable(fetchCommand(agent, place), 'the command')}</div>
    <p class="muted small">
      Run it {system === 'windows' ? 'in Command Prompt' : 'on this computer'}{REMOTES[place].name
        ? `, with the name in place of ${REMOTES[place].name}`
        : ''}. Then drop <code>{archiveOf(agent)}</code> here.
      {Array.isArray(agent.logs) ? 'It takes the logs and no sign-in file.' : agent.logs.note}
    </p>
  {/if}
</section>

<style>
  /* The page is centred, so it would jump whenever a choice changed this height. */
  section {
    min-height: 170px;
  }

  select {
    width: auto;
  }

  .place {
    margin-left: auto;
  }

  .way {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
    margin: 12px 0 8px;
    --control: 34px;
  }

  .line {
    display: flex;
    flex: 1 1 280px;
    align-items: center;
    justify-content: space-between;
    gap: 8px;
    min-height: var(--control);
    padding: 4px 4px 4px 10px;
    border-radius: var(--radius);
    background: var(--sunken);
    overflow-wrap: anywhere;
  }

  .line button {
    flex: none;
  }

  p code {
    font-size: 11px;
  }

  @media (max-width: 560px) {
    .place {
      width: 100%;
    }
  }
</style>
