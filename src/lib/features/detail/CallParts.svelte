<script lang="ts">
  import { printable } from '$lib/core/text/markdown';
  import type { CallLine } from '$lib/core/transcript/calls';
  import type { Parts } from '$lib/core/transcript/parts';
  import { useApp } from '$lib/state/app.svelte';
  import type { SessionProps } from '$lib/state/feature';
  import { Query } from '$lib/state/query.svelte';
  import { useSought } from '$lib/ui/text/sought';
  import PartView from './PartView.svelte';

  interface Props extends SessionProps {
    line: CallLine;
    given?: Parts;
  }

  const { session, line, given }: Props = $props();
  const app = useApp();
  const sought = useSought();

  const loaded = new Query(() => {
    const [id, call, known] = [session.id, line.id, given];
    return {
      about: call,
      revision: session.revision,
      ask: async (worker) => known ?? worker.detail.call(id, call),
    };
  });
  const body = $derived(given ?? loaded.value);

  const holds = (parts: Parts['main']): boolean => {
    const pattern = sought();
    return (
      !!pattern &&
      parts.some((part) => ('text' in part ? part.text : JSON.stringify(part)).search(pattern) >= 0)
    );
  };
  const onlyInMore = $derived(!!body && !holds(body.main) && holds(body.more));
  let raw = $derived(onlyInMore);
</script>

{#if loaded.problem}
  <p class="notice danger" role="alert">{loaded.problem}</p>
{:else if !body}
  <div aria-busy="true"></div>
{/if}
{#if body}
  {#each raw ? [...body.main, ...body.more] : body.main as part, index (index)}
    <PartView {part} />
  {/each}
  {const command = $derived(line.meaning === 'run' ? body.main[0] : undefined)}
  {const output = $derived(body.main.findLast((part) => part.isOutput))}
  <div class="actions">
    {#if command?.kind === 'code'}
      <button
        class="btn quiet small"
        onclick={() => app.copy(printable(command.text), 'the command')}
      >
        Copy command
      </button>
    {/if}
    {#if body.more.length}
      <button class="btn quiet small" aria-expanded={raw} onclick={() => (raw = !raw)}>
        {raw ? 'Hide' : 'Show'} raw call
      </button>
    {/if}
    {#if output && 'text' in output}
      <button
        class="btn quiet small"
        onclick={() => app.copy(printable(output.text), 'the output')}
      >
        Copy output
      </button>
    {/if}
  </div>
{/if}

<style>
  .actions {
    display: flex;
    flex-wrap: wrap;
    margin: -3px 0 -4px -9px;
  }

  .actions :global(.btn) {
    font-weight: 400;
  }
</style>
