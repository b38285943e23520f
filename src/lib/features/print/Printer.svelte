<!-- While a session is open, paper shows this element and nothing else. -->
<script lang="ts">
  import { useApp } from '$lib/state/app.svelte';
  import { forget, inputsOf, layOn, prepare } from './press';

  /** A larger session takes seconds to mask, so that waits until the user asks to print. */
  const MOST_PREPARED_AHEAD = 5000;
  /** Lets the screen's own questions to the worker go first. */
  const PREPARED_AFTER_MS = 150;

  const app = useApp();
  let paper: HTMLElement | undefined = $state();
  let clear: (() => void) | undefined;

  $effect(() => {
    const { session } = app;
    if (!session) return forget();
    if (session.preview) return;
    if (session.summary.stats.toolCalls + session.nodes.length > MOST_PREPARED_AHEAD) return;
    inputsOf(session, app);
    // A failure shows when the user prints.
    const timer = setTimeout(() => prepare(session, app).catch(() => {}), PREPARED_AFTER_MS);
    return () => clearTimeout(timer);
  });

  function takeOff(): void {
    clear?.();
    clear = undefined;
  }

  function onbeforeprint(): void {
    takeOff();
    if (app.session && paper) clear = layOn(app.session, app, paper);
  }
</script>

<svelte:window {onbeforeprint} onafterprint={takeOff} />

{#if app.session}
  <div
    id="paper"
    bind:this={paper}
    {@attach (element) => (document.body.append(element), () => element.remove())}
  ></div>
{/if}

<style>
  #paper {
    display: none;
  }

  @media print {
    #paper {
      display: block;
    }

    #paper:empty::before {
      content: 'This session was not ready to print. Use Print in Coppice, or press Ctrl+P.';
    }

    :global(body:has(> #paper) > :not(#paper)) {
      display: none !important;
    }
  }
</style>
