<!-- What to do with a session file that was just downloaded. -->
<script lang="ts">
  import { TARGETS } from '$lib/core/session-files/agents';
  import { launchCommand, usableFolder } from '$lib/core/session-files/commands';
  import type { SessionFile } from '$lib/core/session-files/session-file';
  import { formatCount, plural } from '$lib/core/text/format';
  import { useApp } from '$lib/state/app.svelte';
  import CommandLine from './CommandLine.svelte';
  import ShellChoice from './ShellChoice.svelte';

  const { file }: { file: Omit<SessionFile, 'content'> } = $props();
  const app = useApp();
  const { values } = app.settings;

  const id = $props.id();

  let folder = $derived(usableFolder(file.folder) ?? '');

  const notes = $derived(
    [
      folder &&
        !usableFolder(folder) &&
        'That is not a full path, so the command stays where it is run.',
      `About ${formatCount(file.tokens)} tokens${file.fromCompaction ? ', from the last compaction on' : ''}.`,
      file.shortened &&
        `To fit a context window, ${plural(file.shortened, 'old output or long text is', 'old outputs or long texts are')} trimmed.`,
      file.dropped &&
        `${plural(file.dropped, 'old call or message is', 'old calls and messages are')} left out for size.`,
      file.hasPlaceholders && 'Removed secrets are placeholders.',
      file.changedLater &&
        `${plural(file.changedLater, 'file was', 'files were')} changed after this point, and your disk may still hold that.`,
      'Import the new session’s log, and it hangs here.',
    ].filter(Boolean),
  );
</script>

<section
  class="stack"
  aria-label="Open the session file"
  aria-live="polite"
  {@attach (section) => section.scrollIntoView({ block: 'nearest' })}
>
  <CommandLine
    label="Downloaded. To open it in {TARGETS[file.target]}, run:"
    command={launchCommand({ ...file, folder }, values.shell, values.downloads)}
    testid="fork-command"
  />
  <div class="fields small">
    <label for="{id}-folder">Work in</label>
    <input
      id="{id}-folder"
      class="input mono wide"
      spellcheck="false"
      placeholder="the terminal’s folder, or type a full path"
      bind:value={folder}
    />
    <label for="{id}-downloads">Saved in</label>
    <input
      id="{id}-downloads"
      class="input mono"
      spellcheck="false"
      bind:value={
        () => values.downloads,
        (downloads) => void app.attempt(() => app.settings.set('downloads', downloads))
      }
    />
    <ShellChoice />
  </div>
  <p class="muted small">{notes.join(' ')}</p>
</section>

<style>
  section {
    gap: 6px;
    padding: 8px 10px;
    border: 1px solid var(--accent-line);
    border-radius: var(--radius);
  }

  .fields {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto;
    align-items: center;
    gap: 4px 6px;
  }

  input {
    --control: 24px;
    padding: 0 6px;
  }

  .wide {
    grid-column: span 2;
  }
</style>
