import { isSameVersion, listFiles, lookAt, SKIPPED_FOLDERS, type DiskFile } from './disk';

const POLL_EVERY_MS = 1500;
/** Files that changed this recently are polled one by one, between the scans of the whole folder. */
const ACTIVE_FOR_MS = 60 * 60_000;
const MOST_POLLED = 50;
const SCAN_EVERY_MS = { observed: 30_000, polled: 4000 };
/** A huge folder is scanned less often, so that scanning takes at most this share of the time. */
const SCAN_SHARE = 0.05;

export const pause = (ms: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Knows a folder's files and which of them changed. It polls beside the observer too, because
 * network drives report nothing, and some systems report nothing while a writer keeps a file open.
 */
export class FolderWatch {
  readonly files = new Map<string, DiskFile>();
  private readonly changed = new Set<string>();
  private scanAt = 0;
  private restsUntil = 0;
  private observer?: FileSystemObserver;
  private isObserved = false;
  private wake = (): void => {};

  constructor(private readonly folder: FileSystemDirectoryHandle) {}

  /** Resolves when every file has been listed once. */
  async start(): Promise<void> {
    if ('FileSystemObserver' in globalThis) {
      this.observer = new FileSystemObserver((records) => records.forEach(this.hear));
      await this.observer.observe(this.folder, { recursive: true }).then(
        () => (this.isObserved = true),
        () => {},
      );
    }
    await this.scan();
  }

  /** Goes on until the folder can no longer be read. */
  async poll(): Promise<never> {
    for (;;) {
      await pause(POLL_EVERY_MS);
      if (performance.now() >= Math.max(this.scanAt, this.restsUntil)) await this.scan();
      else await Promise.all(this.active().map(({ path, handle }) => this.look(path, handle)));
    }
  }

  /** The files that changed since the last call. */
  take(): DiskFile[] {
    const paths = [...this.changed];
    this.changed.clear();
    return paths.flatMap((path) => this.files.get(path) ?? []);
  }

  /** Resolves when there is something to take. */
  async change(): Promise<void> {
    if (!this.changed.size) await new Promise<void>((resolve) => (this.wake = resolve));
  }

  /** Reports a file again, whether or not it changed. */
  repeat(path: string): void {
    this.changed.add(path);
    this.wake();
  }

  private readonly hear = (record: FileSystemChangeRecord): void => {
    const { type, changedHandle, relativePathComponents: names } = record;
    if (names.some((name) => SKIPPED_FOLDERS.has(name))) return;
    const path = [this.folder.name, ...names].join('/');
    if (type === 'errored') this.isObserved = false;
    if (changedHandle?.kind === 'file') void this.look(path, changedHandle);
    else if (type !== 'modified') this.scanAt = 0;
  };

  private active(): DiskFile[] {
    const since = Date.now() - ACTIVE_FOR_MS;
    return [...this.files.values()]
      .filter(({ file }) => file.lastModified > since)
      .sort((a, b) => b.file.lastModified - a.file.lastModified)
      .slice(0, MOST_POLLED);
  }

  private async look(path: string, handle: FileSystemFileHandle): Promise<void> {
    const found = await lookAt(path, handle);
    if (found) this.note(found);
    // A file that is being replaced is missing for a moment, so only a scan drops one.
    else this.scanAt = 0;
  }

  private note(found: DiskFile): void {
    if (isSameVersion(this.files.get(found.path)?.file, found.file)) return;
    this.files.set(found.path, found);
    this.repeat(found.path);
  }

  private async scan(): Promise<void> {
    const began = performance.now();
    const before = new Map(this.files);
    this.scanAt = Infinity;
    const listed = new Map((await listFiles(this.folder)).map((found) => [found.path, found]));
    for (const path of new Set([...before.keys(), ...listed.keys()])) {
      // What the observer reported during the scan is newer.
      if (this.files.get(path) !== before.get(path)) continue;
      const found = listed.get(path);
      if (found) this.note(found);
      else this.files.delete(path);
    }
    const now = performance.now();
    const gap = SCAN_EVERY_MS[this.isObserved ? 'observed' : 'polled'];
    this.scanAt = Math.min(this.scanAt, now + gap);
    this.restsUntil = began + (now - began) / SCAN_SHARE;
  }
}
