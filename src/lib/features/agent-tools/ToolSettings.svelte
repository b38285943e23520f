<script lang="ts">
  import { useApp } from '$lib/state/app.svelte';
  import Switch from '$lib/ui/Switch.svelte';

  const app = useApp();
</script>

<Switch
  testid="agent-tools"
  label="Let agents use Coppice"
  hint="An agent connected to this browser can search and read every session, take briefs and draw in a tree. It gets redacted text, never your notes, and you can undo each edit."
  checked={app.settings.values.agentTools}
  onchange={(on) => app.attempt(() => app.settings.set('agentTools', on))}
/>
{#if !document.modelContext}
  <p class="notice">
    This browser has no WebMCP, so no agent can reach the tools. Start Chrome or Chromium with
    <code>--enable-features=WebMCP</code>.
  </p>
{/if}
