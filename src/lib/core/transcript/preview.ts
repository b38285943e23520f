import { plural } from '../text/format';
import { shorten } from '../text/shorten';
import type { CallBody } from './calls';
import { countLines, firstLines } from './pages';

/** What the detail switch adds under a call. */
export interface Preview {
  args: string[];
  output: string;
  /** Says what was left out of the output. */
  cut?: string;
}

const LONGEST_ARGUMENT = 300;

/** `lines` of 0 keeps all of the output. */
export function previewOf({ call, output }: CallBody, lines: number): Preview {
  const args = call.args.map(
    ({ name, value }) => `${name}: ${shorten(value, LONGEST_ARGUMENT).replace(/\r?\n/g, '↵')}`,
  );
  const kept = lines ? firstLines(output, lines) : output;
  if (kept.length === output.length) return { args, output };
  const rest = output.slice(kept.length);
  const cut = rest.startsWith('\n')
    ? plural(countLines(rest) - 1, 'more line')
    : plural(rest.length, 'more character');
  return { args, output: kept, cut: `… ${cut}` };
}
