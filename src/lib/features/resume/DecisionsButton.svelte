<script lang="ts">
  import { plural } from '$lib/core/text/format';
  import CommandButton from '$lib/state/CommandButton.svelte';
  import type { SessionProps } from '$lib/state/feature';
  import Glyph from '$lib/ui/Glyph.svelte';

  const { session }: SessionProps = $props();
  const count = $derived(session.loggedNodes.filter(({ kind }) => kind === 'decision').length);
  const label = $derived(plural(count, 'decision'));
</script>

{#if count}
  <CommandButton command="decisions.list" aria-label={label}>
    <span class="wide-only">{label}</span>
    <span class="narrow-only"><Glyph name="decision" />{count}</span>
  </CommandButton>
{/if}
