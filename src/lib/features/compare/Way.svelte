<!-- What happened on one side of a comparison. -->
<script lang="ts">
  import type { Side } from '$lib/core/compare/compare';
  import Some from '$lib/ui/Some.svelte';
  import Markdown from '$lib/ui/text/Markdown.svelte';
  import Plain from '$lib/ui/text/Plain.svelte';
  import ChangedFile from './ChangedFile.svelte';

  const { side, show }: { side: Side; show: (node: string) => void } = $props();
  const { prompts, files, tools, failures, lastReply } = $derived(side);
</script>

{#if prompts.length}
  <div>
    <h4>Prompts</h4>
    <Some items={prompts} first={8}>
      {#snippet row({ node, number, text })}
        <div class="prompt">
          {#if node}
            <button
              class="btn small"
              aria-label="Go to {number ?? 'it'}"
              onclick={() => show(node)}
            >
              {number ?? '→'}
            </button>
          {/if}
          <div><Plain {text} lines={3} /></div>
        </div>
      {/snippet}
    </Some>
  </div>
{/if}
{#if files.length}
  <div>
    <h4>Files</h4>
    <Some items={files} first={20}>
      {#snippet row(file)}<ChangedFile {file} open={files.length <= 3} />{/snippet}
    </Some>
  </div>
{/if}
{#if tools.length}
  <div>
    <h4>Tools</h4>
    <p class="cluster tools">
      {#each tools as { tool, calls, failed } (tool)}
        <span>
          <code>{tool}</code> × {calls}{#if failed}<span class="danger">
              , {failed} failed
            </span>{/if}
        </span>
      {/each}
    </p>
  </div>
{/if}
{#if failures.length}
  <div>
    <h4>Failures</h4>
    <Some items={failures} first={5}>
      {#snippet row({ tool, subject, denied, message })}
        <p class="truncate" title={subject}>
          <span class="danger small">{denied ? 'Rejected' : 'Failed'}</span>
          <code><bdi>{tool}</bdi> {subject}</code>
        </p>
        <p class="muted small truncate message" title={message}>{message}</p>
      {/snippet}
    </Some>
  </div>
{/if}
{#if lastReply}
  <div>
    <h4>Last reply</h4>
    <Markdown text={lastReply} lines={6} />
  </div>
{/if}

<style>
  h4 {
    margin-bottom: 6px;
    padding-bottom: 3px;
    border-bottom: 1px solid var(--line);
  }

  .prompt {
    display: flex;
    align-items: baseline;
    gap: 8px;
    margin-bottom: 6px;
  }

  .prompt div {
    flex: 1;
    min-width: 0;
  }

  .tools {
    gap: 2px 16px;
    overflow-wrap: anywhere;
  }

  .message {
    margin-bottom: 6px;
  }
</style>
