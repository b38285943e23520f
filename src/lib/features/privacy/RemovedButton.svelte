<script lang="ts">
  import ShieldCheck from '@lucide/svelte/icons/shield-check';
  import { plural } from '$lib/core/text/format';
  import CommandButton from '$lib/state/CommandButton.svelte';
  import type { SessionProps } from '$lib/state/feature';
  import { Query } from '$lib/state/query.svelte';

  const { session }: SessionProps = $props();

  /** Counting reads all of the session's text, so the tree and the pane go first. */
  const HEAD_START_MS = 400;

  const count = new Query(() => {
    const { id, preview } = session;
    void [session.revision, session.marks];
    return {
      about: id,
      async ask({ privacy }) {
        await new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
        return preview ? undefined : privacy.countRemoved(id);
      },
    };
  });

  const { secrets, others } = $derived(count.value ?? { secrets: 0, others: 0 });
  const total = $derived(secrets + others);
  const label = $derived(`${plural(total, others ? 'item' : 'secret')} removed`);
</script>

{#if total}
  <CommandButton command="privacy.removed" class="btn chip" aria-label={label}>
    <span class="wide-only">{label}</span>
    <span class="narrow-only"><ShieldCheck size={13} />{total}</span>
  </CommandButton>
{/if}
