import { originMarker } from '../model/origin';
import type { Outgoing } from '../outgoing/outgoing';
import { hasPlaceholder } from '../redact/placeholder';
import { cutFor, languageOf } from '../resume/brief';
import type { Cut } from '../tree/cut';
import { readPastedBrief } from '../resume/pasted-brief';
import { clip } from '../text/excerpt';
import { listWithin } from '../resume/later';
import { code } from '../text/markdown';
import type { BriefLanguage, BriefRequest } from '../resume/request';
import { pathCode } from '../resume/source';
import { WORDING } from '../resume/wording';
import { TARGETS, type Target } from './agents';
import { historyItems } from './history';
import { toMessages, type Item } from './message';
import { HISTORY_TOKENS, trim } from './trim';
import { FILE_WORDING } from './wording';
import { writeFile } from './writers';

/** What the command that opens a session file is made from. */
export interface Launch {
  target: Target;
  name: string;
  /** The new session's id. */
  id: string;
  folder?: string;
  /** The opening prompt. */
  prompt?: string;
  planOnly: boolean;
}

export interface SessionFile extends Launch {
  content: string;
  /** An estimate that errs high. */
  tokens: number;
  fromCompaction: boolean;
  shortened: number;
  dropped: number;
  hasPlaceholders: boolean;
  changedLater: number;
}

const LATER_TOKENS = 1500;
const ADDED_TOKENS = 400;

/** It always starts with our own words, so no agent takes it for a flag or a command. */
function openingPrompt(cut: Cut, request: BriefRequest, language: BriefLanguage): string {
  const words = FILE_WORDING[language];
  const { explore, goal, edited } = request;
  if (edited?.trim()) {
    // Said again as a message, the user's additions carry on into briefs of the new session.
    const own = readPastedBrief(edited, '').added.join(' ');
    const kept = goal?.trim() && edited.includes(goal.trim()) ? words.goal(goal.trim()) : '';
    return [words.followBrief, kept, own && clip(own, ADDED_TOKENS)].filter(Boolean).join(' — ');
  }
  const questions = cut.asking?.entry.questions ?? [];
  const asked = Number(cut.origin.option?.split('.').at(-2) ?? explore?.question ?? 0);
  const answer = explore?.answer.trim() || (cut.origin.option && cut.node.label);
  // One call may ask several things. Only the explored answer changes; the others stand.
  const answers = questions.flatMap(({ text }, index) => {
    const given = index === asked ? answer : cut.asking?.result?.entry.answers?.[index];
    return given ? words.answerTo(text, given) : [];
  });
  return [
    ...(questions.length > 1 ? answers : [answer && words.answer(answer)]),
    goal?.trim() && words.goal(goal.trim()),
    explore?.planOnly && WORDING[language].planOnly,
  ]
    .filter(Boolean)
    .join(' — ');
}

/** A new session of one of the agents that holds the history of a cut, and nothing else. */
export async function makeSessionFile(
  { session, load, mask }: Outgoing<'agent'>,
  asked: BriefRequest,
  target: Target,
): Promise<SessionFile> {
  const request = { ...asked, edited: asked.edited && mask(asked.edited) };
  const cut = cutFor(session, request);
  const language = languageOf(cut, request);
  const [words, briefWords] = [FILE_WORDING[language], WORDING[language]];
  const history = await historyItems(cut, load, request, words);
  const { folder, branch } = cut.place;
  const prompt = openingPrompt(cut, request, language);
  const { items, tokens, ...lost } = trim(history.items, HISTORY_TOKENS, words);
  const [shortened, dropped] = [lost.shortened, lost.dropped + history.unread];
  if (items[0]?.kind !== 'user' && items[0]?.kind !== 'summary')
    items.unshift({ kind: 'user', text: words.noOpening });
  // With its marker, the brief would be taken for the place where the new session begins.
  const edited = request.edited?.replace(/\(coppice origin [^)]*\)/g, '').trim();
  if (edited) items.push({ kind: 'user', text: `${words.editedBrief}\n${edited}` });

  const isForeign = cut.calls.some(({ call }) => call.thread.agent !== TARGETS[target]);
  const paths = cut.changedLater.map((path) => pathCode(path, folder));
  const hasPlaceholders = hasPlaceholder(JSON.stringify([items, paths, folder, prompt]));
  const warnings = [
    isForeign && words.foreignTools,
    folder && words.folder(code(folder)),
    hasPlaceholders && briefWords.placeholders,
    shortened && words.shortened(shortened),
    dropped && words.dropped(dropped),
    paths.length && listWithin(briefWords.laterLead, paths, LATER_TOKENS, briefWords.more),
  ].flatMap((warning) => (warning ? `- ${warning}` : []));
  // An import drops all up to this marker, and hangs the rest from the origin.
  const closing: Item = {
    kind: 'assistant',
    text: [words.closing, ...warnings, '', originMarker(cut.origin)].join('\n'),
  };

  const header = { id: crypto.randomUUID(), time: new Date(), folder, branch };
  let calls = 0;
  const messages = toMessages(
    [...items, closing],
    () => `call_${header.id.slice(0, 8)}_${++calls}`,
  );
  const planOnly = !!request.explore?.planOnly;
  return {
    ...writeFile(target, messages, { ...header, planOnly }),
    target,
    id: header.id,
    folder,
    prompt: prompt || undefined,
    planOnly,
    tokens,
    fromCompaction: items[0]?.kind === 'summary',
    shortened,
    dropped,
    hasPlaceholders,
    changedLater: paths.length,
  };
}
