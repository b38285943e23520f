import type { Message } from './message';
import type { Header } from './writers';

const NO_TOKENS = { input: 0, output: 0, reasoning: 0, cache: { read: 0, write: 0 } };
const MODEL = { providerID: 'coppice', modelID: 'history' };

export const openCodeId = (id: string): string => `ses_${id.replaceAll('-', '')}`;

/**
 * One export that both versions import. Version 1 reads a message's `info` and `parts`, version 2
 * the fields beside them, and each passes over the other's.
 */
export function openCodeExport(
  messages: Message[],
  { id, time, folder = '', planOnly }: Header,
): object {
  const agent = planOnly ? 'plan' : 'build';
  const sessionID = openCodeId(id);
  let count = 0;
  // Ids must be new to OpenCode, and sort in order before those that it will make.
  const newId = (kind: string): string =>
    `${kind}_${String(++count).padStart(12, '0')}${sessionID.slice(-14)}`;
  let prompt = '';

  const written = messages.map((message, index) => {
    const [messageID, created] = [newId('msg'), time.getTime() - messages.length + index];
    const part = (fields: object): object => ({
      id: newId('prt'),
      sessionID,
      messageID,
      ...fields,
    });
    const texts = message.texts.map((text) => ({ type: 'text', text }));
    if (message.role === 'user') {
      const own = { id: (prompt = messageID), time: { created } };
      const info = { ...own, sessionID, role: 'user', agent, model: MODEL };
      return {
        ...own,
        type: 'user',
        text: message.texts.join('\n\n'),
        info,
        parts: texts.map(part),
      };
    }
    const calls = message.call ? [message.call] : [];
    const own = {
      id: messageID,
      time: { created, completed: created },
      agent,
      finish: calls.length ? 'tool-calls' : 'stop',
    };
    const ran = { start: created, end: created };
    const parts = calls.map(({ id: callID, name, input, output, failed }) => {
      const outcome = failed
        ? { status: 'error', error: output }
        : { status: 'completed', output, title: '', metadata: {} };
      return { type: 'tool', callID, tool: name, state: { ...outcome, input, time: ran } };
    });
    const content = calls.map(({ id: callId, name, input, output, failed }) => {
      const outcome = failed
        ? { status: 'error', error: { type: 'tool.execution', message: output } }
        : { status: 'completed', content: [{ type: 'text', text: output }] };
      return { type: 'tool', id: callId, name, time: { created }, state: { ...outcome, input } };
    });
    const path = { cwd: folder, root: folder };
    return {
      ...own,
      type: 'assistant',
      model: { providerID: MODEL.providerID, id: MODEL.modelID },
      content: [...texts, ...content],
      info: {
        ...own,
        ...MODEL,
        sessionID,
        role: 'assistant',
        parentID: prompt,
        mode: agent,
        path,
        cost: 0,
        tokens: NO_TOKENS,
      },
      parts: [...texts, ...parts].map(part),
    };
  });

  const info = {
    ...{
      id: sessionID,
      slug: id,
      agent,
      projectID: 'global',
      title: 'Resumed from Coppice',
      version: '0',
    },
    ...{ directory: folder, location: { directory: folder || '.' }, cost: 0, tokens: NO_TOKENS },
    time: { created: time.getTime(), updated: time.getTime() },
  };
  return { info, messages: written };
}
