<script lang="ts">
  import { useApp } from '$lib/state/app.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import Keys from '$lib/ui/Keys.svelte';

  const { onclose }: { onclose: () => void } = $props();
  const keyed = useApp().commands.all.filter(({ keys }) => keys?.length);
  const groups = new Set(['Getting around', ...keyed.map(({ group }) => group)]);
</script>

<Dialog title="Keyboard shortcuts" {onclose} width={820}>
  <p class="muted">
    In the palette, <code>7</code> opens the brief that continues from turn 7, and
    <code>7 fork</code> the one that takes it again. In a view, the arrow keys move and fold; in the pane,
    they scroll.
  </p>
  <div class="columns">
    {#each groups as group (group)}
      <section>
        <h3>{group ?? 'More'}</h3>
        <dl>
          {#each keyed.filter((command) => command.group === group) as command (command)}
            <div>
              <dt>{command.title}</dt>
              <dd><Keys keys={command.keys?.[0] ?? ''} /></dd>
            </div>
          {/each}
        </dl>
      </section>
    {/each}
  </div>
</Dialog>

<style>
  .columns {
    columns: 300px;
    column-gap: 40px;
  }

  section {
    break-inside: avoid;
  }

  dl {
    margin: 4px 0 18px;
  }

  dl div {
    display: flex;
    justify-content: space-between;
    padding: 3px 0;
    border-top: 1px solid var(--line);
  }
</style>
