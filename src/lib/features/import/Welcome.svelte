<script lang="ts">
  import { AGENTS } from '$lib/core/formats/agents';
  import CommandButton from '$lib/state/CommandButton.svelte';
  import FindLogs from './FindLogs.svelte';
  import Sprig from './Sprig.svelte';

  const names = new Intl.ListFormat('en-GB').format(AGENTS.map(({ name }) => name));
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
    <p class="muted agents">Files, folders or archives from {names}. Pasting works too.</p>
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

  <FindLogs />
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

  .agents {
    max-width: 460px;
    text-wrap: balance;
  }
</style>
