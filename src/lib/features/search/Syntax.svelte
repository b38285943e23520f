<script lang="ts">
  const { onpick }: { onpick: (text: string) => void } = $props();

  const FORMS = [
    {
      example: 'retry webhook',
      adds: '',
      finds: 'Both words in one message or call, also inside longer words',
    },
    { example: '"rate limit"', adds: '"', finds: 'The phrase' },
    { example: 'file:src/cart.ts', adds: 'file:', finds: 'Edits that really changed the file' },
    {
      example: 'tool:bash',
      adds: 'tool:',
      finds: 'Calls of one tool, or of a kind: run, read, edit, search, fetch, delegate',
    },
    { example: 'agent:codex', adds: 'agent:', finds: 'Only that agent’s sessions' },
    {
      example: 'is:error',
      adds: 'is:error ',
      finds: 'Failed and rejected calls, and the agent’s own errors',
    },
    { example: 'is:prompt', adds: 'is:prompt ', finds: 'Only what you typed' },
  ];
</script>

<dl>
  {#each FORMS as { example, adds, finds } (example)}
    <dt><button class="btn small mono" onclick={() => onpick(adds)}>{example}</button></dt>
    <dd class="muted">{finds}</dd>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 8px 14px;
    align-items: baseline;
    margin: 12px 10px;
  }

  dd {
    margin: 0;
  }

  button {
    font-weight: 400;
  }
</style>
