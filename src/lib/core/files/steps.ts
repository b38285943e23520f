/** Reads from a timeline all that it says of one file, in order. */

import { changesOf } from '../facts/call-results';
import { isInsideAsSpelled, resolvePath } from '../facts/paths';
import type { Rewrite } from '../facts/rewrites';
import { pathOf, folderOf, scriptOf, siteOf } from '../facts/site';
import { applyChanges } from '../formats/known-files';
import { wholeFileOf, withoutLineNumbers } from '../model/event-text';
import type { CallEvent, FileChange, ResultEvent } from '../model/events';
import type { LinkedEvent, LoadEvents } from '../model/session';
import type { Edit } from './edit';
import { Excerpts } from './excerpts';
import { parseHunks } from './hunks';
import type { Surroundings } from './surroundings';
import type { Timeline } from './timeline';

/** A file's whole text, or null where there is no such file. */
export type Text = string | null;

/** Why a file's text is not known. `unseen` is a change that no logged call made. */
export interface Gap {
  cause: Rewrite['by'] | 'branch' | 'ambiguous' | 'unlogged' | 'unconfirmed' | 'removal';
  command?: string;
  event?: LinkedEvent;
}

export type Step = { at: number; event: LinkedEvent } & (
  | /** The log shows the whole file. A read may have lost its BOM or its CRs. */
    { kind: 'seen'; text: Text; isRead?: boolean }
  | { kind: 'edit'; edit: Edit; changes: FileChange[] }
  /** The file was replaced, deleted or moved. Without `text`, the log does not say by what. */
  | { kind: 'write'; text?: Text; gap?: Gap; movedFrom?: string; movedTo?: string }
  /** Something may have changed it. */
  | { kind: 'doubt'; gap: Gap }
  /** Git put it away, or brought it back as it was: a stash, or a visit to another branch. */
  | { kind: 'away'; gap: Gap }
  | { kind: 'back' }
);

type Unplaced = Step extends infer Each
  ? Each extends Step
    ? Omit<Each, 'at' | 'event'>
    : never
  : never;

/** Unless the log says otherwise, a file is as its own branch left it, of the conversation or of git. */
export const isOfOtherBranch = ({ cause }: Gap): boolean =>
  cause === 'branch' || cause === 'switch';

export const isOwnChange = ({ kind }: Step): boolean => kind === 'edit' || kind === 'write';

/** Some clients cut a read's lines at this length without a word. */
const CUT_LINE = /^.{2000}(?:\.\.\.|…)?$/m;
const SAYS_OVERWRITTEN = /has been updated|overwrote/;
const READ_IN_PART = /\n\n\[[^\n]*\]\s*$/;

/** Events of format 1 do not mark a move or an edit of every occurrence. Only their arguments tell. */
function lacksMarks({ args }: CallEvent, changes: FileChange[]): boolean {
  const typed = args.map(({ name, value }) => `${name}":${value}`).join();
  const isForAll = /(?:replace_all|allow_multiple)":true|expected_replacements":(?!1\b)\d/.test(
    typed,
  );
  const isMove = /^\*\*\* Move to: /m.test(typed);
  return (
    (isForAll &&
      changes.every(
        ({ replaceAll, original, originalKnown }) => !replaceAll && !original && !originalKnown,
      )) ||
    (isMove && !changes.some(({ movedTo }) => movedTo))
  );
}

/** Turns the calls that touch one file into steps. It takes them in order. */
class StepReader {
  private readonly excerpts = new Excerpts();
  /** What the importer took the file to hold, for the main line and each subagent. See `originalKnown`. */
  private readonly believed = new Map<unknown, string | undefined>();
  private isMet = false;

  constructor(private readonly path: string) {}

  private lane({ thread }: LinkedEvent): unknown {
    return thread.parent?.relation === 'subagent' && thread;
  }

  read(call: LinkedEvent, result: ResultEvent): Unplaced[] {
    const text = wholeFileOf(result);
    this.isMet = true;
    if (text === undefined) {
      const isPlain = READ_IN_PART.test(result.text);
      this.excerpts.add(
        isPlain ? result.text.replace(READ_IN_PART, '\n') : withoutLineNumbers(result.text),
      );
      return [];
    }
    this.believed.set(this.lane(call), text);
    this.excerpts.replace(text);
    return CUT_LINE.test(text) ? [] : [{ kind: 'seen', text, isRead: true }];
  }

