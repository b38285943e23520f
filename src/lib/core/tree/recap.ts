/** The summary of a session: what its owner would write in a pull request or a hand-over note. */

import { factsOf } from '../facts/calls';
import { endingOf } from '../facts/ending';
import type { Shipped } from '../facts/shipped';
import { groupBy } from '../model/groups';
import type { Recap, RecapItem } from '../model/recap';
import { nodeShowing, type LinkedEvent, type Session } from '../model/session';
import { ROOT_ID, type TreeNode } from '../model/tree';
import { nameFromRequest } from '../text/request-words';
import { fitted, sentencesOf, wordCount } from '../text/sentences';
import { courseOf, failingCheckOf, shortfallOf, type Course } from './course';
import { asName, nameFiles, requestOf } from './labels';
import { heaviest, weightOf } from './names';
import { errorWords, isCutShort } from './outcomes';
import { chasesAmong, troubleIn, type Troubled } from './trouble';

const MOST_ASKED = 3;
const MOST_DONE = 3;
const LINE_LENGTH = 170;
const QUOTE_LENGTH = 110;

const quoted = (text: string): string => `“${fitted(text, QUOTE_LENGTH)}”`;

const withoutOpenPoints = (hint: string, open: RecapItem[]): string =>
  sentencesOf(hint)
    .filter((sentence) => !/[?？]$/.test(sentence) && !open.some(({ text }) => text === sentence))
    .join(' ');

const itemAt = ({ id, number, steps, turns }: TreeNode, text: string): RecapItem => ({
  text,
  node: id,
  at: number ?? (steps ?? turns)?.join('–'),
});

class Recapper {
  private readonly course: Course;
  private readonly turns: TreeNode[];

  constructor(private readonly session: Session) {
    this.course = courseOf(session.spans.get(ROOT_ID)?.last, session.events.values());
    this.turns = session.nodes.filter(
      (node) => node.kind === 'turn' && !node.aside && !this.promptOf(node)?.entry.private,
    );
  }

  private promptOf({ id }: TreeNode): LinkedEvent | undefined {
    return this.session.spans.get(id)?.prompt;
  }

  private item(event: LinkedEvent, text: string): RecapItem {
    const node = this.session.spans.get(nodeShowing(event) ?? '')?.node;
    return node ? itemAt(node, text) : { text, node: ROOT_ID };
  }

  /** The opening request, and the later ones that led to a large share of the work. */
  asked(): RecapItem[] {
    const requests = this.turns.flatMap((node) => {
      const prompt = this.promptOf(node)?.entry;
      if (!prompt || node.input === 'local' || node.input === 'shell') return [];
      const name = nameFromRequest(requestOf(prompt), LINE_LENGTH);
      const text = name ?? (node.calls && node.input === 'command' && node.label);
      return text ? { node, text, corrects: prompt.corrects } : [];
    });
    const [first, ...later] = requests;
    const calls = this.turns.reduce((sum, turn) => sum + turn.calls, 0);
    const large = later.filter(
      ({ node, text, corrects }) =>
        !corrects && node.calls > calls / 20 && node.input !== 'queued' && wordCount(text) > 4,
    );
    const main = heaviest(large, MOST_ASKED - 1, ({ node }) => node.calls);
    return (first ? [first, ...main] : []).map(({ node, text }) => itemAt(node, text));
  }

  private closesWithReport({ id }: TreeNode): boolean {
    const events = this.session.spans.get(id)?.events ?? [];
    return !!events.findLast(({ entry }) => entry.kind === 'call' || entry.kind === 'reply')?.entry
      .outcome;
  }

  done(open: RecapItem[]): RecapItem[] {
    const ships = (turn: TreeNode): unknown => turn.commits ?? turn.pullRequests;
    // One or two commits at the end of a long session do not tell what was done in it.
    const shippedUpTo = this.shipped().length < MOST_DONE ? -1 : this.turns.findLastIndex(ships);
    const told = this.turns
      .slice(shippedUpTo + 1)
      .filter((turn) => this.closesWithReport(turn))
      .filter((turn) => !ships(turn) || !turn.hint?.startsWith('Committed'))
      .filter(({ hint, input }) => hint && !isCutShort(hint) && input !== 'local');
    const changing = told.filter(({ files }) => files);
    const last = told.findLast(({ calls }) => calls) ?? told.at(-1);
    const main = heaviest(changing.length ? changing : told, MOST_DONE, (turn) =>
      turn === last ? Infinity : weightOf(turn),
    );
    // Small talk after the last commit is no outcome.
    return main
      .filter(({ calls }) => calls || shippedUpTo < 0)
      .map((turn) => itemAt(turn, fitted(withoutOpenPoints(turn.hint ?? '', open), 220)))
      .filter(({ text }) => text);
  }

