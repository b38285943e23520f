<!-- Draws a component that loads on demand. One that fails takes nothing else down with it. -->
<script lang="ts" module>
  import type { Component } from 'svelte';

  type Load = () => Promise<{ default: unknown }>;

  /** A second use draws in the same frame. */
  const loaded = new WeakMap<Load, Component>();
</script>

<script lang="ts">
  import { describeError } from '$lib/platform/errors';

  const { load, props = {} }: { load: Load; props?: object } = $props();

  async function fetchComponent(from: Load): Promise<Component> {
    const component = (await from()).default as Component;
    loaded.set(from, component);
    return component;
  }

  const source = $derived(load);
  const component = $derived(loaded.get(source) ?? fetchComponent(source));
</script>

{#snippet problem(error: unknown, retry: () => void)}
  <p class="notice danger" role="alert">
    This part could not be shown: {describeError(error)}
    <button class="btn small" onclick={retry}>Try again</button>
  </p>
{/snippet}

{#key source}
  <svelte:boundary failed={problem} onerror={(error) => reportError(error)}>
    {#await component then Loaded}
      <Loaded {...props} />
    {:catch error}
      {@render problem(error, () => location.reload())}
    {/await}
  </svelte:boundary>
{/key}
