<script lang="ts">
  import FolderIcon from '@lucide/svelte/icons/folder';
  import { baseName, plural } from '$lib/core/text/format';
  import { useApp } from '$lib/state/app.svelte';
  import { removeFolder } from '$lib/storage/folders';
  import { folders, type Connection } from './folders.svelte';

  const MOST_REFUSALS = 5;
  const app = useApp();

  function describe({ state, problem, status }: Connection): string {
    if (state === 'paused') return 'Paused until you allow reading it again';
    if (state === 'failed') return `Stopped. ${problem}`;
    if (!status) return 'Following';
    if (status.behind) return `Catching up, ${plural(status.behind, 'file')} to go`;
    const agent = app.library.find(status.newest ?? '')?.agent;
    const logs = status.logs ? plural(status.logs, 'log file') : 'no logs in it yet';
    return ['Following', agent, logs].filter(Boolean).join(' · ');
  }
</script>

{#if folders.all.length}
  <ul aria-label="Followed folders">
    {#each folders.all as connection (connection)}
      {const { id, handle } = $derived(connection.folder)}
      {const refused = $derived(connection.status?.refused ?? [])}
      <li>
        <FolderIcon size={16} color="var(--muted)" />
        <div>
          <p class="name truncate">{handle.name}</p>
          <p class={['small', connection.state === 'failed' ? 'danger' : 'muted']}>
            {describe(connection)}
          </p>
          {#each refused.slice(0, MOST_REFUSALS) as { path, message } (path)}
            <p class="small danger"><bdi>{baseName(path)}</bdi> {message}</p>
          {/each}
          {#if refused.length > MOST_REFUSALS}
            <p class="small danger">and {plural(refused.length - MOST_REFUSALS, 'more file')}</p>
          {/if}
        </div>
        {#if connection.state !== 'following'}
          <button class="btn small" onclick={() => app.commands.run('live.reconnect')}>
            {connection.state === 'paused' ? 'Reconnect' : 'Try again'}
          </button>
        {/if}
        <button
          class="btn small"
          aria-label="Disconnect {handle.name}"
          title="Its sessions stay in the library"
          onclick={() => app.attempt(() => removeFolder(id))}
        >
          Disconnect
        </button>
      </li>
    {/each}
  </ul>
{/if}

<style>
  ul {
    margin: 0;
    padding: 0;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    list-style: none;
  }

  li {
    display: flex;
    align-items: center;
    gap: 10px;
    padding: 8px 10px 8px 12px;
  }

  li + li {
    border-top: 1px solid var(--line);
  }

  div {
    flex: 1;
    min-width: 0;
    overflow-wrap: anywhere;
  }

  .name {
    font-weight: 550;
  }
</style>
