<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { ListedWord } from '$lib/core/model/memory';
  import { idOfWord, isSameWord } from '$lib/core/redact/words';
  import { plural } from '$lib/core/text/format';
  import { useApp } from '$lib/state/app.svelte';
  import { addWords, dropWord } from '$lib/storage/words';
  import SettingRow from '$lib/ui/SettingRow.svelte';
  import { offerSweep } from './actions';

  const app = useApp();
  const id = $props.id();
  const day = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

  let typed = $state('');
  const lines = $derived(typed.split('\n').flatMap((line) => line.trim() || []));
  const isTyped = (word: ListedWord): boolean => lines.some((line) => isSameWord(word, line));

  function describe({ digests, added }: ListedWord): string {
    const size = plural(digests[0]?.length ?? 0, 'character');
    return added ? `${size}, ${day.format(added)}` : size;
  }

  async function add(): Promise<void> {
    const words = lines;
    if (!words.length) return;
    await addWords(words);
    typed = '';
    if (!(await offerSweep(app, 'Remove from what is stored', { words })))
      app.toast('Listed for later logs and exports. Stored sessions may still hold it.');
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    void app.attempt(add);
  }
</script>

<SettingRow
  label="Words to remove"
  hint="Names of clients or projects, one on each line. These and the texts that you redacted are kept only as digests. Type one to find its entry."
  control={id}
>
  <div class="cluster">
    <textarea
      {id}
      class="input"
      rows={Math.min(typed.split('\n').length, 6)}
      autocomplete="off"
      spellcheck="false"
      bind:value={typed}
      {onkeydown}></textarea>
    <button class="btn" disabled={!lines.length} onclick={() => app.attempt(add)}>Add</button>
  </div>
</SettingRow>
{#if app.settings.values.words.length}
  <ul class="cluster" aria-label="Your words">
    {#each app.settings.values.words as word, index (idOfWord(word))}
      <li class={{ typed: isTyped(word) }}>
        <b>{isTyped(word) ? 'What you typed' : `Word ${index + 1}`}</b>
        <span class="muted small">{describe(word)}</span>
        <button
          class="btn quiet icon small"
          aria-label="Stop removing word {index + 1}"
          onclick={() => app.attempt(() => dropWord(word))}
        >
          <X size={14} />
        </button>
      </li>
    {/each}
  </ul>
{/if}

<style>
  textarea {
    width: 200px;
    min-height: 0;
    resize: none;
  }

  div {
    flex: none;
  }

  ul {
    margin: -6px 0 0;
    padding: 0;
  }

  li {
    display: flex;
    align-items: center;
    gap: 6px;
    max-width: 100%;
    padding-left: 10px;
    border-radius: var(--radius);
    background: var(--sunken);
  }

  b {
    font-weight: 500;
  }

  .typed {
    outline: 2px solid var(--accent);
  }
</style>
