/** Why a file is not exact, in the user's words. */

import { shorten } from '../text/shorten';
import type { Session } from '../model/session';
import type { Gap } from './steps';

export const ONLY_PARTS = 'The log shows only parts of it.';
export const DAMAGED = 'It holds a placeholder for a removed value, or bytes that are not text.';

export function reasonFor(gap: Gap | undefined, { spans }: Session): string {
  if (!gap) return ONLY_PARTS;
  const number = spans.get(gap.event?.node ?? '')?.node.number;
  const at = number ? ` at ${number}` : '';
  const command = `“${shorten(gap.command ?? '', 60)}”${at}`;
  switch (gap.cause) {
    case 'shell':
      return `A shell command touched it: ${command}.`;
    case 'removal':
      return `If it was there, a shell command may have removed it: ${command}. The log does not show what it held.`;
    case 'formatter':
      return `A formatter may have rewritten it: ${command}.`;
    case 'git':
      return `Git may have changed it: ${command}.`;
    case 'subagent':
      return `A subagent whose log is missing may have changed it${at}.`;
    case 'ambiguous':
      return `An edit${at} fits in more than one way.`;
    case 'branch':
      return 'Another branch changed it, and the log does not show when that was undone.';
    case 'switch':
      return `The log’s branch became ${command}, so a later text may not be this one.`;
    case 'unseen':
      return `You or another program changed it${number ? ` before ${number}` : ''}, outside the log.`;
    case 'unconfirmed':
      return `The log does not say whether the change${at} was made.`;
    case 'unlogged':
      return `The log does not hold all of its change${at}.`;
  }
}
