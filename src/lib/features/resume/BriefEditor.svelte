<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Download from '@lucide/svelte/icons/download';
  import type { Snippet } from 'svelte';
  import { TARGETS, type Target } from '$lib/core/session-files/agents';
  import { estimateTokens } from '$lib/core/text/tokens';
  import { download } from '$lib/platform/download';
  import { useApp } from '$lib/state/app.svelte';
  import { Query } from '$lib/state/query.svelte';
  import { sessionClient } from '$lib/state/workspace.svelte';
  import Menu from '$lib/ui/Menu.svelte';
  import BriefOptions from './BriefOptions.svelte';
  import {
    fileStemOf,
    recordPick,
    requestFor,
    typedFor,
    variantOf,
    type Handover,
  } from './handover.svelte';
  import Launch from './Launch.svelte';
  import OwnCommands from './OwnCommands.svelte';

  /** `children` stand beside the size. */
  const { handover, children }: { handover: Handover; children: Snippet } = $props();
  const app = useApp();

  const typed = $derived(typedFor(handover));
  const variant = $derived(variantOf(handover));
  const about = $derived(`${handover.session.id} ${handover.node.id} ${variant}`);
  // As text, so that a star or a note elsewhere asks nothing again.
  const question = $derived(
    JSON.stringify({
      id: handover.session.id,
      request: requestFor(handover, app),
      as: [handover.session.revision, app.settings.values.words, app.settings.values.maskPersonal],
    }),
  );
  const brief = new Query(() => {
    const { id, request } = JSON.parse(question);
    return { about, ask: ({ exits }) => exits.brief(id, request) };
  });

  const edited = $derived(typed.edited[variant]);
  const isEdited = $derived(edited !== undefined);
  const text = $derived(edited ?? brief.value?.markdown);

  function edit(value: string): void {
    typed.edited[variant] = value === brief.value?.markdown ? undefined : value;
  }

  async function outgoing(): Promise<string> {
    if (edited === undefined) return (await brief.current()).markdown;
    const [briefs, key, written] = [typed.edited, variant, edited];
    const { id } = handover.session;
    const { exits } = (await sessionClient()).sessionWorker();
    const checked = await exits.editedBrief(id, { markdown: written });
    if (checked !== written) {
      briefs[key] = checked;
      app.toast('Something that you typed looked like a secret, and was replaced.');
    }
    return checked;
  }

  const take = (deliver: (markdown: string, from: Handover) => unknown) => (): unknown =>
    app.attempt(async () => {
      const from = handover;
      if ((await deliver(await outgoing(), from)) !== false) await recordPick(from, app);
    });

  async function downloadSession(target: Target): Promise<void> {
    const [from, request] = [handover, requestFor(handover, app)];
    const { exits } = (await sessionClient()).sessionWorker();
    const { content, ...file } = await exits.sessionFile(from.session.id, { ...request, target });
    download(file.name, content, 'application/jsonl');
    typedFor(from).saved = { variant: variantOf(from), file };
    await recordPick(from, app);
  }

  const targets = (Object.keys(TARGETS) as Target[]).map((target) => ({
    label: TARGETS[target],
    testid: `fork-file-${target}`,
    run: () => app.attempt(() => downloadSession(target)),
  }));
</script>

<div class="editor">
  <div class="cluster spread">
    {@render children()}
    <BriefOptions
      tokens={text === undefined ? undefined : estimateTokens(text)}
      disabled={isEdited}
    />
  </div>
  <input
    class="input"
    aria-label="Next goal"
    placeholder="What should the agent do next? (optional)"
    disabled={isEdited}
    bind:value={typed.goal}
  />
  {#if handover.mode === 'fork' && !handover.explore}
    <label class="cluster small">
      <input type="checkbox" disabled={isEdited} bind:checked={typed.triedNext} />
      Tell the agent what was tried next
    </label>
  {/if}
  {#if brief.problem && !isEdited}
    <p class="notice danger" role="alert">The brief could not be made: {brief.problem}</p>
  {:else if text === undefined}
    <p class="input text waiting muted" aria-busy="true">Writing the brief…</p>
  {:else}
    {#key about}
      <textarea
        class="input text mono"
        aria-label="Brief"
        data-testid="resume-text"
        spellcheck="false"
        bind:value={() => text, edit}></textarea>
    {/key}
  {/if}
  {#if isEdited}
    <p class="cluster spread small muted">
      Edited, so it no longer follows the session.
      <button class="btn small" onclick={() => (typed.edited[variant] = undefined)}>
        Discard edits
      </button>
    </p>
  {/if}
  <div class="cluster">
    <button class="btn primary copy" onclick={take((markdown) => app.copy(markdown, 'the brief'))}>
      Copy brief
    </button>
    <button
      class="btn icon"
      aria-label="Download the brief"
      title="Download the brief"
      onclick={take((markdown, from) =>
        download(`${fileStemOf(from)}.md`, markdown, 'text/markdown'),
      )}
    >
      <Download size={15} />
    </button>
    <Menu items={targets} testid="fork-file">Open as a real session <ChevronDown size={14} /></Menu>
  </div>
  {#if typed.saved?.variant === variant}<Launch file={typed.saved.file} />{/if}
  <OwnCommands {handover} />
  <p class="muted small">Patterns cannot catch every secret: read before you send.</p>
</div>

<style>
  .editor {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 8px;
  }

  .spread {
    justify-content: space-between;
  }

  label {
    gap: 4px;
  }

  .editor .text {
    flex: 1;
    min-height: 140px;
    padding: 10px 12px;
    background: var(--canvas);
    line-height: 1.55;
    resize: none;
  }

  /* Most briefs come before this shows. */
  .waiting {
    animation: unseen 0.3s step-end;
  }

  @keyframes unseen {
    from {
      color: transparent;
    }
  }

  .copy {
    flex: 1;
  }
</style>
