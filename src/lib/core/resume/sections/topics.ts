import { historyOf, type LinkedEvent } from '../../model/session';
import { condenser } from '../condense';
import type { Item, Section } from '../fit';
import { fence } from '../../text/markdown';
import type { BriefRequest, UserTopic } from '../request';
import { ageOf, loadBodies, quoted, said, type Bodies, type Source } from '../source';

const MOST_TOPICS = 200;

const isTopic = (event: LinkedEvent | undefined): event is LinkedEvent =>
  event?.entry.kind === 'topic';

const written = ({ label, text }: UserTopic): string => [label, text].filter(Boolean).join('\n\n');

const editOf = (topic: LinkedEvent, { edits }: BriefRequest): Partial<UserTopic> | undefined =>
  edits?.find(({ node }) => node === topic.node);

function topicOf(topic: LinkedEvent, bodies: Bodies, request: BriefRequest): UserTopic {
  const [event, edit] = [bodies.of(topic, 'topic'), editOf(topic, request)];
  return {
    label: edit?.label ?? event?.label ?? topic.entry.gist,
    text: edit?.text ?? event?.text,
  };
}

/** The topic that a fork takes up again. */
export async function openTopic(
  { cut, load, words, budget }: Source,
  request: BriefRequest,
): Promise<Item | undefined> {
  if (request.mode !== 'fork') return undefined;
  const topic = isTopic(cut.prompt)
    ? topicOf(cut.prompt, await loadBodies(load, [cut.prompt]), request)
    : request.added?.at(-1);
  // An imported topic's text is the answer that a fork is meant to find anew.
  const text = topic && (request.added?.length ? written(topic) : topic.label);
  return text
    ? quoted(
        text,
        [
          [0, budget * 0.2],
          [18, budget * 0.5],
        ],
        'request',
        words.openTopic,
      )
    : undefined;
}

/** The path through a ready-made tree and the user's own nodes, and the resume text that came with it. */
export async function topicSections(
  { cut, load, words, budget }: Source,
  request: BriefRequest,
): Promise<Section[]> {
  const path = cut.history.filter(isTopic);
  const isOutline = !cut.origin.event && !cut.prompt;
  // A new node under the root stands apart from the other topics.
  const shown = isOutline && request.added?.length ? [] : path;
  const nearest = isOutline ? shown.slice(0, MOST_TOPICS) : shown.slice(-MOST_TOPICS);
  const own = isTopic(cut.prompt) ? cut.prompt : isOutline ? undefined : path.at(-1);
  const bodies = await loadBodies(load, [...nearest, own]);
  const added = request.added?.slice(0, request.mode === 'fork' ? -1 : undefined) ?? [];
  const topics = [...nearest.map((topic) => topicOf(topic, bodies, request)), ...added];
  const items = topics.map((topic, index) => {
    const above = isOutline ? nearest[index]?.before : undefined;
    const age = isOutline && nearest[index] ? 1 + historyOf(above).length : ageOf(index, topics);
    const share = budget * (age ? 0.1 : 0.25);
    return quoted(
      written(topic),
      [
        [2 + age, 40],
        [age ? 30 + age : 5, share],
        [70 + age, share * 3],
      ],
      'plan',
      above && `${words.under} ${said(above.entry.gist, 12)}:`,
    );
  });
  const given = bodies.of(own, 'topic')?.briefs?.[cut.mode === 'fork' ? 'fork' : 'continue'];
  const within = condenser(given ?? '', 'plan');
  const lengths = [0.3, 0.5, 0.7, 0.9].map((share, step): Item[number] => [
    6 + step * 20,
    fence(within(Math.floor(budget * share)), 'markdown'),
  ]);
  return [
    {
      title: words.topics,
      layout: 'blocks',
      items,
      total: shown.length + added.length,
      counted: words.count.topics,
    },
    { title: words.givenBrief, layout: 'blocks', items: given ? [lengths] : [] },
  ];
}