  /** Only a deletion and a plain `mv` say all that they did. */
  private shell(call: LinkedEvent): Unplaced[] {
    const changes = changesOf(call).filter(({ shell }) => shell);
    const paths = changes.map(({ path }) => pathOf(path, call));
    const site = siteOf(call);
    const writers = scriptOf(call.entry).flatMap((command) => {
      const folder = folderOf(command, call.entry, site);
      const written = (command.writes ?? []).map(({ path }) =>
        pathOf(resolvePath(path, folder), call),
      );
      return written.includes(this.path) ? { ...command, written } : [];
    });
    const { name = '', text = call.entry.gist, written = [] } = writers.at(-1) ?? {};
    const [from, to] = written;
    const isOnce = (path: string): boolean => paths.filter((other) => other === path).length === 1;
    const isMove = name.endsWith('mv') && written.length === 2 && written.every(isOnce);
    const gap: Gap = { cause: 'shell', command: text, event: call };
    this.excerpts.forget();
    if (isMove)
      return [
        this.path === from
          ? { kind: 'write', text: null, movedTo: to }
          : { kind: 'write', movedFrom: from, gap },
      ];
    const last = paths.findLastIndex((path) => isInsideAsSpelled(this.path, path));
    const isDeleted = changes[last]?.action === 'delete';
    return [isDeleted ? { kind: 'write', text: null } : { kind: 'write', gap }];
  }

  changed(call: LinkedEvent, asked: CallEvent, result: ResultEvent): Unplaced[] {
    const steps = this.stepsOf(call, asked, result);
    const [first] = steps;
    const isNew = first?.kind === 'write' && first.movedFrom !== undefined && !this.isMet;
    this.isMet = true;
    return isNew ? [{ kind: 'seen', text: null }, ...steps] : steps;
  }

  private stepsOf(call: LinkedEvent, asked: CallEvent, result: ResultEvent): Unplaced[] {
    const isOwn = (path: string | undefined): boolean =>
      path !== undefined && pathOf(path, call) === this.path;
    const all = result.changes ?? asked.changes ?? [];
    const reported = all.filter(({ path }) => isOwn(path));
    const [first] = reported;
    if (!first) return this.shell(call);
    // Some logs do not say whether an edit was made. It is shown, and makes no file exact.
    if (result.status === 'unknown')
      return [
        ...this.stepsOf(call, asked, { ...result, status: 'ok' }).filter(
          ({ kind }) => kind !== 'seen',
        ),
        ...this.doubted({ cause: 'unconfirmed', event: call }),
      ];
    if (result.status !== 'ok') return [{ kind: 'write', gap: { cause: 'unlogged', event: call } }];
    const steps: Unplaced[] = [];
    const source = all.find(({ movedTo }) => isOwn(movedTo));
    if (source) steps.push({ kind: 'write', movedFrom: pathOf(source.path, call) });

    // A result that has only a patch leaves the exact strings to its call.
    const own = asked.changes?.filter(({ path }) => isOwn(path)) ?? [];
    const changes =
      first.after === undefined && first.action === 'update' && own.length ? own : reported;
    const lane = this.lane(call);
    const original = first.original ?? (first.originalKnown ? this.believed.get(lane) : undefined);
    if (result.changes || first.action === 'create')
      this.believed.set(lane, applyChanges(original ?? this.believed.get(lane), reported));
    if (first.original !== undefined) this.excerpts.replace(first.original);
    if (original !== undefined) steps.push({ kind: 'seen', text: original });
    else if (first.action === 'create' && !this.isMet && !SAYS_OVERWRITTEN.test(result.text))
      steps.push({ kind: 'seen', text: null });

    const whole = changes.findLastIndex(
      ({ action, before, after }) =>
        action === 'delete' || (before === undefined && after !== undefined),
    );
    const written = changes[whole];
    if (written?.action === 'delete') {
      if (written.before !== undefined) steps.push({ kind: 'seen', text: written.before });
      steps.push({
        kind: 'write',
        text: null,
        movedTo: written.movedTo && pathOf(written.movedTo, call),
      });
    } else if (written) steps.push({ kind: 'write', text: written.after });
    if (written) this.excerpts.forget();
    const rest = changes.slice(whole + 1);
    const edit =
      rest.length && !lacksMarks(asked, all)
        ? this.editOf(rest, written ? undefined : first.patch, asked)
        : undefined;
    if (edit) steps.push({ kind: 'edit', edit, changes: written ? rest : reported });
    else if (rest.some(({ before, after }) => !source || before || after))
      steps.push({ kind: 'write', gap: { cause: 'unlogged', event: call } });
    return steps;
  }

