import type { LogEvent } from '../model/events';
import type { FileOutcome, SourceFile } from '../model/import';
import type { Problem, ThreadDetails, ThreadHeader } from '../model/thread';
import { FileCollector } from './collector';
import { asRefusal, SourceReader } from './source';

/** Characters of text. One chunk loads and parses in about 10 ms. */
const CHUNK_WEIGHT = 600_000;
const MOST_WEIGHT = 2 * CHUNK_WEIGHT;
const FIRST_WEIGHT = 150_000;
/** Progress is reported at least this often. */
const MOST_SILENT_BYTES = 4e6;

/** All that a file has said of a thread so far, and the events not handed over before. Unredacted. */
export interface ThreadNews {
  header: ThreadHeader;
  format: string;
  reader?: number;
  agent: string;
  parentName?: string;
  details: ThreadDetails;
  joins: string[];
  hasContent: boolean;
  /** They make one chunk. */
  events: LogEvent[];
}

/** Plain data, so that a file can be parsed on one core while another redacts and stores it. */
export interface Delivery {
  /** How many bytes of the file are read. */
  position: number;
  threads: ThreadNews[];
  /** Text that is only searched for secrets. */
  unstored: string[];
  problems: Problem[];
  problemCount: number;
  /** Why the rest of the file could not be read. What came before is kept. */
  stoppedBy?: string;
  /** The file is refused: this is the last delivery, and the earlier ones must be discarded. */
  refusal?: Pick<FileOutcome, 'status' | 'message'>;
}

/** Reads one file into deliveries. If it is `growing`, each reading goes on from the last. */
export class FileFeed {
  private readonly collector = new FileCollector();
  private readonly reader = new SourceReader(this.collector);

  async *read(
    source: SourceFile,
    strict: boolean,
    growing: boolean,
  ): AsyncGenerator<Delivery, void> {
    const { collector } = this;
    let delivered = 0;
    let stoppedBy: string | undefined;
    try {
      for await (const position of this.reader.read(source, { strict, growing })) {
        // The first chunk is small, so that a tree can be shown soon.
        const weight = delivered ? CHUNK_WEIGHT : FIRST_WEIGHT;
        while (this.holds(weight) || position - delivered >= MOST_SILENT_BYTES)
          yield this.deliver((delivered = position), weight);
      }
      if (!growing) collector.expectThreads();
    } catch (error) {
      const { status, message } = asRefusal(error);
      const hasTurns = [...collector.buffers.values()].some((buffer) => buffer.hasContent);
      if (strict || !hasTurns)
        return yield { ...this.deliver(0, Infinity), refusal: { status, message } };
      this.reader.stop();
      stoppedBy = message;
    }
    for (const buffer of collector.buffers.values()) {
      for (const problem of buffer.oddLinks()) collector.problem(problem);
    }
    // A JSON document gives all its events at its end.
    while (this.holds(MOST_WEIGHT)) yield this.deliver(source.file.size, MOST_WEIGHT);
    yield { ...this.deliver(source.file.size, 0), stoppedBy };
  }

  private holds(weight: number): boolean {
    return [...this.collector.buffers.values()].some((buffer) => buffer.weight >= weight);
  }

  private deliver(position: number, leastWeight: number): Delivery {
    const { buffers, problems, problemCount } = this.collector;
    const threads = [...buffers.values()]
      .filter((buffer) => buffer.weight >= leastWeight)
      .map((buffer) => {
        const { header, format, parentName, details, joins, hasContent } = buffer;
        return {
          header,
          format: format.id,
          reader: format.version,
          agent: format.agent,
          parentName,
          details,
          joins,
          hasContent,
          events: buffer.take(MOST_WEIGHT),
        };
      });
    return {
      position,
      threads,
      unstored: this.collector.unstored.splice(0),
      problems,
      problemCount,
    };
  }
}
