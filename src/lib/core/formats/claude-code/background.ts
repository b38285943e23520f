import type { LogEvent, ResultEvent } from '../../model/events';
import type { NewEvent } from '../chain';
import { textOf } from '../content';
import { asNumber, asObject, asString, asText, type JsonObject } from '../json';

const TASK_ID = /<task-id>([^<]+)</;
const STATUS = /<status>(\w+)</;
const EXIT_CODE = /exit code (-?\d+)\)?$/;

const wordsOf = (record: JsonObject): string =>
  textOf(asObject(record.message).content ?? asObject(record.attachment).prompt);

const OUTPUT_FILE = /[\\/](\w+)\.output$/;
const PRINTS_OUTPUT_FILE =
  /^(?:cat|tail -(?:n ?)?(\d+)) "?[^\s;|&]*[\\/](\w+)\.output"?(?: 2>(?:&1|\/dev\/null))?$/;

/** Follows commands and subagents that go on after their call has returned. */
export class BackgroundTasks {
  private readonly started = new Map<string, ResultEvent>();
  /** The latest call that prints the output file of a command that has ended, or its last lines. */
  private printing?: { callId: string; task: string; limit: number };

  /** Takes the results of a record once they have their place. */
  note(record: JsonObject, event: LogEvent): void {
    if (event.kind === 'call' && event.meaning === 'run' && this.started.size) {
      const [, limit = Infinity, task] = PRINTS_OUTPUT_FILE.exec(event.subject) ?? [];
      if (task && this.hasEnded(task))
        this.printing = { callId: event.callId, task, limit: Number(limit) };
    }
    if (event.kind !== 'result' || !event.background) return;
    const { backgroundTaskId, agentId, taskId } = asObject(record.toolUseResult);
    const task = asString(backgroundTaskId ?? agentId ?? taskId);
    if (task) this.started.set(task, event);
  }

  /**
   * Points a record's report at the call that began its task. Where the record tells how a command
   * ended, gives the revision of that command's result.
   */
  follow(record: JsonObject, events: NewEvent[]): ResultEvent | undefined {
    if (!this.started.size) return undefined;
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
    const poll = asObject(details.task ?? details);
    const output = [poll.output, poll.stdout, poll.stderr].map(asText).filter(Boolean).join('\n');
    const task = asText(poll.task_id ?? poll.shellId);
    return this.end(task, poll.status, asNumber(poll.exitCode), output);
  }

  private hasEnded(task: string): boolean {
    return this.started.get(task)?.exitCode !== undefined;
  }

  /** A command's output file, read whole after its end, is its output. An earlier look may miss a failure. */
  private outputRead(details: JsonObject, event: NewEvent | undefined): ResultEvent | undefined {
    if (event?.kind !== 'result' || event.status !== 'ok') return undefined;
    const { filePath, content, numLines, totalLines } = asObject(details.file);
    const isPrinted = event.callId === this.printing?.callId && !details.persistedOutputPath;
    const task = isPrinted
      ? this.printing?.task
      : numLines === totalLines && OUTPUT_FILE.exec(asText(filePath))?.[1];
    if (!task || !this.hasEnded(task)) return undefined;
    const text = asText(isPrinted ? details.stdout : content);
    // `tail` has shown the whole file if it had room left. The client trims blank lines, hence the margin.
    if (isPrinted && text.split('\n').length + 3 > (this.printing?.limit ?? 0)) return undefined;
    const { exitCode, text: known } = this.started.get(task) ?? {};
    return text && text !== known ? this.end(task, undefined, exitCode, text) : undefined;
  }

  private end(
    task: string,
    state: unknown,
    exitCode?: number,
    output?: string,
  ): ResultEvent | undefined {
    const earlier = this.started.get(task);
    const wasStopped = state === 'killed' || state === 'stopped';
    const isCommand = earlier?.running || earlier?.revision;
    if (!earlier || !isCommand || (exitCode === undefined && !wasStopped)) return undefined;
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
