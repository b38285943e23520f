import { digest } from '$lib/core/model/digest';
import type { BriefRequest } from '$lib/core/resume/request';
import { fileStem } from '$lib/platform/download';
import type { OpenSession } from '$lib/state/session.svelte';

/** The part of a request that says where the cut is. */
export const cutOf = ({
  node,
  mode,
  explore,
  added,
}: BriefRequest): Pick<BriefRequest, 'node' | 'mode' | 'explore' | 'added'> => ({
  node,
  mode,
  explore,
  added,
});

/** For example "before-7" or "at-7-2". A node without a number is named by a digest of its id. */
export function cutName({ byId }: OpenSession, { node, mode }: BriefRequest): string {
  const { number, parent } = byId.get(node) ?? {};
  if (parent === null) return mode === 'fork' ? 'at-start' : 'at-end';
  return fileStem(`${mode === 'fork' ? 'before' : 'at'} ${number ?? digest(node).slice(0, 4)}`);
}
