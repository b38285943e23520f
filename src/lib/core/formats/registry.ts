import { claudeCode } from './claude-code';
import type { Format } from './format';

export const FORMATS: Format[] = [claudeCode];
