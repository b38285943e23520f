<script lang="ts">
  import { ROOT_ID } from '$lib/core/model/tree';
  import { formatCount } from '$lib/core/text/format';
  import { shorten } from '$lib/core/text/shorten';
  import { download, fileStem } from '$lib/platform/download';
  import { useApp } from '$lib/state/app.svelte';
  import type { SessionProps } from '$lib/state/feature';
  import { onShow } from '$lib/state/on-show';
  import { Query } from '$lib/state/query.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import Segmented from '$lib/ui/Segmented.svelte';

  const KINDS = {
    outline: { title: 'Outline as a text tree', ending: 'outline.txt', type: 'text/plain' },
    run: { title: 'Run as a text tree', ending: 'run.txt', type: 'text/plain' },
    markdown: { title: 'Markdown', ending: 'md', type: 'text/markdown' },
    entree: { title: 'Entree tree', ending: 'entree.json', type: 'application/json' },
  };
  const STYLES = [
    { value: 'unicode', label: 'Unicode' },
    { value: 'ascii', label: 'ASCII' },
  ] as const;
  const LONGEST_PREVIEW = 12_000;

  interface Props extends SessionProps {
    kind: keyof typeof KINDS;
    node?: string;
    onclose: () => void;
  }

  const { session, kind, node = ROOT_ID, onclose }: Props = $props();
  const app = useApp();
  const { settings } = app;

  const isTree = $derived(kind === 'outline' || kind === 'run');
  let unfolded = $state(false);
  let full = $derived(kind === 'run' && settings.values.runDetail);

  const query = new Query<string>(() => {
    // The worker reads the marks itself. They are read here so that a change asks again.
    const { id, marks, revision } = session;
    const { textTree: style } = settings.values;
    const about = [kind, node, full, unfolded, style].join();
    const asked = { about, marks, revision };
    if (kind === 'entree') return { ...asked, ask: ({ exits }) => exits.entree(id, {}) };
    const request = { node, full };
    if (kind === 'markdown') return { ...asked, ask: ({ exits }) => exits.markdown(id, request) };
    const shown = { ...onShow(session, app, unfolded), view: kind, detail: full };
    return { ...asked, ask: ({ exits }) => exits.textTree(id, { onShow: shown, style }) };
  });
  const text = $derived(query.value ?? '');

  async function copy(): Promise<void> {
    if (await app.copy(query.current(), isTree ? 'the text tree' : `the ${KINDS[kind].title}`))
      onclose();
  }

  /** The name comes from the masked text, since a title can hold personal data too. */
  async function save(): Promise<void> {
    const content = await query.current();
    const title = kind === 'entree' ? JSON.parse(content).title : content.split(/\n| {2}/, 1)[0];
    download(`${fileStem(title)}.${KINDS[kind].ending}`, content, KINDS[kind].type);
    onclose();
  }
</script>

<Dialog title={KINDS[kind].title} width={920} {onclose}>
  <div class="stack">
    {#if kind !== 'entree'}
      <div class="options cluster">
        {#if isTree}
          <Segmented
            label="Characters"
            options={STYLES}
            value={settings.values.textTree}
            onchange={(style) => app.attempt(() => settings.set('textTree', style))}
          />
          <label><input type="checkbox" bind:checked={unfolded} /> Unfold everything</label>
        {/if}
        {#if kind !== 'outline'}
          <label>
            <input type="checkbox" bind:checked={full} />
            {kind === 'run' ? 'Arguments and output' : 'Thinking, and each call’s input and output'}
          </label>
        {/if}
      </div>
    {/if}
    {#if query.problem}
      <p class="notice danger" role="alert">{query.problem}</p>
    {:else}
      <textarea
        class="input mono"
        aria-label="Preview"
        data-testid="export-text"
        placeholder="Preparing…"
        readonly
        wrap={isTree ? 'off' : 'soft'}
        value={shorten(text, LONGEST_PREVIEW)}></textarea>
    {/if}
    <p class="muted small">
      {#if text.length > LONGEST_PREVIEW}
        This shows the first {formatCount(LONGEST_PREVIEW)} of {formatCount(text.length)} characters.
      {/if}
      Secrets and personal data are masked, and your notes are left out. Patterns cannot catch everything,
      so read it before you pass it on.
    </p>
  </div>
  {#snippet footer()}
    <button class="btn" data-testid="export-download" onclick={() => app.attempt(save)}>
      Download
    </button>
    <button class="btn primary" data-autofocus onclick={() => app.attempt(copy)}>Copy</button>
  {/snippet}
</Dialog>

<style>
  .options {
    gap: 8px 16px;
  }

  label {
    display: flex;
    align-items: center;
    gap: 4px;
    min-height: 24px;
  }

  textarea.input {
    height: min(52vh, 520px);
    background: var(--canvas);
    font: var(--text-small) / 1.3 var(--mono);
    resize: none;
  }
</style>
