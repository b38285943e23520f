<!-- Asks for more of a long list as its end comes near. The button serves the keyboard. -->
<script lang="ts">
  const { label, more }: { label: string; more: () => void } = $props();

  function watch(button: HTMLElement): () => void {
    const observer = new IntersectionObserver(
      (entries) => entries.some(({ isIntersecting }) => isIntersecting) && more(),
      { root: button.closest('#detail-panel'), rootMargin: '500px' },
    );
    observer.observe(button);
    return () => observer.disconnect();
  }
</script>

<button class="btn small" onclick={more} {@attach watch}>{label}</button>
