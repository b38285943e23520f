<script lang="ts">
  const { onpick }: { onpick: (text: string) => void } = $props();

  const FORMS = [
    {
      example: 'retry webhook',
      adds: '',
      finds: 'Both words in one message or call, also inside longer words',
    },
    { example: '"rate limit"', adds: '"', finds: 'The phrase' },
    {
      example: 'file:src/cart.ts',
      adds: 'file:',
      finds: 'The file’s history: each edit with its diff and the request behind it',
    },
    { example: 'retry OR backoff -test', adds: '', finds: 'Either word, and not the last' },
    {
      example: 'a41f0c2',
      adds: '',
      finds:
        'Paste a commit, a pull request’s address or a line of code to find the turn that made it',
    },
    {
      example: 'tool:bash',
      adds: 'tool:',
      finds: 'Calls of one tool, or of a kind: run, read, edit, search, fetch, delegate',
    },
    {
      example: 'after:2026-03-01',
      adds: 'after:',
      finds: 'From that day on; before: ends a period. Also today, yesterday and 7d',
    },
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
