<script lang="ts">
  import type { Asking } from '$lib/state/dialogs.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import Field from '$lib/ui/Field.svelte';

  type Props = Asking & { onclose: (answer?: string) => void };

  const { title, label, value = '', placeholder, action = 'Save', onclose }: Props = $props();
  const id = $props.id();
  let answer = $derived(value);

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    onclose(answer.trim());
  }
</script>

<Dialog {title} {onclose}>
  <form {id} onsubmit={submit}>
    <Field {label}>
      <input
        class="input"
        autocomplete="off"
        data-autofocus
        {placeholder}
        bind:value={answer}
        onfocus={(event) => event.currentTarget.select()}
      />
    </Field>
  </form>
  {#snippet footer()}
    <button class="btn" onclick={() => onclose()}>Cancel</button>
    <button class="btn primary" form={id}>{action}</button>
  {/snippet}
</Dialog>
