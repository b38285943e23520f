<script lang="ts">
  import { plural } from '$lib/core/text/format';
  import CommandButton from '$lib/state/CommandButton.svelte';
  import type { SessionProps } from '$lib/state/feature';

  const { session }: SessionProps = $props();
  const count = $derived(session.loggedNodes.filter(({ kind }) => kind === 'decision').length);
</script>

{#if count}<CommandButton command="decisions.list">{plural(count, 'decision')}</CommandButton>{/if}
