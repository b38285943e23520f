<script lang="ts">
  import Shell from '$lib/features/shell/Shell.svelte';
  import { App, provideApp } from '$lib/state/app.svelte';
  import type { Feature } from '$lib/state/feature';
  import '$lib/ui/base.css';

  const features = import.meta.glob<Feature>('/src/lib/features/*/feature.ts', {
    eager: true,
    import: 'default',
  });

  provideApp(new App(Object.values(features)));
</script>

<Shell />