  shipped(): RecapItem[] {
    const { pullRequests, commits, work } = this.course;
    const merged = new Set(
      work
        .flatMap((event) => (event.entry.meaning === 'run' ? factsOf(event).git : []))
        .flatMap(({ action, number }) => (action === 'merge' && number) || []),
    );
    const titles = new Set(pullRequests.flatMap(({ subject }) => (subject ? asName(subject) : [])));
    const opened = ({ event, number, subject }: Shipped): RecapItem => ({
      ...this.item(
        event,
        (subject ? asName(subject) : 'Pull request') + (merged.has(number ?? 0) ? ' (merged)' : ''),
      ),
      ref: number ? `#${number}` : undefined,
    });
    const committed = ({ event, hash, subject }: Shipped): RecapItem => ({
      ...this.item(
        event,
        subject ? asName(subject) : 'A commit whose subject the log does not show',
      ),
      ref: hash?.slice(0, 7),
    });
    // A commit that is made again, as in a rebuilt branch, is listed where it was made last.
    const last = new Map(
      commits.map((commit) => [commit.subject ?? commit.hash ?? commit, commit]),
    );
    const apart = [...last.values()].filter(({ subject, hash }) =>
      subject
        ? !titles.has(asName(subject)) && !/^Merge (?:remote-tracking )?branch /.test(subject)
        : hash,
    );
    return [...pullRequests.map(opened), ...apart.map(committed)];
  }

  decisions(): RecapItem[] {
    const options = groupBy(
      this.session.nodes.filter(({ taken }) => taken),
      ({ parent }) => parent,
    );
    return this.session.nodes.flatMap((node) => {
      if (node.kind !== 'decision' || node.aside) return [];
      if (node.hint === 'approved' || node.hint === 'rejected')
        return node.label.startsWith('Plan: ') ? itemAt(node, `${node.label} (${node.hint})`) : [];
      const taken = groupBy(options.get(node.id) ?? [], ({ hint }) => hint ?? node.label);
      return [...taken].flatMap(([question, chosen]) => {
        const answer = chosen.map(({ label }) => fitted(label, 80)).join(', ');
        // A yes or no to "Shall I go on?" settles nothing that a reader needs to know.
        return /^(?:yes|no)$/i.test(answer)
          ? []
          : itemAt(node, `${fitted(question, QUOTE_LENGTH)} → ${answer}`);
      });
    });
  }

  private struggle({ mark, setback }: Troubled): RecapItem {
    const { event, text, fixedBy } = setback;
    const { check, commands } = factsOf(event);
    const what =
      check?.command ??
      commands.find(({ purpose }) => purpose !== 'look')?.name ??
      `${event.entry.tool} ${nameFiles([event.entry.gist])}`;
    const cause = text ? `: ${fitted(text.replace(/<\/?\w+_error>/g, ''), QUOTE_LENGTH)}` : '';
    const end = fixedBy ? ' before it worked' : '';
    return this.item(event, `${fitted(what, 60)} failed ${mark.count} times${end}${cause}`);
  }

  /** Each chase over several turns is one item, which stands for the corrections in it too. */
  private chases(): { items: RecapItem[]; covered: Set<string | undefined> } {
    const covered = new Set<string | undefined>();
    const items = chasesAmong(this.turns).map(({ origin, complaints }) => {
      for (const { id } of complaints) covered.add(id);
      const text = `Still wrong ${complaints.length} times: ${quoted(origin.label)}`;
      return { ...itemAt(origin, text), at: `${origin.number}–${complaints.at(-1)?.number}` };
    });
    return { items, covered };
  }

