import type { LinkedEvent } from '../../model/session';
import type { Item, Section } from '../fit';
import { ageOf, loadBodies, quoted, said, type Source, type Step } from '../source';
import { isSpoken } from './messages';
import type { Call } from '../../tree/work';

const MOST_DECISIONS = 60;

export async function decisionsSection({ cut, load, words }: Source): Promise<Section> {
  const asks = cut.calls
    .filter(({ call }) => call.entry.meaning === 'ask' && call !== cut.asking)
    .slice(-MOST_DECISIONS);
  const notes = cut.history.filter(({ entry }) => entry.note === 'decision').slice(-MOST_DECISIONS);
  const bodies = await loadBodies(load, [
    ...asks.flatMap(({ call, result }) => [call, result]),
    ...notes,
  ]);
  const lastPrompt = cut.history.findLast(isSpoken)?.order ?? -1;
  const answered = asks.flatMap(({ call, result }, index) => {
    const rank = 17 + ageOf(index, asks) * 2;
    const answers = bodies.of(result, 'result')?.answers ?? result?.entry.answers;
    // Where a prompt follows an unanswered question, that prompt is the answer.
    if (result ? result.entry.status !== 'ok' : call.order < lastPrompt) return [];
    return (call.entry.questions ?? []).map((summary, at): Item => {
      const question = bodies.of(call, 'call')?.questions?.[at];
      const [text, answer] = [question?.text ?? summary.text, answers?.[at]];
      if (!answer) {
        const options = summary.options.map((label) => said(label, 20)).join(', ');
        const open = `${said(text, 50)} → ${words.unanswered}`;
        const first = result ? rank + 30 : 4;
        return [
          [first, open],
          [first + 10, options ? `${open}; ${words.options}: ${options}` : open],
        ];
      }
      const detail = question?.options.find(({ label }) => label === answer)?.description;
      const full = `${said(text, 80)} → ${said(answer, 200)}`;
      return [
        [rank, `${said(text, 25)} → ${said(answer, 60)}`],
        [rank + 38, detail ? `${full}: ${said(detail, 60)}` : full],
      ];
    });
  });
  const noted = notes.map((note, index): Item => [
    [24 + ageOf(index, notes) * 2, said(bodies.text(note), 60)],
  ]);
  return {
    title: words.decisions,
    layout: 'list',
    items: [...answered, ...noted],
    counted: words.count.decisions,
  };
}

const isPlan = ({ call, delegated }: Call): boolean => call.entry.meaning === 'plan' && !delegated;

/** Codex sends these words when the user approves the plan in a reply. */
const TAKES_PLAN = /^Implement the plan\b/i;

export async function planSections({ cut, load, words, budget }: Source): Promise<Section[]> {
  const plans = cut.calls.filter(isPlan);
  const accepted = new Set(
    plans.flatMap(({ call, result }) => (result?.entry.status === 'ok' ? call : [])),
  );
  for (const { entry, before } of cut.history) {
    const approves = before?.entry.meaning === 'plan' && entry.origin?.option?.endsWith('.0.0');
    if (approves) accepted.add(before);
  }
  let proposed: LinkedEvent | undefined;
  for (const event of cut.history) {
    if (event.entry.isPlan) proposed = event;
    else if (proposed && TAKES_PLAN.test(event.entry.kind === 'prompt' ? event.entry.gist : ''))
      accepted.add(proposed);
  }
  const approved = cut.history.findLast(
    (event) => accepted.has(event) || event.entry.input === 'plan',
  );
  const newest = plans.at(-1);
  const pending =
    newest && !newest.result && cut.history.at(-1) === newest.call ? newest.call : undefined;
  const bodies = await loadBodies(load, [approved, pending]);
  const itemsOf = (plan: LinkedEvent | undefined, steps: Step[]): Item[] => {
    const text = plan && plan !== cut.prompt ? bodies.text(plan) : '';
    return text ? [quoted(text, steps)] : [];
  };
  // A plan matters less the more the user has said since.
  const since = cut.history
    .slice(approved ? cut.history.indexOf(approved) + 1 : 0)
    .filter(({ entry }) => entry.kind === 'prompt').length;
  const rank = since ? Math.min(18 + since * 3, 45) : 3;
  const layout = 'blocks';
  const counted = words.count.plan;
  return [
    {
      title: words.plan,
      lead: words.planLead,
      layout,
      counted,
      items: itemsOf(approved, [
        [rank, budget * 0.08],
        [rank + 28, budget * 0.25],
        [rank + 50, budget * 0.5],
      ]),
    },
    {
      title: words.pendingPlan,
      layout,
      counted,
      items: itemsOf(pending, [
        [3, budget * 0.15],
        [25, budget * 0.35],
        [55, budget * 0.6],
      ]),
    },
  ];
}
