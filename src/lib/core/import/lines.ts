import { formatBytes } from '../text/format';
import { MAX_RECORD_BYTES, Refusal } from './limits';

const NEWLINE = 10;
const decoder = new TextDecoder();

/** Splits bytes before decoding them, so that plain ASCII lines stay one-byte strings. */
export class LineSplitter {
  private pieces: Uint8Array[] = [];
  private held = 0;
  line = 1;

  constructor(private readonly onLine: (text: string, line: number) => void) {}

  push(bytes: Uint8Array): void {
    let start = 0;
    for (let end = bytes.indexOf(NEWLINE); end >= 0; end = bytes.indexOf(NEWLINE, start)) {
      const tail = bytes.subarray(start, end);
      if (this.held) this.hold(tail);
      const text = this.held ? this.unfinished() : decoder.decode(tail);
      this.discard();
      this.onLine(text, this.line++);
      start = end + 1;
    }
    this.hold(bytes.subarray(start));
  }

  /** Keeps bytes without looking for lines in them. */
  hold(bytes: Uint8Array): void {
    if (!bytes.length) return;
    this.pieces.push(bytes);
    this.held += bytes.length;
    if (this.held > MAX_RECORD_BYTES) {
      throw new Refusal(
        `has a record at line ${this.line} that is over the limit of ${formatBytes(MAX_RECORD_BYTES)} for one line or JSON document.`,
      );
    }
  }

  /** The text after the last newline. */
  unfinished(): string {
    const whole = new Uint8Array(this.held);
    let offset = 0;
    for (const piece of this.pieces) {
      whole.set(piece, offset);
      offset += piece.length;
    }
    return decoder.decode(whole);
  }

  discard(): void {
    this.pieces.length = 0;
    this.held = 0;
  }
}