  private editOf(
    changes: FileChange[],
    patch: string | undefined,
    asked: CallEvent,
  ): Edit | undefined {
    const replacements = changes.flatMap(({ before, after, replaceAll, below }) =>
      before && after !== undefined ? { before, after, replaceAll, below } : [],
    );
    const edit: Edit = {
      replacements: replacements.length === changes.length ? replacements : [],
      logged: patch === undefined ? undefined : parseHunks(patch),
    };
    if (!edit.replacements.length && !edit.logged) return undefined;
    const isLines = asked.meaning === 'run' || /patch|shell|exec/i.test(asked.tool);
    return { ...edit, passes: this.excerpts.passesOf(edit, isLines) };
  }

  doubted(gap: Gap): Unplaced[] {
    this.excerpts.forget();
    return [{ kind: 'doubt', gap }];
  }
}

export async function stepsOf(
  timeline: Timeline,
  { rewrites, noticed, reads }: Surroundings,
  load: LoadEvents,
  path: string,
): Promise<Step[]> {
  const changing = new Set(timeline.changes.get(path));
  const calls = [...changing, ...(reads.get(path) ?? [])];
  const bodies = await load(calls.flatMap((call) => [call, call.result as LinkedEvent]));
  const positionOf = (call: LinkedEvent): number =>
    timeline.positions.get(call.result as LinkedEvent) ?? 0;
  const firstChange = calls[0] && changing.size ? positionOf(calls[0]) : Infinity;
  const reader = new StepReader(path);

  const sources: { at: number; event: LinkedEvent; read: () => Unplaced[] }[] = calls.map(
    (call, index) => {
      const [asked, result] = bodies.slice(index * 2, index * 2 + 2) as [CallEvent, ResultEvent];
      // A part of a session holds only a blank in the place of each event outside it.
      const read = (): Unplaced[] =>
        asked.kind !== 'call' || result.kind !== 'result'
          ? []
          : changing.has(call)
            ? reader.changed(call, asked, result)
            : reader.read(call, result);
      return { at: positionOf(call), event: call, read };
    },
  );
  const returns = new Set<unknown>();
  const met = calls.map(positionOf);
  for (let index = 0, next; (next = rewrites[index]); index++) {
    const { at, event, rewrite, undoneBy } = next;
    const { by: cause, command, covers } = rewrite;
    // A file that the session has not touched is taken to be formatted already.
    const isMoot =
      cause === 'formatter' ? at < firstChange : cause === 'shell' && changing.has(event);
    if (isMoot || returns.has(next) || !covers(path)) continue;
    const gap = { cause, command, event };
    const back = rewrites[undoneBy ?? -1];
    if (back && !met.some((position) => position > at && position < back.at)) {
      sources.push(
        { at, event, read: () => [{ kind: 'away', gap }] },
        { at: back.at, event: back.event, read: () => [{ kind: 'back' }] },
      );
      // What is done on another branch stays there, but what is done during a stash does not.
      if (rewrite.move === 'stash') returns.add(back);
      else index = undoneBy ?? index;
    } else sources.push({ at, event, read: () => reader.doubted(gap) });
  }
  for (const { at, event, rewrite } of noticed)
    if (rewrite.covers(path))
      sources.push({ at, event, read: () => reader.doubted({ cause: rewrite.by, event }) });
  return sources
    .sort((a, b) => a.at - b.at)
    .flatMap(({ at, event, read }) => read().map((step): Step => ({ ...step, at, event })));
}
