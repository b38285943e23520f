<!-- While a session is open, paper shows this element and nothing else. -->
<script lang="ts">
  import { useApp } from '$lib/state/app.svelte';
  import { loaded, loadPress } from './load';

  const app = useApp();
  let paper: HTMLElement | undefined = $state();
  let clear: (() => void) | undefined;

  $effect(() => {
    if (app.session) loadPress().catch(reportError);
  });

  function takeOff(): void {
    clear?.();
    clear = undefined;
  }

  function layOn(): void {
    takeOff();
    if (app.session && paper) clear = loaded.press?.typeset(app.session, app, paper);
  }
</script>

<svelte:window onbeforeprint={layOn} onafterprint={takeOff} />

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
      content: 'The session was not ready to print. Use the Print button in Coppice.';
    }

    :global(body:has(> #paper) > :not(#paper)) {
      display: none !important;
    }
  }
</style>