  trouble(): RecapItem[] {
    const lines = this.turns.map(({ id }) => this.session.spans.get(id)?.events ?? []);
    const inner = groupBy(this.course.work, ({ thread }) => thread);
    for (const event of this.course.line) inner.delete(event.thread);
    const ofSubagents = [...inner.values()]
      .flatMap(troubleIn)
      .filter(({ mark }) => mark.kind === 'struggle');
    const all = groupBy([...lines.flatMap(troubleIn), ...ofSubagents], ({ mark }) => mark.kind);
    const { items, covered } = this.chases();
    const each = (kind: Troubled['mark']['kind']): Troubled['setback'][] =>
      (all.get(kind) ?? []).map(({ setback }) => setback);
    const once = (found: Troubled['setback'][], text: (first: string) => string): RecapItem[] =>
      found[0]
        ? [
            this.item(
              found[0].event,
              text(found[0].text) + (found.length > 1 ? ` (${found.length} times)` : ''),
            ),
          ]
        : [];
    const errors = each('error');
    const endings = new Set(
      lines
        .map((events) => endingOf(events))
        .flatMap((ending) => (ending?.state === 'api-error' ? ending.event.node : [])),
    );
    const fatal = errors.filter(({ event }) => endings.has(event.node));
    return [
      ...items,
      ...(all.get('struggle') ?? [])
        .sort((a, b) => b.mark.count - a.mark.count)
        .map((one) => this.struggle(one)),
      ...once(fatal, (text) => `Stopped by an API error: ${errorWords(text)}`),
      ...once(each('reverted'), (text) => `Work was undone: ${fitted(text, QUOTE_LENGTH)}`),
      ...each('correction')
        .filter(({ event }) => !covered.has(event.node))
        .map(({ event }) =>
          this.item(event, `Corrected: ${quoted(requestOf(event.entry) || event.entry.gist)}`),
        ),
      ...once(each('interrupted'), () => 'The agent was interrupted'),
      ...once(each('refused'), () => 'A call was refused'),
    ];
  }

  /** Only where the agent does the committing. Otherwise the log cannot know. */
  private uncommitted(): RecapItem[] {
    const { work, commits } = this.course;
    const last = commits.at(-1);
    if (!last) return [];
    const folder = this.session.summary.folder ?? '';
    const isOutside = (path: string): boolean =>
      /^(?:[/~]|\w:)/.test(path) && !path.startsWith(folder);
    const edits = work
      .slice(work.indexOf(last.event) + 1)
      .flatMap((event) =>
        event.entry.meaning === 'edit'
          ? factsOf(event).changes.flatMap(({ path }) => (isOutside(path) ? [] : { event, path }))
          : [],
      );
    const files = nameFiles(edits.map(({ path }) => path));
    return edits[0] ? [this.item(edits[0].event, `Changed after the last commit: ${files}`)] : [];
  }

  open(): RecapItem[] {
    const { course } = this;
    const { ending, check, todos, line } = course;
    const [shortfall, failing] = [shortfallOf(course), failingCheckOf(course)];
    const doing = this.turns.findLast(({ input }) => input !== 'local' && input !== 'shell');
    const where = shortfall?.reason === 'stopped' && doing ? `: ${quoted(doing.label)}` : '';
    // A closing "thanks" does not settle what the agent left open when it last worked.
    const lastWork = line.findLastIndex(({ entry }) => entry.kind === 'call');
    const closing = line.slice(lastWork + 1).findLast(({ entry }) => entry.left);
    return [
      ...(ending && shortfall ? [this.item(ending.event, shortfall.text + where)] : []),
      ...(check && failing ? [this.item(check.call, failing.text)] : []),
      ...todos.map(({ text, started, added }) => this.item(started ?? added, text)),
      ...(closing?.entry.left?.map((text) => this.item(closing, text)) ?? []),
      ...this.uncommitted(),
    ];
  }
}

const made = new WeakMap<Session, Recap>();

export function recapOf(session: Session): Recap {
  let recap = made.get(session);
  if (!recap) {
    const recapper = new Recapper(session);
    const open = recapper.open();
    recap = {
      asked: recapper.asked(),
      shipped: recapper.shipped(),
      done: recapper.done(open),
      decisions: recapper.decisions(),
      trouble: recapper.trouble(),
      open,
    };
    made.set(session, recap);
  }
  return recap;
}
