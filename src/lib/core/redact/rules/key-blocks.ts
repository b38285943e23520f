import { looksRandom } from '../randomness';
import { type Finding, lineEnd, matchAt, type Rule, type Span } from '../rule';

/** Marks public material, such as a certificate, so that it is not removed for looking random. */
export const PUBLIC = 'public';

const FENCE = /(?:(BEGIN)|END) ([A-Za-z\d ]{3,40}?) ?-{4,5}/y;
const NEXT_FENCE = /-{4} ?(?:BEGIN|END) |$/g;
const BASE64_RUN = /[A-Za-z\d+/]{12,}={0,2}/g;
/** A short last line, and the checksum line of PGP, between the last full line and the fence. */
const LAST_LINES = /^(?:[^\n]{0,8}\n[^\n]{0,160}?[A-Za-z\d+/=]{4}(?=["',+; \r\\]{0,6}\n)){1,2}/;
/** Room for headers, line numbers and file names between two lines of one key. */
const MAX_GAP = 240;
const MAX_KEY = 16_000;

const isKeyLine = (run: string): boolean =>
  looksRandom(run) || run.includes('AAAA') || run.startsWith('MII');

/** Consecutive lines of base64, as groups. Whatever else stands on their lines is passed over. */
function bodiesIn(text: string, start: number, end: number): Span[][] {
  const bodies: Span[][] = [];
  let last = -Infinity;
  for (const { 0: run, index } of text.slice(start, end).matchAll(BASE64_RUN)) {
    if (!isKeyLine(run)) continue;
    const at = start + index;
    if (at - last > MAX_GAP) bodies.push([]);
    last = at + run.length;
    const diffSign = run.startsWith('+') && run.length % 2 === 1 ? 1 : 0;
    bodies.at(-1)?.push({ start: at + diffSign, end: last });
  }
  return bodies;
}

function keyOf(text: string, lines: Span[], closingFence?: number): Finding {
  const parts = lines.map(({ start, end }) => text.slice(start, end));
  let end = lines.at(-1)?.end ?? 0;
  if (closingFence !== undefined && closingFence - end <= MAX_GAP) {
    end += LAST_LINES.exec(text.slice(end, closingFence))?.[0].length ?? 0;
  }
  return { start: lines[0]?.start ?? 0, end, kind: 'private-key', value: parts.join(''), parts };
}

/** PEM, OpenSSH and PGP blocks. Either fence is enough, since output is often cut off. */
const fenced: Rule = {
  triggers: ['--BEGIN ', '-- BEGIN ', '--END ', '-- END '],
  find(text, trigger, found) {
    const at = trigger.start + (text[trigger.start + 2] === ' ' ? 3 : 2);
    const fence = matchAt(FENCE, text, at);
    if (!fence) return 0;
    const isPrivate = /PRIVATE|SECRET|Static key/i.test(fence[2] ?? '');
    const after = at + fence[0].length;
    if (!fence[1]) {
      const before = text.slice(Math.max(0, at - MAX_KEY), at - 5);
      const from = at - 5 - before.length + before.lastIndexOf('----') + 1;
      const lines = bodiesIn(text, Math.max(0, from), at).at(-1);
      if (lines && at - (lines.at(-1)?.end ?? 0) <= MAX_GAP) {
        const key = keyOf(text, lines, at);
        found.push(isPrivate ? key : { ...key, kind: PUBLIC });
      }
      return after;
    }
    const next = matchAt(NEXT_FENCE, text, after)?.index ?? text.length;
    const closed = text.startsWith('END', next + 4) || text.startsWith(' END', next + 4);
    const [lines] = bodiesIn(text, after, next);
    if (!lines || (lines[0]?.start ?? 0) - after > MAX_GAP) return after;
    const key = keyOf(text, lines, closed ? next : undefined);
    found.push(isPrivate ? key : { ...key, kind: PUBLIC });
    return closed && next - key.end <= MAX_GAP ? next + 10 : after;
  },
};

/** PuTTY's files count their private lines instead of fencing them. */
const putty: Rule = {
  triggers: ['Private-Lines: '],
  find(text, { end }, found) {
    let last = lineEnd(text, end);
    const count = Math.min(parseInt(text.slice(end, end + 3)) || 0, 64);
    for (let line = 0; line < count; line++) last = lineEnd(text, last + 1);
    const [lines] = bodiesIn(text, end, last);
    if (lines) found.push(keyOf(text, lines));
    return last;
  },
};

export const keyBlocks: Rule[] = [fenced, putty];
