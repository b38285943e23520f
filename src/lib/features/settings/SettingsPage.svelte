<script lang="ts">
  import { useApp } from '$lib/state/app.svelte';
  import Lazy from '$lib/ui/Lazy.svelte';

  const { features } = useApp();
  // Features that name the same title share a section.
  const titles = new Set(features.settings.map(({ title }) => title));
</script>

<div class="page">
  <h1>Settings</h1>
  <p class="muted">They apply at once, and stay in this browser.</p>
  {#each titles as title (title)}
    <section aria-label={title}>
      <h2>{title}</h2>
      <div class="stack">
        {#each features.settings.filter((part) => part.title === title) as part (part)}
          <Lazy load={part.component} />
        {/each}
      </div>
    </section>
  {/each}
</div>

<style>
  section {
    display: grid;
    grid-template-columns: 170px minmax(0, 1fr);
    gap: 12px;
    margin-top: 22px;
    padding-top: 22px;
    border-top: 1px solid var(--line);
  }

  .stack {
    gap: 16px;
  }

  @media (max-width: 760px) {
    section {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
