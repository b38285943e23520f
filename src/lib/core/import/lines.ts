import { formatBytes } from '../text/format';
import { MAX_RECORD_BYTES } from './limits';
import { Refusal } from '../formats/refusal';

const NEWLINE = 10;

/** Files that were joined together each bring their byte order mark. */
const withoutBom = (line: string): string => (line[0] === '\uFEFF' ? line.slice(1) : line);

export class LineSplitter {
  private readonly decoder = new TextDecoder();
  /** The text after the last newline, and its size in bytes. */
  private rest = '';
  private held = 0;
  line = 1;

  constructor(private readonly onLine: (text: string, line: number) => void) {}

  push(bytes: Uint8Array): void {
    const first = bytes.indexOf(NEWLINE);
    const last = bytes.lastIndexOf(NEWLINE);
    if (first >= 0) {
      this.hold(bytes.subarray(0, first));
      const lines = this.decoder.decode(bytes.subarray(first, last)).split('\n');
      lines[0] = this.rest + lines[0];
      this.discard();
      for (const line of lines) this.onLine(withoutBom(line), this.line++);
    }
    this.hold(bytes.subarray(last + 1));
  }

  /** Keeps bytes without looking for lines in them. */
  hold(bytes: Uint8Array): void {
    this.held += bytes.length;
    if (this.held > MAX_RECORD_BYTES) {
      throw new Refusal(
        `has a record at line ${this.line} that is over the limit of ${formatBytes(MAX_RECORD_BYTES)} for one line or JSON document.`,
      );
    }
    // Decoding 100 MB at once takes several times longer than block by block.
    this.rest += this.decoder.decode(bytes, { stream: true });
  }

  unfinished(): string {
    return withoutBom(this.rest);
  }

  discard(): void {
    this.rest = '';
    this.held = 0;
  }
}
