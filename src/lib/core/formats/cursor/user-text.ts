import type { Material } from '../../model/events';
import { note, type NewEvent } from '../chain';
import { asTime } from '../json';
import { asPrompt, isClientOnly, joinParts, splitMessage, wrappers } from '../message-parts';
import { between } from '../tools';

const [OPEN, CLOSE] = ['<user_query>', '</user_query>'];
const TIMESTAMP = /^<timestamp>\w+, (.{5,40}) \(UTC(?:([+-])(\d\d?)(?::(\d\d))?)?\)<\/timestamp>/m;
/** What Cursor asks in the user's name when background work ends. */
const WAKE_UP =
  /^(?:Briefly inform the user about the task result|Perform any necessary follow-up actions in response to the subagent)/;

const WRAPPERS = wrappers({
  timestamp: 'injected',
  user_info: 'injected',
  rules: 'injected',
  git_status: 'injected',
  agent_skills: 'injected',
  agent_transcripts: 'injected',
  open_and_recently_viewed_files: 'injected',
  system_reminder: 'injected',
  system_notification: 'injected',
  manually_attached_skills: 'expansion',
  cursor_commands: 'expansion',
  attached_files: 'attached',
  code_selection: 'attached',
  terminal_selection: 'attached',
  image_files: 'attached',
  external_links: 'attached',
  uploaded_documents: 'attached',
});

/** From a tag such as `<timestamp>Friday, Sep 4, 2026, 9:15 AM (UTC+2)</timestamp>`. */
export function timeIn(message: string): number | undefined {
  const [, date, sign = '+', hours = '', minutes = '00'] = TIMESTAMP.exec(message) ?? [];
  return date ? asTime(`${date} GMT${sign}${hours.padStart(2, '0')}${minutes}`) : undefined;
}

/** The typed words stand in `<user_query>`, and all around it is the client's. */
export function userEvent(message: string): NewEvent {
  const words = between(message, OPEN, CLOSE)?.trim();
  if (words === undefined) {
    const parts = splitMessage(message, WRAPPERS);
    return isClientOnly(parts)
      ? { kind: 'link', context: parts.context }
      : { kind: 'prompt', input: 'typed', ...asPrompt(parts) };
  }
  if (WAKE_UP.test(words)) {
    const task = between(message, '<task>', '</task>')?.trim();
    return note('info', task ?? 'Background work ended.');
  }
  const around =
    message.slice(0, message.indexOf(OPEN)) +
    message.slice(message.lastIndexOf(CLOSE) + CLOSE.length);
  const { text: rest, ...added } = splitMessage(around, WRAPPERS);
  const material: Material[] = rest.trim() ? [{ source: 'attached', text: rest.trim() }] : [];
  const parts = joinParts([
    { text: words, material },
    { text: '', ...added },
  ]);
  return { kind: 'prompt', input: 'typed', ...(words ? parts : asPrompt(parts)) };
}
