<!-- The tools are registered for exactly as long as this sign is on show. -->
<script lang="ts">
  import Bot from '@lucide/svelte/icons/bot';
  import { onMount } from 'svelte';
  import { useApp } from '$lib/state/app.svelte';
  import { hrefOf } from '$lib/state/url';
  import { registerTools } from './register';

  const app = useApp();

  onMount(() => {
    const stop = new AbortController();
    void app.attempt(() => registerTools(app, stop.signal));
    return () => stop.abort();
  });
</script>

<a
  class="btn quiet small"
  href={hrefOf({ page: 'settings' })}
  aria-label="Agent tools on"
  title="Agent tools on"
>
  <Bot size={16} /><span>Agent tools on</span>
</a>

<style>
  a.btn.quiet {
    color: var(--accent);
  }
  @media (width < 900px) {
    span {
      display: none;
    }
  }
</style>
