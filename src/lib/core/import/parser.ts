import { SessionsReader } from '../formats/boundaries';
import type { Format, RecordReader, Sink } from '../formats/format';
import { asObjects, isObject, parseJson, type JsonObject } from '../formats/json';
import { FORMATS } from '../formats/registry';
import { closeCutDocument } from './documents';
import {
  MAX_BLANK_LINES_IN_A_ROW,
  MAX_BROKEN_LINES_IN_A_ROW,
  MAX_UNRECOGNISED_LINES,
} from './limits';
import { Refusal } from '../formats/refusal';
import { LineSplitter } from './lines';
import { isTar, isZip } from './unpack/signatures';

/** An array of records, or an indented object. */
const DOCUMENT_START = /^\s*(?:\[\s*\{|\{[ \t]*\r?\n\s*")/;
const HEAD_BYTES = 256;

export interface FileSink extends Sink {
  /** Called before the first thread of each session in the file opens. */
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
  private brokenInARow = 0;
  private blankInARow = 0;

  constructor(
    private readonly sink: FileSink,
    private readonly path: string,
    private readonly strict: boolean,
  ) {}

  push(bytes: Uint8Array): void {
    if (!this.head) {
      // The logs in a tar lie there as plain lines, and would be taken for one log.
      if (isTar(bytes) || isZip(bytes)) {
        throw new Refusal(
          'is an archive inside a folder or another archive. Open it by itself to import its logs.',
          'foreign',
        );
      }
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
    } else if (!this.reader && (this.isDocument || !growing) && this.readCutDocument(text)) {
      this.reportBroken(this.lines.line, 'The document is cut off. Its whole messages were read.');
    } else if (text.trim() && !growing && !this.isDocument) {
      this.reportBroken(this.lines.line, 'The last line is cut off.');
    }
    if (!this.reader) throw this.foreign();
    this.flush();
  }

  /** Has the reader emit what it holds back. */
  flush(): void {
    this.reader?.flush?.();
  }

  /** Says whether the whole part of the document is a log. */
  private readCutDocument(text: string): boolean {
    const closed = closeCutDocument(text);
    const value = closed && parseJson(closed.text);
    if (!closed || value === undefined) return false;
    const records = isObject(value) ? [value] : asObjects(value);
    if (!records.some((record) => FORMATS.some((format) => format.recognises(record))))
      return false;
    if (!closed.hasItems)
      throw new Refusal('is a log that is cut off before its first message ends.');
    records.forEach((record, index) => this.readRecord(record, index + 1));
    return true;
  }

  private readLine(text: string, line: number): void {
    if (text.trim()) return this.readValue(parseJson(text), line);
    if (++this.blankInARow > MAX_BLANK_LINES_IN_A_ROW)
      throw new Refusal(`has over ${MAX_BLANK_LINES_IN_A_ROW / 1e6} million empty lines in a row.`);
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
    this.brokenInARow = this.blankInARow = 0;
    if (this.reader) return this.reader.read(record, line);
    this.early.push([record, line]);
    const format = FORMATS.find((candidate) => candidate.recognises(record));
    if (!format) return this.check();
    this.sink.recognised(format);
    this.reader = new SessionsReader(format, FORMATS, this.sink, this.path);
    this.check();
    for (const [early, earlyLine] of this.early.splice(0)) this.readRecord(early, earlyLine);
  }

  private reportBroken(line: number, detail: string): void {
    if (++this.brokenInARow > MAX_BROKEN_LINES_IN_A_ROW) {
      throw new Refusal(
        `has over ${MAX_BROKEN_LINES_IN_A_ROW} broken lines in a row, up to line ${line}.`,
      );
    }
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
    // Nothing shows what these were meant to be, so the message must not say that they are no logs.
    if (!this.early.length && this.isDocument)
      return new Refusal('is a JSON document that is cut off or broken.', 'foreign');
    if (!this.early.length && /^\s*\{"/.test(this.head))
      return new Refusal('is cut off or broken: it has no whole JSON record.', 'foreign');
    return new Refusal(
      `${this.describeContent()}, not a session log that Coppice reads.`,
      'foreign',
    );
  }

  private describeContent(): string {
    if (this.early.length) return 'is JSON of another kind';
    if (/[{[]\0/.test(this.head.slice(0, 6)) || this.head.slice(0, 6).includes('\0{')) {
      return 'is UTF-16 text (save it as UTF-8 and try again)';
    }
    if (this.head.includes('\0')) return 'is binary data';
    if (!this.broken && !this.head.trim()) return 'is empty';
    return 'is plain text';
  }
}
