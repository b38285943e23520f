<script lang="ts">
  import { untrack } from 'svelte';
  import { LONGEST_SELECTION, trimSelection } from '$lib/core/privacy/selection';
  import { plural } from '$lib/core/text/format';
  import Field from '$lib/ui/Field.svelte';
  import SweepDialog from './SweepDialog.svelte';

  const { selection = '', onclose }: { selection?: string; onclose: () => void } = $props();

  let text = $state(untrack(() => selection.trim()));
  const isTooLong = $derived(text.length > LONGEST_SELECTION);
  const wanted = $derived(isTooLong ? '' : trimSelection(text));
  const sweep = $derived(wanted ? { words: [wanted] } : undefined);
</script>

<SweepDialog title="Redact everywhere" {sweep} {onclose}>
  {#snippet children(isApplying)}
    <Field
      label="Text to redact"
      hint="It goes from every stored session and from logs that you import later, in any case. Only a digest of it is kept."
    >
      <!-- A browser may keep what is typed, or send it to a spelling service. -->
      <textarea
        class="input mono"
        rows="2"
        spellcheck="false"
        autocomplete="off"
        readonly={isApplying}
        data-autofocus
        bind:value={text}></textarea>
    </Field>
    {#if isTooLong}
      <p class="notice" role="alert">
        Up to {plural(LONGEST_SELECTION, 'character')} can be redacted at a time.
      </p>
    {/if}
  {/snippet}
</SweepDialog>
