<script lang="ts">
  import type { HTMLAnchorAttributes } from 'svelte/elements';
  import { useApp } from '$lib/state/app.svelte';
  import { hrefOf, type Route } from '$lib/state/url';
  import Dialog from '$lib/ui/Dialog.svelte';
  import { connectFolder } from './connect';
  import FolderList from './FolderList.svelte';
  import { canFollow, folders } from './folders.svelte';
  import NotifySwitch from './NotifySwitch.svelte';
  import { unseenSessions } from './unseen';

  const { onclose }: { onclose: () => void } = $props();
  const app = useApp();
  const unseen = $derived(unseenSessions(app));

  /**
   * Closing the dialog removes the link before the browser follows it, so the click navigates by
   * itself.
   */
  const linkTo = (route: Route): HTMLAnchorAttributes => ({
    href: hrefOf(route),
    onclick(event) {
      event.preventDefault();
      onclose();
      app.router.go(route);
    },
  });

  function choose(): void {
    if (canFollow()) return void app.attempt(() => connectFolder(app, onclose));
    onclose();
    void app.commands.run('import.folder');
  }
</script>

<Dialog title={folders.all.length ? 'Live' : 'Follow a folder'} width={540} {onclose}>
  {#if unseen.length}
    <section class="stack" aria-labelledby="unseen">
      <div class="cluster">
        <h3 id="unseen">Stopped since you looked</h3>
        <button
          class="btn quiet small"
          onclick={() => app.attempt(() => app.settings.set('unseen', []))}
        >
          Clear
        </button>
      </div>
      {#each unseen as { id, title, state } (id)}
        <p class="session">
          <a class="truncate" {...linkTo({ session: id })}>{title}</a>
          <span class="muted small">{state === 'waiting' ? 'waiting for an answer' : state}</span>
        </p>
      {/each}
    </section>
  {/if}
  {#if !canFollow()}
    <p>
      This browser cannot follow a folder: that needs the File System Access API, which Chrome and
      Edge have.
    </p>
    <p class="muted">
      Import the folder instead, and again whenever you like. Only the sessions that changed are
      read.
    </p>
  {:else if folders.all.length}
    <FolderList />
    <NotifySwitch />
  {:else}
    <p>
      Choose the folder where your agent keeps its logs. While Coppice is open, new sessions appear
      by themselves and open ones grow as the agent works.
    </p>
    <p class="muted">Coppice only reads the folder, and nothing leaves this browser.</p>
  {/if}
  {#snippet footer()}
    <a class="where" {...linkTo({ page: 'welcome' })}>Where the logs are</a>
    <button class={['btn', { primary: !folders.all.length }]} data-autofocus onclick={choose}>
      {#if !canFollow()}Import a folder{:else if folders.all.length}Add a folder{:else}Choose the
        folder{/if}
    </button>
  {/snippet}
</Dialog>

<style>
  section {
    gap: 4px;
    margin-bottom: 6px;
  }

  h3,
  .where {
    margin-right: auto;
  }

  .session {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: 12px;
    line-height: 24px;
    white-space: nowrap;
  }
</style>
