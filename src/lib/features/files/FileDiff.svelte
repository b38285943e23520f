<script lang="ts">
  import type { Scope } from '$lib/core/files/changed';
  import type { SessionProps } from '$lib/state/feature';
  import { Query } from '$lib/state/query.svelte';
  import Diff from '$lib/ui/text/Diff.svelte';

  const { session, scope, path }: SessionProps & { scope: Scope; path: string } = $props();

  const diff = new Query(() => {
    const [{ id, revision }, asked, about] = [session, scope, path];
    return { about, revision, ask: ({ files }) => files.diff(id, asked, about) };
  });
</script>

{#if diff.problem}
  <p class="notice danger" role="alert">{diff.problem}</p>
{:else if diff.value}
  <Diff text={diff.value} {path} lines={60} />
{/if}
