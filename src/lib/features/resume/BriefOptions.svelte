<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import { BRIEF_BUDGETS, type BriefSize } from '$lib/core/resume/request';
  import { plural } from '$lib/core/text/format';
  import { useApp } from '$lib/state/app.svelte';
  import Menu from '$lib/ui/Menu.svelte';

  const { tokens, disabled }: { tokens: number | undefined; disabled: boolean } = $props();
  const app = useApp();
  const { settings } = app;

  const SIZES: Record<BriefSize, string> = { short: 'Short', standard: 'Standard', long: 'Long' };
  const LANGUAGES = [
    ['auto', 'Language of the session'],
    ['en', 'English'],
    ['ko', '한국어'],
  ] as const;

  const items = $derived([
    ...(Object.keys(SIZES) as BriefSize[]).map((size) => ({
      label: SIZES[size],
      hint: `Up to ${plural(BRIEF_BUDGETS[size], 'token')}`,
      checked: settings.values.briefSize === size,
      run: () => app.attempt(() => settings.set('briefSize', size)),
    })),
    ...LANGUAGES.map(([language, label], index) => ({
      label,
      divided: index === 0,
      checked: settings.values.briefLanguage === language,
      run: () => app.attempt(() => settings.set('briefLanguage', language)),
    })),
  ]);
</script>

<Menu {items} {disabled} testid="resume-size">
  <span class="sr-only">Size and language:</span>
  {SIZES[settings.values.briefSize]}
  {#if tokens !== undefined}
    <span class="muted">
      <span class="wide-only">about</span>
      {plural(Math.ceil(tokens / 10) * 10, 'token')}
    </span>
  {/if}
  <ChevronDown size={14} />
</Menu>
