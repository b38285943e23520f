import type { Format } from '../format';
import { GeminiReader, isHeader } from './reader';

export const gemini: Format = {
  id: 'gemini',
  agent: 'Gemini CLI',
  version: 1,
  recognises: isHeader,
  open: (sink, path) => new GeminiReader(sink, path),
};
