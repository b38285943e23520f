import { formatBytes } from '../text/format';
import { MAX_RECORD_BYTES } from './limits';
import { Refusal } from '../formats/refusal';

const NEWLINE = 10;
const BOM = '\uFEFF';
const decoder = new TextDecoder();

export class LineSplitter {
  private pieces: Uint8Array[] = [];
  private held = 0;
  line = 1;

  constructor(private readonly onLine: (text: string, line: number) => void) {}

  push(bytes: Uint8Array): void {
    const first = bytes.indexOf(NEWLINE);
    const last = bytes.lastIndexOf(NEWLINE);
    if (first >= 0) {
      this.hold(bytes.subarray(0, first));
      const lines = decoder.decode(bytes.subarray(first, last)).split('\n');
      lines[0] = this.unfinished();
      this.discard();
      // Files that were joined together each bring their byte order mark.
      for (const line of lines) this.onLine(line[0] === BOM ? line.slice(1) : line, this.line++);
    }
    this.hold(bytes.subarray(last + 1));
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
