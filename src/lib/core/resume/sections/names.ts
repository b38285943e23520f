import type { LinkedEvent } from '../../model/session';
import type { Item, Section } from '../fit';
import { code } from '../../text/markdown';
import { ageOf, loadBodies, type Bodies, type Source } from '../source';

const RECENT_EVENTS = 160;
const RECENT_RESULTS = 16;
const MOST_TEXT = 12_000;
const WORD = /[A-Za-z_]\w*/g;
/** camelCase, PascalCase with two humps, or snake_case: no ordinary word looks so. */
const NAME = /[a-z][A-Z]|[A-Za-z]_[A-Za-z]/;
const GENERATED = /\d\D+\d\D+\d|^(?:toolu|call|msg|mcp)_/;

/** How much a mention says about what is being worked on. */
const WEIGHTS = { prompt: 2, reply: 1.5, call: 1.5, result: 0.5 };

function textOf(event: LinkedEvent, bodies: Bodies): string {
  const call = bodies.of(event, 'call');
  if (!call) return bodies.text(event);
  const edits = call.changes?.flatMap(({ before, after, patch }) => [after, before, patch]);
  const parts = edits ?? (call.meaning === 'read' ? [] : [call.subject, call.text]);
  return parts.map((part) => part?.slice(0, MOST_TEXT / 2)).join('\n');
}

/** The code names that recent work kept returning to: what the next agent will search for. */
export async function namesSection({ cut, load, words, budget }: Source): Promise<Section> {
  const failed = new Set(
    cut.calls.flatMap(({ call, result }) =>
      result?.entry.status === 'denied' ? [call, result] : [],
    ),
  );
  const recent = cut.history
    .filter(
      (event) =>
        event.entry.kind in WEIGHTS &&
        (event.call ?? event).entry.meaning !== 'other' &&
        !failed.has(event),
    )
    .slice(-RECENT_EVENTS);
  const results = new Set(
    recent
      .filter(
        ({ entry, call }) =>
          entry.kind === 'result' &&
          call?.entry.meaning !== 'edit' &&
          call?.entry.meaning !== 'todo',
      )
      .slice(-RECENT_RESULTS),
  );
  const events = recent.filter((event) => event.entry.kind !== 'result' || results.has(event));
  const bodies = await loadBodies(load, events);
  const scores = new Map<string, number>();
  events.forEach((event, index) => {
    const counts = new Map<string, number>();
    for (const word of textOf(event, bodies).slice(0, MOST_TEXT).match(WORD) ?? []) {
      if (word.length > 4 && word.length < 48 && NAME.test(word) && !GENERATED.test(word))
        counts.set(word, (counts.get(word) ?? 0) + 1);
    }
    const weight = WEIGHTS[event.entry.kind as keyof typeof WEIGHTS] / (8 + ageOf(index, events));
    for (const [name, count] of counts)
      scores.set(name, (scores.get(name) ?? 0) + weight * Math.log2(1 + count));
  });
  const items = [...scores]
    .sort((a, b) => b[1] - a[1])
    .slice(0, budget / 28)
    .map(([name], place): Item => [
      [place < 12 ? 8 : 10 + (place / budget) * 1100, /^_|_$/.test(name) ? code(name) : name],
    ]);
  return { title: words.names, layout: 'run', items: items.length > 2 ? items : [] };
}
