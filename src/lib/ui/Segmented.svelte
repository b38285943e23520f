<script lang="ts" generics="Value extends string | number">
  interface Props {
    /** For screen readers. */
    label: string;
    options: readonly { value: Value; label: string; title?: string; testid?: string }[];
    value: Value | undefined;
    onchange: (value: Value) => void;
    /** The id of a tab panel. With it these are tabs, without it radio buttons. */
    controls?: string;
  }

  const { label, options, value, onchange, controls }: Props = $props();

  const STEPS: Partial<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };
  const chosen = $derived(options.findIndex((option) => option.value === value));

  function step(event: KeyboardEvent & { currentTarget: HTMLElement }, from: number): void {
    const by = STEPS[event.key];
    if (!by || event.altKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const next = (from + by + options.length) % options.length;
    const button = event.currentTarget.parentElement?.querySelectorAll('button')[next];
    button?.focus();
    button?.click();
  }
</script>

<div class="segmented" role={controls ? 'tablist' : 'radiogroup'} aria-label={label}>
  {#each options as option, index (option.value)}
    {const on = $derived(index === chosen)}
    <button
      type="button"
      class={{ on }}
      role={controls ? 'tab' : 'radio'}
      aria-selected={controls ? on : undefined}
      aria-checked={controls ? undefined : on}
      aria-controls={controls}
      tabindex={index === Math.max(chosen, 0) ? 0 : -1}
      title={option.title}
      data-testid={option.testid}
      onclick={() => onchange(option.value)}
      onkeydown={(event) => step(event, index)}
    >
      {option.label}
    </button>
  {/each}
</div>

<style>
  .segmented {
    display: inline-flex;
    flex: none;
    width: fit-content;
    max-width: 100%;
    height: var(--control);
    padding: 2px;
    border-radius: calc(var(--radius) + 1px);
    background: var(--sunken);
  }

  /* Short of room, a label spreads evenly into its padding instead of leaving the control. */
  button {
    display: flex;
    align-items: center;
    justify-content: center;
    min-width: 0;
    padding: 0 11px;
    border: 1px solid transparent;
    border-radius: calc(var(--radius) - 1px);
    background: none;
    color: var(--muted);
    font-weight: 500;
    white-space: nowrap;
    cursor: pointer;
  }

  button:hover,
  .on {
    color: var(--text);
  }

  .on {
    border-color: var(--line-strong);
    background: var(--raised);
    box-shadow: var(--shadow);
  }
</style>
