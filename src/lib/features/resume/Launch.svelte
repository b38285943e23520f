<!-- What to do with a session file that was just downloaded. -->
<script lang="ts">
  import { TARGETS } from '$lib/core/native/agents';
  import { launchCommand, usableFolder } from '$lib/core/native/commands';
  import type { SessionFile } from '$lib/core/native/session-file';
  import { formatCount, plural } from '$lib/core/text/format';
  import { useApp } from '$lib/state/app.svelte';
  import CommandLine from './CommandLine.svelte';
  import ShellChoice from './ShellChoice.svelte';

  const { file }: { file: Omit<SessionFile, 'content'> } = $props();
  const app = useApp();
  const { values } = app.settings;

  const notes = $derived(
    [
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
    label="Downloaded. Run this {usableFolder(file.folder)
      ? ''
      : 'in the project’s folder '}to open it in {TARGETS[file.target]}"
    command={launchCommand(file, values.shell, values.downloads)}
    testid="fork-command"
  />
  <div class="cluster small">
    <ShellChoice />
    <label class="cluster">
      Saved in
      <input
        class="input mono"
        spellcheck="false"
        bind:value={
          () => values.downloads,
          (folder) => void app.attempt(() => app.settings.set('downloads', folder))
        }
      />
    </label>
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

  label {
    flex: 1;
    flex-wrap: nowrap;
    white-space: nowrap;
  }

  input {
    --control: 24px;
    flex: 1;
    width: 80px;
    padding: 0 6px;
  }
</style>
