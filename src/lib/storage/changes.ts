export interface Change {
  kind: 'sessions' | 'marks' | 'settings' | 'erased';
  /** Thread ids, or setting keys. Absent if anything may have changed. */
  ids?: string[];
}

const CHANNEL = 'coppice';
let sender: BroadcastChannel | undefined;

export function announce(change: Change): void {
  (sender ??= new BroadcastChannel(CHANNEL)).postMessage(change);
}

/** Hears of changes from every worker and tab, this one included. */
export function onChange(listener: (change: Change) => void): () => void {
  const receiver = new BroadcastChannel(CHANNEL);
  receiver.onmessage = ({ data }: MessageEvent<Change>) => listener(data);
  return () => receiver.close();
}
