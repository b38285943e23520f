<!-- Text that the client gave the model. The user did not write it. -->
<script lang="ts">
  import type { Context } from '$lib/core/model/events';
  import type { SessionProps } from '$lib/state/feature';
  import Code from '$lib/ui/text/Code.svelte';
  import Inline from '$lib/ui/text/Inline.svelte';
  import Some from '$lib/ui/Some.svelte';
  import Aside from './Aside.svelte';

  const { session, id, context }: SessionProps & { id: string; context?: Context[] } = $props();

  const nameOf = ({ source, name }: Context): string =>
    name ?? (source === 'expansion' ? 'The command’s text' : 'Context');
</script>

{#if context?.length}
  {const names = $derived([...new Set(context.map(nameOf))].join(', '))}
  <Aside {session} id="{id}.injected" title="Added by the client" text={names}>
    <Some items={context} first={10}>
      {#snippet row(piece)}
        <p class="muted small"><Inline text={nameOf(piece)} /></p>
        <Code text={piece.text} lines={6} />
      {/snippet}
    </Some>
  </Aside>
{/if}
