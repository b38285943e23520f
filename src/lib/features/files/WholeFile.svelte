<script lang="ts">
  import type { Scope } from '$lib/core/files/changed';
  import type { SessionProps } from '$lib/state/feature';
  import { Query } from '$lib/state/query.svelte';
  import '$lib/ui/text/text.css';
  import FilePage from './FilePage.svelte';
  import WhenNear from './WhenNear.svelte';

  const { session, scope, path }: SessionProps & { scope: Scope; path: string } = $props();
  const LINES_AT_ONCE = 80;

  const query = new Query(() => {
    const [{ id, revision }, asked, about] = [session, scope, path];
    return { about, revision, ask: ({ files }) => files.whole(id, asked, about) };
  });
  const file = $derived(query.value);
  let pages = $state(1);
</script>

{#if query.problem}
  <p class="notice danger" role="alert">{query.problem}</p>
{:else if file?.lines.length}
  <div class="log-text log-block diff" data-testid="whole-file">
    {#each { length: pages }, page (page)}
      <FilePage {session} {file} {path} from={page * LINES_AT_ONCE} count={LINES_AT_ONCE} />
    {/each}
  </div>
  {#key pages}
    {#if pages * LINES_AT_ONCE < file.lines.length}
      <div class="more"><WhenNear label="Show more lines" more={() => pages++} /></div>
    {/if}
  {/key}
{:else if file}
  <p class="more muted small">It is empty.</p>
{/if}
