<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import { useApp } from '$lib/state/app.svelte';
  import CommandButton from '$lib/state/CommandButton.svelte';
  import Segmented from '$lib/ui/Segmented.svelte';
  import { logFolders, REACHING_HIDDEN, SYSTEMS, thisSystem } from './locations';
  import Sprig from './Sprig.svelte';

  const app = useApp();
  let system = $state(thisSystem());
</script>

<div class="page">
  <h1>Find where it was decided. Go back there.</h1>
  <p class="lead muted">
    Coppice turns a coding agent’s log into a tree that you can search, and gives any node a brief
    that a fresh agent can continue or fork from.
  </p>

  <section class="zone" aria-labelledby="drop">
    <Sprig />
    <h2 id="drop">Drop logs here</h2>
    <p class="muted">Files, a whole folder or a .zip. Pasting works too.</p>
    <div class="cluster">
      <CommandButton command="import.files" class="btn primary">Choose files</CommandButton>
      <CommandButton command="import.folder">Choose a folder</CommandButton>
      <CommandButton command="live.connect" />
      <CommandButton command="import.sample" />
    </div>
    <p class="muted small">
      Nothing leaves this browser. Secrets that it recognises are removed before anything is stored.
    </p>
  </section>

  <section aria-labelledby="where">
    <div class="cluster heading">
      <h2 id="where">Where the logs are</h2>
      <Segmented label="System" options={SYSTEMS} value={system} onchange={(to) => (system = to)} />
    </div>
    <dl>
      {#each logFolders(system) as { agent, folder, movedBy } (agent)}
        <div>
          <dt>{agent}</dt>
          <dd class="path">
            <code>{folder}</code>
            <button
              class="btn quiet icon small"
              aria-label="Copy the path for {agent}"
              title="Copy the path"
              onclick={() => app.copy(folder, 'the path')}
            >
              <Copy size={13} />
            </button>
          </dd>
          <dd class="moved muted small">unless <code>{movedBy}</code> is set</dd>
        </div>
      {/each}
    </dl>
    <p class="muted small">{REACHING_HIDDEN[system]}</p>
  </section>
</div>

<style>
  .page {
    max-width: 720px;
    margin: auto;
  }

  h1 {
    font-size: 26px;
    letter-spacing: -0.02em;
    text-align: center;
    text-wrap: balance;
  }

  .lead {
    max-width: 560px;
    margin: 8px auto 0;
    font-size: var(--text-large);
    text-align: center;
    text-wrap: balance;
  }

  .zone {
    display: grid;
    justify-items: center;
    gap: 4px;
    margin: 26px 0 30px;
    padding: 26px 16px 20px;
    border: 1.5px dashed var(--line-strong);
    border-radius: 16px;
    background: var(--canvas);
    text-align: center;
  }

  .zone .cluster {
    justify-content: center;
    margin: 12px 0;
    --control: 34px;
  }

  .heading {
    justify-content: space-between;
  }

  dl {
    margin: 10px 0;
    border-bottom: 1px solid var(--line);
  }

  dl div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    padding: 6px 0;
    border-top: 1px solid var(--line);
  }

  dt {
    width: 110px;
    font-weight: 550;
  }

  dd {
    margin: 0;
  }

  .path {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 4px;
    overflow-wrap: anywhere;
  }

  .moved code {
    font-size: 11px;
  }

  @media (max-width: 760px) {
    .moved {
      width: 100%;
      padding-left: 110px;
    }
  }
</style>
