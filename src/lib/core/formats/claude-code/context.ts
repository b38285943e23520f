import type { NewEvent } from '../chain';
import { textOf } from '../content';
import { asObject, asText, type JsonObject } from '../json';

const INJECTED_SOURCE = /<(?:ide_selection|system-reminder)>/;

/** Files and selections that the model was shown beside the conversation. They are not stored. */
export function unstoredContext(record: JsonObject): string {
  if (record.type === 'attachment') {
    const { content, snippet, filename } = asObject(record.attachment);
    const { file, content: inner } = asObject(content);
    return asText(asObject(file).content ?? inner ?? snippet ?? (filename && content));
  }
  if (record.type !== 'user') return '';
  // The original of an edit is stored, but only beside the strings that changed it.
  const { originalFile, oldString, content } = asObject(record.toolUseResult);
  if (originalFile) return (oldString ?? content) === undefined ? asText(originalFile) : '';
  const text = textOf(asObject(record.message).content);
  return record.isMeta === true || INJECTED_SOURCE.test(text) ? text : '';
}

const NO_EXPANSION = /^(?:<(?:system-reminder|local-command)|Caveat: |\[Image)/;

/** The body of a slash command or a skill, which follows it in a record that the client hides. */
export function expansionIn(record: JsonObject, followsCommand: boolean): NewEvent[] {
  if (record.type !== 'user' || record.isMeta !== true) return [];
  if (!followsCommand && !record.sourceToolUseID) return [];
  const text = textOf(asObject(record.message).content).trim();
  if (!text || NO_EXPANSION.test(text)) return [];
  return [{ kind: 'link', expands: true, context: [{ source: 'expansion', text }] }];
}
