import { SvelteMap } from 'svelte/reactivity';
import type { MarkedNode } from '$lib/core/annotations/apply';
import type { ResumeMode } from '$lib/core/annotations/editor';
import { annotationsForBrief } from '$lib/core/resume/annotations';
import { digest } from '$lib/core/model/digest';
import type { DraftName } from '$lib/core/model/mark';
import type { BriefRequest, Exploration } from '$lib/core/resume/request';
import type { SessionFile } from '$lib/core/session-files/session-file';
import { pathTo } from '$lib/core/view/shape';
import { fileStem } from '$lib/platform/download';
import type { App } from '$lib/state/app.svelte';
import type { OpenSession } from '$lib/state/session.svelte';
import { Draft, keeperOf } from './drafts';

/** A point to go back to, and how. */
export interface Handover {
  session: OpenSession;
  /** It may be one that the user added. */
  node: MarkedNode;
  mode: ResumeMode;
  explore?: Exploration;
}

/** Where the edits to this handover's brief are kept. */
export const editsName = ({ mode, explore }: Handover): DraftName =>
  explore?.question === undefined
    ? { field: explore ? 'explore' : mode }
    : { field: 'explore', question: explore.question, answer: digest(explore.answer) };

export function requestFor(handover: Handover, app: App): BriefRequest {
  const { session, node, mode, explore } = handover;
  const { briefSize, briefLanguage } = app.settings.values;
  return {
    ...annotationsForBrief(pathTo(session.byId, node.id), session.loggedNode(node)),
    mode,
    size: briefSize,
    language: briefLanguage,
    goal: new Draft(app, handover, { field: 'goal' }).text,
    triedNext: keeperOf(handover).mark?.triedNext,
    explore: explore && { ...explore },
  };
}

export const fileStemOf = ({ session, node, mode, explore }: Handover): string =>
  fileStem(`${explore ? 'explore' : mode} ${node.number ?? ''} ${session.title}`);

export async function recordPick(
  { session, node, mode }: Handover,
  { annotations }: App,
): Promise<void> {
  // A preview is not stored yet, so nothing can be marked in it.
  if (session.preview) return;
  const title = `Pick of ${node.number ?? 'a node'}`;
  await annotations.edit(session.id, title, (editor) => editor.recordPick(node.id, mode));
}

/** Says where the brief is cut, which "Continue" and "Fork" alone do not. */
export function scopeOf({ node, mode, explore }: Handover): string {
  if (explore) return 'Everything up to the question, with this answer.';
  if (node.parent === null)
    return mode === 'fork' ? 'The first request, as still open.' : 'The whole session, to its end.';
  const name = node.number ? `${node.kind === 'turn' ? 'turn' : 'step'} ${node.number}` : 'this';
  return mode === 'fork'
    ? `Everything before ${name}, to take it again.`
    : `Everything through ${name}.`;
}

/** The session file last downloaded for each brief, with all that it was made from. */
export const downloaded = new SvelteMap<
  string,
  { basis: string; file: Omit<SessionFile, 'content'> }
>();
