<!-- What was asked, what came of it and what is left, each with a link to its node. -->
<script lang="ts">
  import { RECAP_TITLES, type Recap } from '$lib/core/model/recap';
  import { useApp } from '$lib/state/app.svelte';
  import type { SessionProps } from '$lib/state/feature';
  import { Query } from '$lib/state/query.svelte';
  import Inline from '$lib/ui/text/Inline.svelte';

  const { session }: SessionProps = $props();
  const app = useApp();
  const recap = new Query(() => {
    const { id } = session;
    void session.revision;
    return { about: id, ask: (worker) => worker.tree.recap(id) };
  });
  let unfolded: string[] = $state([]);

  const sections = $derived(
    (Object.keys(RECAP_TITLES) as (keyof Recap)[]).flatMap((name) => {
      const all = (recap.value ?? session.keptRecap)?.[name] ?? [];
      const items = unfolded.includes(name) ? all : all.filter(({ minor }) => !minor);
      return all.length ? { name, items, more: all.length - items.length } : [];
    }),
  );
</script>

{#if sections.length}
  <section aria-label="Summary" data-testid="summary">
    <header>
      <h3>Summary</h3>
      <button class="plain" onclick={() => app.commands.run('export.recap')}>
        Copy as Markdown
      </button>
    </header>
    <dl>
      {#each sections as { name, items, more } (name)}
        <dt class={name}>
          {RECAP_TITLES[name]}
          {#if more}
            <button class="plain" onclick={() => unfolded.push(name)}>{more} more</button>
          {/if}
        </dt>
        <dd>
          <ul>
            {#each items as { text, node, at, ref }, index (index)}
              <li>
                <button class="item" onclick={() => session.goTo(node)}>
                  {#if ref}<span class={['ref', { opened: ref.startsWith('#') }]}>{ref}</span>{/if}
                  <bdi><Inline {text} /></bdi>
                  {#if at && !ref}<span class="at">({at})</span>{/if}
                </button>
              </li>
            {/each}
          </ul>
        </dd>
      {/each}
    </dl>
  </section>
{/if}

<style>
  section {
    margin: 12px 0;
    padding: 10px 14px 12px;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
    container-type: inline-size;
  }

  header {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
  }

  h3 {
    margin: 0;
    font-size: var(--text-base);
  }

  dl {
    display: grid;
    grid-template-columns: max-content minmax(0, 1fr);
    gap: 4px 12px;
    margin: 6px 0 0;
  }

  dt {
    padding-top: 2px;
    color: var(--muted);
  }

  .trouble {
    color: var(--danger);
  }

  .open {
    color: var(--warn);
  }

  dd,
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }

  button {
    display: block;
    height: auto;
    min-height: 24px;
    padding: 2px 0;
    border: 0;
    background: none;
    box-shadow: none;
    color: inherit;
    font: inherit;
    line-height: 1.4;
    text-align: start;
    white-space: normal;
    overflow-wrap: anywhere;
    cursor: pointer;
  }

  button:hover {
    background: none;
  }

  .item:hover bdi,
  .plain:hover {
    text-decoration: underline;
  }

  .plain,
  .at {
    color: var(--muted);
    font-size: var(--text-small);
  }

  .at {
    white-space: nowrap;
  }

  .ref {
    padding: 1px 7px;
    border-radius: 9px;
    background: var(--sunken);
    font: 11px var(--mono);
  }

  .opened {
    background: var(--agent-soft);
    color: var(--agent);
    font: 500 11.5px var(--font);
  }

  @container (max-width: 360px) {
    dl {
      grid-template-columns: minmax(0, 1fr);
      gap: 0;
    }

    dt {
      display: flex;
      align-items: baseline;
      gap: 8px;
      padding-top: 8px;
    }
  }
</style>
