/** People join logs with `cat`, so one file may hold several sessions, even of several agents. */

import type { Boundaries, Format, RecordReader, Sink } from './format';
import type { JsonObject } from './json';

/** So many records without a session are not just the opening of the next log. */
const MOST_UNSURE = 1000;

/** For logs that open with a header. `idOf` gives a header's session id, and nothing for other records. */
export const atHeaders = (idOf: (record: JsonObject) => unknown) => (): Boundaries => {
  let current: unknown;
  return (record) => {
    const id = idOf(record);
    return id !== undefined && id !== (current ??= id) ? 'next' : 'same';
  };
};

/** Reads the sessions of one file one after another, each with a reader of its own. */
export class SessionsReader implements RecordReader {
  private reader: RecordReader;
  private boundaries?: Boundaries;
  private readonly unsure: [JsonObject, number][] = [];

  constructor(
    private format: Format,
    private readonly formats: Format[],
    private readonly sink: Sink & { recognised(format: Format): void },
    private readonly path: string,
  ) {
    this.reader = format.open(sink, path);
    this.boundaries = format.boundaries?.();
  }

  read(record: JsonObject, line: number): void {
    const other = this.otherFormatOf(record);
    const place = other ? 'next' : this.boundaries?.(record);
    if (place === 'unsure' && this.unsure.length < MOST_UNSURE)
      return void this.unsure.push([record, line]);
    if (place === 'next') this.begin(other ?? this.format, record);
    this.release();
    this.reader.read(record, line);
  }

  flush(): void {
    this.release();
    this.reader.flush?.();
  }

  private otherFormatOf(record: JsonObject): Format | undefined {
    if (!this.boundaries || this.format.recognises(record)) return undefined;
    return this.formats.find((format) => format.boundaries && format.recognises(record));
  }

  private begin(format: Format, first: JsonObject): void {
    if (format !== this.format) this.release();
    this.reader.flush?.();
    this.sink.recognised((this.format = format));
    this.reader = format.open(this.sink, this.path);
    this.boundaries = format.boundaries?.();
    this.boundaries?.(first);
  }

  private release(): void {
    if (this.unsure.length)
      for (const [record, line] of this.unsure.splice(0)) this.reader.read(record, line);
  }
}
