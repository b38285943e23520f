<script lang="ts" module>
  const loadPreview = (): Promise<typeof import('./Preview.svelte')> => import('./Preview.svelte');
</script>

<script lang="ts">
  import type { HTMLAttributes } from 'svelte/elements';
  import type { RunLine } from '$lib/core/view/run-lines';
  import { useApp } from '$lib/state/app.svelte';
  import type { SessionProps } from '$lib/state/feature';
  import { found } from '$lib/state/found.svelte';
  import type { TreeCursor } from '$lib/state/tree-cursor.svelte';
  import CallStatus from '$lib/ui/CallStatus.svelte';
  import Glyph from '$lib/ui/Glyph.svelte';
  import Lazy from '$lib/ui/Lazy.svelte';
  import NodeLabel from '$lib/ui/NodeLabel.svelte';
  import Inline from '$lib/ui/text/Inline.svelte';

  const { session, line, cursor }: SessionProps & { line: RunLine; cursor: TreeCursor } = $props();
  const { settings } = useApp();

  const { row, node, kind, title, text, note, status, duration } = $derived(line);
  const level = $derived(Math.max(line.depth, 1));
  const call = $derived(kind === 'call' ? line.key : undefined);

  function select({ target }: MouseEvent): void {
    if (target instanceof Element && target.closest('.preview')) return;
    session.select(node.id, call ? { tab: 'transcript' } : {});
    if (call) found.hit = { session: session.id, event: call, terms: [] };
  }

  const attributes: HTMLAttributes<HTMLElement> = $derived(
    row ? cursor.item(row, level) : { role: 'treeitem', 'aria-level': level, onclick: select },
  );
</script>

<div
  {...attributes}
  data-line={kind}
  class={[
    'line',
    { quiet: node.aside || row?.match === false, active: row && cursor.active === row },
  ]}
>
  <span class="guides" style:--level={level - 1}></span>
  <span
    class={['fold', { open: row?.open }]}
    data-fold={row?.foldable ? '' : undefined}
    aria-hidden="true"
  >
    {#if row?.foldable}<Glyph name="chevron" />{/if}
  </span>
  <div class="content">
    <div class="columns">
      <div
        class={['words', { wide: !status }]}
        title={[title, text, note].filter(Boolean).join('\n')}
      >
        {#if title}<bdi class="title truncate">{title}</bdi>{/if}
        <span class="text truncate">
          {#if row}<NodeLabel {node} />{:else}<Inline {text} />{/if}
        </span>
        {#if note}
          {const [, rest, failures] = $derived(/^(.*?)(\d+ failed)?$/.exec(note) ?? [])}
          <bdi class={['note small truncate', { repeated: line.repeated }]}>
            {rest}<span class="danger">{failures}</span>
          </bdi>
        {/if}
      </div>
      {#if status}<span class="outcome"><CallStatus {status} /></span>{/if}
      <span class="duration small">{duration}</span>
    </div>
    {#if call && settings.values.runDetail}
      <div class="preview"><Lazy load={loadPreview} props={{ session, call, status }} /></div>
    {/if}
  </div>
</div>

<style>
  .line {
    --indent: 20px;
    display: flex;
    max-width: 1100px;
    contain: content;
    border-radius: 6px;
    cursor: pointer;
  }

  .line:hover {
    background: var(--hover);
  }

  .line[aria-selected='true'] {
    background: var(--accent-soft);
    box-shadow: inset 3px 0 var(--accent);
  }

  :global([role='tree']:focus-visible) .active {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }

  .guides {
    flex: none;
    width: min(var(--level) * var(--indent), 30%);
    background: linear-gradient(90deg, var(--line-strong) 1px, transparent 0) 13px 0 / var(--indent);
  }

  .fold {
    display: grid;
    flex: none;
    place-items: center;
    width: 26px;
    height: 28px;
    color: var(--muted);
    font-size: 12px;
  }

  .open > :global(svg) {
    rotate: 90deg;
  }

  .content {
    flex: 1;
    min-width: 0;
    padding-right: 8px;
  }

  .columns {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 86px 62px;
    align-items: center;
    gap: 8px;
    height: 28px;
    user-select: none;
  }

  .words {
    display: flex;
    align-items: baseline;
    gap: 10px;
  }

  .wide {
    grid-column: span 2;
  }

  .title {
    flex: none;
    min-width: 64px;
    max-width: 50%;
    color: var(--tint, var(--muted));
    font-size: var(--text-small);
    font-weight: 600;
  }

  .note {
    flex: 0 0 auto;
    max-width: 40%;
    color: var(--muted);
  }

  .repeated {
    color: var(--warn);
  }

  .duration {
    color: var(--muted);
    font-variant-numeric: tabular-nums;
    text-align: right;
    white-space: nowrap;
  }

  [data-kind='chapter'] .text {
    color: var(--accent);
  }

  [data-line='call'] .title {
    min-width: 44px;
    color: var(--text);
    font-weight: 500;
  }

  [data-line='call'] .text {
    font: var(--text-small) var(--mono);
  }

  .quiet,
  :is([data-line='call'], [data-line='prose'], [data-line='total']) .text {
    color: var(--muted);
  }

  [data-line='total'] .text {
    font-size: var(--text-small);
  }

  /* A finished run's trunk stops at its total. An unfinished one's fades out, open. */
  [data-line='total'] .guides {
    mask:
      linear-gradient(#000 50%, transparent 0) right / var(--indent) no-repeat,
      linear-gradient(#000 0 0) left / calc(100% - var(--indent)) no-repeat;
  }

  [data-line='working'] .guides {
    mask: repeating-linear-gradient(#000 0 3px, transparent 0 6px);
  }

  [data-line='working'] .text {
    flex: none;
    color: var(--accent);
    font-style: italic;
  }

  [data-line='working'] .note {
    flex-shrink: 1;
    max-width: none;
  }

  .preview {
    padding-bottom: 6px;
    cursor: auto;
  }

  @container (max-width: 560px) {
    .line {
      --indent: 10px;
    }

    .guides {
      background-position: 8px 0;
    }

    .fold {
      width: 18px;
    }

    .columns {
      grid-template-columns: minmax(0, 1fr) 14px 44px;
      gap: 4px;
      height: auto;
      min-height: 28px;
    }

    .words {
      flex-wrap: wrap;
      gap: 0 8px;
      padding: 3px 0;
    }

    .title,
    .note {
      max-width: 100%;
    }

    .duration {
      white-space: normal;
    }

    .outcome :global(.word) {
      position: absolute;
      width: 1px;
      overflow: hidden;
      clip-path: inset(50%);
    }
  }
</style>
