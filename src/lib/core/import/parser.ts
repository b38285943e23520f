import type { Format, RecordReader, Sink } from '../formats/format';
import { asObjects, isObject, parseJson, type JsonObject } from '../formats/json';
import { FORMATS } from '../formats/registry';
import { MAX_UNRECOGNISED_LINES } from './limits';
import { Refusal } from '../formats/refusal';
import { LineSplitter } from './lines';

/** An array of records, or an indented object. */
const DOCUMENT_START = /^\s*(?:\[\s*\{|\{[ \t]*\r?\n\s*")/;
const HEAD_BYTES = 256;
const AGENTS = 'Claude Code, Codex, Pi or Gemini CLI';

export interface FileSink extends Sink {
  /** Called once, before any thread opens. */
  recognised(format: Format): void;
  /** The line that is being read. */
  line: number;
}

/** Turns one file's bytes into records, finds their format by content, and feeds its reader. */
export class FileParser {
  private readonly lines = new LineSplitter((text, line) => this.readLine(text, line));
  private head = '';
  private isDocument = false;
  private reader?: RecordReader;
  private readonly early: [JsonObject, number][] = [];
  private broken = 0;
  private firstBroken?: number;

  constructor(
    private readonly sink: FileSink,
    private readonly path: string,
    private readonly strict: boolean,
  ) {}

  push(bytes: Uint8Array): void {
    if (!this.head) {
      this.head = new TextDecoder().decode(bytes.subarray(0, HEAD_BYTES));
      this.isDocument = DOCUMENT_START.test(this.head);
    }
    if (this.isDocument) this.lines.hold(bytes);
    else this.lines.push(bytes);
    if (!this.reader && this.head.includes('\0') && !this.head.includes('{"')) throw this.foreign();
  }

  /** The input ends here for now. In a growing file, half a line waits for its other half. */
  settle(growing: boolean): void {
    const text = this.lines.unfinished();
    const value = parseJson(text);
    if (value !== undefined) {
      this.lines.discard();
      this.readValue(value, this.lines.line);
    } else if (!this.reader && text.includes('}\r{')) {
      throw new Refusal(
        'ends its lines with a carriage return alone. Save it with LF or CRLF line ends.',
      );
    } else if (text.trim() && !growing && !this.isDocument) {
      this.reportBroken(this.lines.line, 'The last line is cut off.');
    }
    if (!this.reader) throw this.foreign();
    this.reader.flush?.();
  }

  private readLine(text: string, line: number): void {
    const value = parseJson(text);
    if (value !== undefined || text.trim()) this.readValue(value, line);
  }

  private readValue(value: unknown, line: number): void {
    if (isObject(value)) return this.readRecord(value, line);
    const records = this.isDocument ? asObjects(value) : [];
    if (!records.length)
      this.reportBroken(line, value === undefined ? 'Not valid JSON.' : 'Not a JSON object.');
    records.forEach((record, index) => this.readRecord(record, index + 1));
  }

  private readRecord(record: JsonObject, line: number): void {
    this.sink.line = line;
    if (this.reader) return this.reader.read(record, line);
    this.early.push([record, line]);
    const format = FORMATS.find((candidate) => candidate.recognises(record));
    if (!format) return this.check();
    this.sink.recognised(format);
    this.reader = format.open(this.sink, this.path);
    this.check();
    for (const [early, earlyLine] of this.early.splice(0)) this.readRecord(early, earlyLine);
  }

  private reportBroken(line: number, detail: string): void {
    this.broken++;
    this.firstBroken ??= line;
    this.sink.problem({ line, kind: 'broken', detail });
    this.check();
  }

  private check(): void {
    if (!this.reader) {
      if (this.early.length + this.broken > MAX_UNRECOGNISED_LINES) throw this.foreign();
    } else if (this.strict && this.firstBroken) {
      throw new Refusal(
        `has a broken record at line ${this.firstBroken}, and strict import is on.`,
      );
    }
  }

  private foreign(): Refusal {
    return new Refusal(`${this.describeContent()}, not a session log from ${AGENTS}.`, 'foreign');
  }

  private describeContent(): string {
    if (this.early.length) return 'is JSON of another kind';
    if (this.isDocument) return 'is a JSON document that is cut off or broken';
    if (/[{[]\0/.test(this.head.slice(0, 6)) || this.head.slice(0, 6).includes('\0{')) {
      return 'is UTF-16 text (save it as UTF-8 and try again)';
    }
    if (this.head.includes('\0')) return 'is binary data';
    if (!this.broken && !this.head.trim()) return 'is empty';
    return /^\s*\{/.test(this.head) ? 'is JSON with no whole record in it' : 'is plain text';
  }
}
