import type { Price } from '$lib/core/cost/price-list';
import type { ListedWord } from '$lib/core/model/memory';
import type { SubagentMode } from '$lib/core/view/shape';
import { listSettings, writeSetting } from '$lib/storage/settings';

/** Each field is stored under its own name, so that two tabs never overwrite each other's. */
export interface SettingValues {
  theme: 'system' | 'light' | 'dark';
  /** Refuse a file at its first broken line. */
  strict: boolean;
  /** Mask personal data in what is stored too. */
  maskPersonal: boolean;
  /** Digests of the text to remove. `storage/words.ts` changes the list. */
  words: ListedWord[];
  /** By thread: digests of the texts that were taken out in a share's review. */
  shareRemovals: Record<string, ListedWord[]>;
  briefLanguage: 'auto' | 'en' | 'ko';
  briefSize: 'short' | 'standard' | 'long';
  shell: 'posix' | 'powershell';
  /** Where the browser saves files, for the command that opens a session file. */
  downloads: string;
  agentTools: boolean;
  notifications: boolean;
  /** Followed sessions whose turn ended since the user looked at them. */
  unseen: string[];
  /** Keep the newest turn of a growing session in view. */
  follow: boolean;
  subagents: SubagentMode;
  /** The view that a session opens in. Empty for the first. */
  view: string;
  /** Show each call's arguments and output in Run. */
  runDetail: boolean;
  /** Output lines of a call in Run; 0 for all. */
  runOutputLines: number;
  textTree: 'unicode' | 'ascii';
  timeline: boolean;
  /** The reader leaves out calls, thinking and the client's notes. */
  repliesOnly: boolean;
  minimap: boolean;
  /** The user's own prices, by model. */
  prices: Record<string, Price>;
  /** By session id: how far an unfinished session had come when the user dismissed it. */
  dismissed: Record<string, string>;
  /** When the last backup was made; 0 for never. */
  lastBackup: number;
  /** The user has read that Safari clears the storage of sites. */
  knowsSafariRule: boolean;
  librarySort: string;
}

const defaults = (): SettingValues => ({
  theme: 'system',
  strict: false,
  maskPersonal: false,
  words: [],
  shareRemovals: {},
  briefLanguage: 'auto',
  briefSize: 'standard',
  shell: navigator.userAgent.includes('Windows') ? 'powershell' : 'posix',
  downloads: '~/Downloads',
  agentTools: false,
  notifications: false,
  unseen: [],
  follow: false,
  subagents: 'nested',
  view: '',
  runDetail: false,
  runOutputLines: 5,
  textTree: 'unicode',
  timeline: true,
  repliesOnly: false,
  minimap: true,
  prices: {},
  dismissed: {},
  lastBackup: 0,
  knowsSafariRule: false,
  librarySort: 'recent',
});

export class Settings {
  #values = $state(defaults());
  #writes = 0;

  get values(): Readonly<SettingValues> {
    return this.#values;
  }

  /** Takes effect at once, and resolves when it is stored. */
  async set<Name extends keyof SettingValues>(
    name: Name,
    value: SettingValues[Name],
  ): Promise<void> {
    this.#values[name] = value;
    this.#writes++;
    await writeSetting(name, $state.snapshot(value));
  }

  async load(): Promise<void> {
    const writes = this.#writes;
    const stored = await listSettings();
    const entries = Object.entries(defaults()).map(([name, fallback]) => {
      const value = stored[name] ?? fallback;
      return [name, typeof value === typeof fallback ? value : fallback];
    });
    // A write since then is newer than what was read, and brings a load of its own.
    if (writes === this.#writes) Object.assign(this.#values, Object.fromEntries(entries));
  }
}
