import type { CallEvent, LogEvent, ResultEvent } from '../../model/events';
import type { NewEvent } from '../chain';
import { textOf } from '../content';
import { asNumber, asObject, asString, asText, asTime, type JsonObject } from '../json';

const TASK_ID = /<task-id>([^<]+)</;
const STATUS = /<status>(\w+)</;
const EXIT_CODE = /exit code (-?\d+)\)?$/;

/** The answer of `TaskStop`, and of `KillShell` before it. No notice of the task's end follows. */
const STOPPED = /^Successfully (?:stopped task|killed shell)/;

const wordsOf = (record: JsonObject): string =>
  textOf(asObject(record.message).content ?? asObject(record.attachment).prompt);

const OUTPUT_FILE = /[\\/](\w+)\.output$/;
const QUIETLY = '(?: 2>(?:&1|/dev/null))?';
const TAIL = 'tail(?: -(?:n ?)?\\d+)?';
/** A call that prints only an output file or its last lines, perhaps after a pause or a heading. */
const PRINTS_OUTPUT_FILE = new RegExp(
  `^(?:(?:sleep \\d+|echo "(?<heading>[^"$\\\\]*)")(?: &&|;|\\n) ?){0,2}(?:cat|(?<tail>${TAIL})) "?[^\\s;|&]*[\\\\/](?<task>\\w+)\\.output"?${QUIETLY}(?: \\| (?<piped>${TAIL}))?$`,
);
/** One command into `tail`, which prints nothing until that command has ended. */
const PRINTS_AT_END = /^(?:cd [^;&|\n]+ && )?(?:[^;&\n]|2>&1)+\| *tail[-n \d]*$/;
/** Marks a text of which the agent read only the end. */
const EARLIER_LINES = '[Earlier lines were not read]\n';

/** Follows commands and subagents that go on after their call has returned. */
export class BackgroundTasks {
  private readonly started = new Map<string, ResultEvent>();
  /** The calls of commands whose output is whole as soon as there is any. */
  private readonly printsAtEnd = new Set<string>();
  /** The calls that print a command's output file, or its last lines. */
  private readonly printing = new Map<string, { task: string; limit: number; heading?: string }>();

  /** Takes the results of a record once they have their place. */
  note(record: JsonObject, event: LogEvent): void {
    if (event.kind === 'call' && event.meaning === 'run') this.noteCommand(event);
    if (event.kind !== 'result' || !event.background) return;
    const { backgroundTaskId, agentId, taskId } = asObject(record.toolUseResult);
    const task = asString(backgroundTaskId ?? agentId ?? taskId);
    if (task) this.started.set(task, event);
  }

  private noteCommand({ subject, callId }: CallEvent): void {
    if (subject.length < 2000 && subject.includes('tail') && PRINTS_AT_END.test(subject))
      this.printsAtEnd.add(callId);
    if (!this.started.size || !subject.includes('.output')) return;
    const { task, tail, piped, heading } = PRINTS_OUTPUT_FILE.exec(subject)?.groups ?? {};
    const limits = [tail, piped].map((one) =>
      one ? Number(/\d+/.exec(one)?.[0] ?? 10) : Infinity,
    );
    if (task && this.isComplete(task))
      this.printing.set(callId, { task, limit: Math.min(...limits), heading });
  }

  /**
   * Points a record's report at the call that began its task. Where the record tells how a command
   * ended, gives the revision of that command's result.
   */
  follow(record: JsonObject, events: NewEvent[]): ResultEvent | undefined {
    if (!this.started.size) return undefined;
    const ended = this.endIn(record, events);
    // Later revisions are copies of this one, so they keep the time at which it first ended.
    if (ended) ended.endedAt ??= asTime(record.timestamp);
    return ended;
  }

  private endIn(record: JsonObject, events: NewEvent[]): ResultEvent | undefined {
    const report = events.find((event) => event.kind === 'note' && event.note === 'report');
    if (report?.kind === 'note') {
      const notice = wordsOf(record);
      const task = TASK_ID.exec(notice)?.[1] ?? '';
      report.callId = this.started.get(task)?.callId ?? report.callId;
      const exitCode = asNumber(Number(EXIT_CODE.exec(report.text)?.[1]));
      return this.end(task, STATUS.exec(notice)?.[1], exitCode, undefined);
    }
    const details = asObject(record.toolUseResult);
    const read = this.outputRead(details, events[0]);
    if (read) return read;
    if (STOPPED.test(asText(details.message)))
      return this.end(asText(details.task_id ?? details.shell_id), 'stopped by the agent');
    const poll = asObject(details.task ?? details);
    const output = [poll.output, poll.stdout, poll.stderr].map(asText).filter(Boolean).join('\n');
    const task = asText(poll.task_id ?? poll.shellId);
    return this.end(task, poll.status, asNumber(poll.exitCode), output);
  }

  /** Whether a task's output file can no longer grow, if it holds anything. An earlier look may miss a failure. */
  private isComplete(task: string): boolean {
    const { exitCode, callId = '' } = this.started.get(task) ?? {};
    return exitCode !== undefined || this.printsAtEnd.has(callId);
  }

  /** A command's output file, read to its end once it is complete, is its output. */
  private outputRead(details: JsonObject, event: NewEvent | undefined): ResultEvent | undefined {
    if (event?.kind !== 'result' || event.status !== 'ok') return undefined;
    const { filePath, content, startLine = 1, numLines, totalLines } = asObject(details.file);
    const printed = details.persistedOutputPath ? undefined : this.printing.get(event.callId);
    const reachesEnd = Number(startLine) + Number(numLines) > Number(totalLines);
    const task = printed?.task ?? (reachesEnd && OUTPUT_FILE.exec(asText(filePath))?.[1]);
    if (!task || !this.isComplete(task)) return undefined;
    const shown = asText(printed ? details.stdout : content);
    const read = shown.slice(printed?.heading?.length).trim();
    // `tail` has shown the whole file if it had room left. The client trims blank lines, hence the margin.
    const isWhole = printed ? read.split('\n').length + 3 <= printed.limit : startLine === 1;
    // Until the client reports the end, the exit code is that of the closing `tail`.
    const { exitCode = 0, text: known = '', revision } = this.started.get(task) ?? {};
    const text = isWhole ? read : EARLIER_LINES + read;
    const isNews = !revision || known.startsWith('Command ') || text.length > known.length;
    return read && isNews ? this.end(task, undefined, exitCode, text) : undefined;
  }

  private end(
    task: string,
    state: unknown,
    exitCode?: number,
    output?: string,
  ): ResultEvent | undefined {
    const earlier = this.started.get(task);
    const isByAgent = state === 'stopped by the agent';
    const wasStopped = isByAgent || state === 'killed' || state === 'stopped';
    // A subagent's end is told by its report, unless the agent stopped it.
    const isCommand = earlier?.running || earlier?.revision;
    if (!earlier || !(isCommand || isByAgent) || (exitCode === undefined && !wasStopped))
      return undefined;
    const ended: ResultEvent = {
      ...earlier,
      revision: (earlier.revision ?? 0) + 1,
      status: wasStopped ? 'cancelled' : exitCode ? 'failed' : 'ok',
      text: output || earlier.text,
      exitCode,
      running: undefined,
      background: undefined,
    };
    this.started.set(task, ended);
    return ended;
  }
}
