import type { MarkedNode } from '$lib/core/annotations/apply';
import type { ResumeMode } from '$lib/core/annotations/editor';
import { annotationsForBrief } from '$lib/core/resume/annotations';
import type { SessionFile } from '$lib/core/session-files/session-file';
import type { BriefRequest, Exploration } from '$lib/core/resume/request';
import { pathTo } from '$lib/core/view/shape';
import { fileStem } from '$lib/platform/download';
import type { App } from '$lib/state/app.svelte';
import type { OpenSession } from '$lib/state/session.svelte';

/** A point to go back to, and how. */
export interface Handover {
  session: OpenSession;
  /** It may be one that the user added. */
  node: MarkedNode;
  mode: ResumeMode;
  explore?: Exploration;
}

/** What the user typed for one node. It lasts while the session is loaded. */
class Typed {
  goal = $state('');
  triedNext = $state(false);
  /** Edited briefs, by `variantOf`. */
  edited: Record<string, string | undefined> = $state({});
  /** The session file that was downloaded last. */
  saved: { variant: string; file: Omit<SessionFile, 'content'> } | undefined = $state.raw();
}

const typed = new WeakMap<OpenSession, Map<string, Typed>>();

export function typedFor({ session, node }: Handover): Typed {
  const byNode = typed.get(session) ?? new Map<string, Typed>();
  const own = byNode.get(node.id) ?? new Typed();
  typed.set(session, byNode.set(node.id, own));
  return own;
}

export const variantOf = ({ mode, explore }: Handover): string => JSON.stringify([mode, explore]);

export function requestFor(handover: Handover, { settings }: App): BriefRequest {
  const { session, node, mode, explore } = handover;
  const { goal, triedNext } = typedFor(handover);

  const { briefSize, briefLanguage } = settings.values;
  return {
    ...annotationsForBrief(pathTo(session.byId, node.id), session.loggedNode(node)),
    mode,
    size: briefSize,
    language: briefLanguage,
    goal,
    triedNext,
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
