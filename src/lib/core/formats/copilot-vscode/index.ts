import { EventReader } from '../copilot-cli/reader';
import { pathOf } from '../content';
import type { Companion, Format, RecordReader, Sink } from '../format';
import { asObject, parseJson, type JsonObject } from '../json';
import { Refusal } from '../refusal';
import { agent } from './agent';
import { ChatReader, isChat } from './reader';
import { TOOLS } from './tools';

/** The extension also logs a chat as Copilot CLI's events, without the output of its tools. */
const isEventLog = ({ type, data }: JsonObject): boolean =>
  type === 'session.start' && 'vscodeVersion' in asObject(data);

const sideCopy: Companion = {
  matches: (path) => /\/github\.copilot-chat\/transcripts\/[^/]+$/i.test(path),
  read() {
    throw new Refusal('is a second, thinner copy of a chat in chatSessions.', 'foreign');
  },
};

function openReader(sink: Sink): RecordReader {
  let reader: RecordReader | undefined;
  return {
    read(record, line) {
      if (isEventLog(record)) reader = new EventReader(sink, TOOLS);
      (reader ??= new ChatReader(sink)).read(record, line);
    },
    flush: () => reader?.flush?.(),
  };
}

export const copilotVscode: Format = {
  id: 'copilot-vscode',
  agent: agent.name,
  version: 1,
  recognises: (record) =>
    isChat(record) ||
    (record.kind === 0 && Array.isArray(asObject(record.v).requests)) ||
    isEventLog(record),
  open: openReader,
  companions: [sideCopy],
  folderFile: {
    name: 'workspace.json',
    logsIn: 'chatSessions',
    read: (text) =>
      pathOf(asObject(parseJson(text)).folder)?.replace(/^vscode-remote:\/\/[^/]*/, ''),
  },
};
