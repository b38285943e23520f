<!-- A button for a command. Its tooltip gives the keys, and it is off when the command is. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import { keyCaps } from '$lib/platform/keys';
  import { useApp } from './app.svelte';

  interface Props extends Omit<HTMLButtonAttributes, 'command'> {
    command: string;
    /** Stands in for the command's title. With the class `icon`, the title names the button. */
    children?: Snippet;
  }

  const { command: id, children, class: look = 'btn', ...rest }: Props = $props();
  const { commands } = useApp();
  const command = $derived(commands.find(id));
</script>

{#if command}
  {const keys = $derived(command.keys?.[0])}
  <button
    class={look}
    title={keys ? `${command.title} (${keyCaps(keys).join(' ')})` : command.title}
    aria-label={String(look).includes('icon') ? command.title : undefined}
    disabled={!commands.allows(command)}
    onclick={() => commands.run(id)}
    {...rest}
  >
    {#if children}{@render children()}{:else}{command.title}{/if}
  </button>
{/if}
