<script lang="ts">
  import MessageSquare from '@lucide/svelte/icons/message-square';
  import { useApp } from '$lib/state/app.svelte';
  import CommandButton from '$lib/state/CommandButton.svelte';

  const { settings } = useApp();
</script>

<CommandButton
  command="reader.repliesOnly"
  aria-label="Replies only"
  aria-pressed={settings.values.repliesOnly}
>
  <span class="words">Replies only</span>
  <span class="sign"><MessageSquare size={14} /></span>
</CommandButton>

<style>
  .sign {
    display: none;
  }

  @container pane (max-width: 500px) {
    .words {
      display: none;
    }

    .sign {
      display: flex;
      margin: 0 -4px;
    }
  }
</style>
