import type { Context, Material } from '../../model/events';
import { asPrompt, joinParts, type MessageParts } from '../message-parts';
import { between } from '../tools';

const [OPEN, CLOSE] = ['<USER_REQUEST>', '</USER_REQUEST>'];
const ADDED = /^<(ADDITIONAL_METADATA|USER_SETTINGS_CHANGE)>$/m;
const MODEL = /`Model Selection` from .{1,80}? to (.{1,80}?)\. No need/;

/** The typed words stand in `<USER_REQUEST>`. Before it come comments on a plan, and their approval. */
export function partsOf(message: string): MessageParts {
  const words = between(message, OPEN, CLOSE);
  const start = message.indexOf(OPEN);
  // A cut message may have lost its closing tag.
  const rest = start < 0 ? message : message.slice(start + OPEN.length);
  const end = words?.length ?? ADDED.exec(rest)?.index ?? rest.length;
  const [text, comments] = [rest.slice(0, end).trim(), message.slice(0, Math.max(start, 0)).trim()];
  const added = rest.slice(end).replace(CLOSE, '').trim();
  const material: Material[] = comments
    ? [{ source: 'pasted', name: 'Review', text: comments }]
    : [];
  const context: Context[] = added ? [{ source: 'injected', text: added }] : [];
  const parts = joinParts([{ text, material, context }]);
  if (text) return parts;
  const isApproval = comments.includes('The user has approved this document');
  return { ...asPrompt(parts), headline: isApproval ? 'Approved the plan' : undefined };
}

/** Only a sentence about changed settings names the model. */
export const modelIn = ({ context }: MessageParts): string | undefined =>
  MODEL.exec(context?.[0]?.text ?? '')?.[1];
