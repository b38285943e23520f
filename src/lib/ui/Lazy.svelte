<!-- Draws a component that loads on demand. One that fails takes nothing else down with it. -->
<script lang="ts" module>
  import { tick, type Component } from 'svelte';
  import { nextTask } from '$lib/platform/tasks';

  type Load = () => Promise<{ default: unknown }>;

  /** Components that have loaded, so that using one again draws it at once. */
  const loaded = new WeakMap<Load, Component>();
  const loading = new Set<Promise<unknown>>();

  async function fetchComponent(from: Load): Promise<Component> {
    const request = from();
    loading.add(request);
    const component = (await request.finally(() => loading.delete(request))).default as Component;
    loaded.set(from, component);
    return component;
  }

  /** Fetches components that will soon be shown, so that they are drawn together. It never fails. */
  export const preload = (loads: (Load | undefined)[]): Promise<unknown> =>
    Promise.allSettled(loads.map((load) => load && fetchComponent(load)));

  /** Resolves when all that is loading, and all that it then loads, has been drawn. */
  export async function drawn(): Promise<void> {
    await tick();
    while (loading.size) {
      await Promise.allSettled(loading);
      await nextTask();
    }
  }
</script>

<script lang="ts">
  import { describeError } from '$lib/platform/errors';

  const { load, props = {} }: { load: Load; props?: object } = $props();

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
