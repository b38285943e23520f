<script lang="ts">
  const FORMS = {
    'retry webhook': 'Both words in one message or call, also inside longer words',
    '"rate limit"': 'The phrase',
    'retry OR backoff': 'Either word',
    'retry -test': 'The first word, without the second',
    'file:src/cart.ts': 'The file’s history: each edit with its diff and the request behind it',
    a41f0c2: 'The turn that made a commit. A pull request’s address or a line of code works too',
    'tool:bash': 'Calls of one tool, or of a kind: run, read, edit, search, fetch, delegate',
    'after:2026-03-01': 'From that day on; before: ends a period. Also today, yesterday and 7d',
  };
</script>

<dl>
  {#each Object.entries(FORMS) as [example, finds] (example)}
    <dt><code>{example}</code></dt>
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
</style>
