<script lang="ts">
  import SettingRow from './SettingRow.svelte';

  interface Props {
    label: string;
    hint?: string;
    checked: boolean;
    onchange: (checked: boolean) => unknown;
    disabled?: boolean;
    testid?: string;
  }

  const { label, hint, checked, onchange, disabled, testid }: Props = $props();
  const id = $props.id();
</script>

<SettingRow {label} {hint} control={id}>
  <input
    {id}
    {disabled}
    type="checkbox"
    role="switch"
    data-testid={testid}
    bind:checked={() => checked, onchange}
  />
</SettingRow>

<style>
  input {
    flex: none;
    width: 36px;
    height: 20px;
    margin: 0;
    border-radius: 10px;
    appearance: none;
    background: radial-gradient(circle, var(--surface) 7px, transparent 7.5px) 0 / 20px no-repeat
      var(--muted);
    cursor: pointer;
    transition: background-position 0.12s;
  }

  input:checked {
    background-color: var(--accent);
    background-position: 100%;
  }

  input:disabled {
    opacity: 0.5;
    cursor: default;
  }

  @media (forced-colors: active) {
    input {
      appearance: auto;
    }
  }
</style>
