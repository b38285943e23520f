<script lang="ts">
  import { pickedOptions } from '$lib/core/facts/decisions/taken';
  import type { Part } from '$lib/core/transcript/parts';
  import { describeImage } from '$lib/core/transcript/titles';
  import Code from '$lib/ui/text/Code.svelte';
  import Diff from '$lib/ui/text/Diff.svelte';
  import Inline from '$lib/ui/text/Inline.svelte';
  import Markdown from '$lib/ui/text/Markdown.svelte';
  import Plain from '$lib/ui/text/Plain.svelte';
  import Terminal from '$lib/ui/text/Terminal.svelte';

  const { part }: { part: Part } = $props();

  const MOST_LISTED = 200;
  const TODO_SIGNS = { pending: '○', active: '◐', done: '✓', removed: '✕' };
</script>

{#snippet rest({ length }: unknown[])}
  {#if length > MOST_LISTED}<p class="muted small">
      and {length - MOST_LISTED} more, not shown
    </p>{/if}
{/snippet}

{#if part.title}<p class="title muted small"><Inline text={part.title} /></p>{/if}
{#if part.kind === 'markdown'}
  <Markdown text={part.text} lines={24} />
{:else if part.kind === 'plain'}
  <Plain text={part.text} />
{:else if part.kind === 'terminal'}
  <Terminal text={part.text} />
{:else if part.kind === 'code'}
  <Code text={part.text} language={part.language} />
{:else if part.kind === 'diff'}
  <Diff text={part.text} path={part.path} />
{:else if part.kind === 'arguments'}
  <dl class="mono">
    {#each part.args.slice(0, MOST_LISTED) as { name, value }, index (index)}
      <dt class="muted"><Inline text={name} /></dt>
      <dd><Inline text={value} /></dd>
    {/each}
  </dl>
  {@render rest(part.args)}
{:else if part.kind === 'todos'}
  <ul aria-label="Task list">
    {#each part.todos.slice(0, MOST_LISTED) as { id, text, status = 'pending' }, index (index)}
      <li class={status}>
        <span class="sign" role="img" aria-label={status}>{TODO_SIGNS[status]}</span>
        <Inline text={text ?? `Task ${id}`} />
      </li>
    {/each}
  </ul>
  {@render rest(part.todos)}
{:else if part.kind === 'question'}
  {const { text, options } = $derived(part.question)}
  {const labels = $derived({ text, options: options.map(({ label }) => label) })}
  {const taken = $derived(part.answer ? pickedOptions(labels, part.answer) : [])}
  <div class="question">
    <Markdown {text} />
    <ul aria-label="Options">
      {#each options.slice(0, MOST_LISTED) as { label, description }, index (index)}
        {const chosen = $derived(taken.includes(index))}
        <li class={{ chosen }}>
          <span class="sign" role="img" aria-label={chosen ? 'chosen' : 'not chosen'}>
            {chosen ? '●' : '○'}
          </span>
          <div>
            <Inline text={label} />
            {#if description}<p class="muted small"><Inline text={description} /></p>{/if}
          </div>
        </li>
      {/each}
    </ul>
    {@render rest(options)}
    <p class="muted small">{part.answer ? 'Answer' : 'Not answered'}</p>
    {#if part.answer}<Plain text={part.answer} />{/if}
  </div>
{:else if part.kind === 'images'}
  {#each part.images.slice(0, MOST_LISTED) as image, index (index)}
    <p class="muted small">{describeImage(image)}</p>
  {/each}
  {@render rest(part.images)}
{:else}
  <p class="muted small">{part.text}</p>
{/if}

<style>
  .title {
    margin-bottom: -3px;
    font-weight: 500;
  }

  dl {
    display: grid;
    grid-template-columns: fit-content(40%) 1fr;
    gap: 1px 10px;
    margin: 0;
  }

  dd {
    margin: 0;
  }

  ul {
    margin: 0;
    padding: 0;
  }

  li {
    display: flex;
    gap: 6px;
    padding: 1px 0;
  }

  .sign {
    flex: 0 0 14px;
    color: var(--muted);
    text-align: center;
  }

  :is(.done, .active, .chosen) .sign {
    color: var(--accent);
  }

  .done,
  .removed {
    color: var(--muted);
  }

  .active,
  .chosen > div > :global(span) {
    font-weight: 600;
  }

  .question {
    padding: 8px 10px;
    border: 1px solid var(--warn-line);
    border-radius: var(--radius);
    background: var(--warn-soft);
  }

  .question ul {
    margin: 5px 0;
  }
</style>
