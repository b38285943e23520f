import type { Format } from '../format';
import { asObject } from '../json';
import { Refusal } from '../refusal';
import { agent } from './agent';
import { TranscriptReader } from './reader';

export const cursor: Format = {
  id: 'cursor',
  agent: agent.name,
  version: 1,
  recognises: (record) =>
    (record.role === 'user' || record.role === 'assistant') &&
    !('type' in record) &&
    Array.isArray(asObject(record.message).content),
  open: (sink, path) => new TranscriptReader(sink, path),
  // The editor's database, and the CLI's.
  database: {
    recognises: (tables) =>
      tables.has('cursorDiskKV') || (tables.has('blobs') && tables.has('meta')),
    sessions() {
      throw new Refusal(
        `is a database of Cursor, which is not read. Open the agent-transcripts folders in ~/${agent.folder} instead.`,
      );
    },
  },
};
