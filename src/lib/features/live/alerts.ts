import { presentState } from '$lib/core/library/recency';
import { TurnEnds } from '$lib/core/library/turn-end';
import type { SessionSummary } from '$lib/core/model/summary';
import type { FolderNews } from '$lib/services/follow/follower';
import { pause } from '$lib/services/follow/watch';
import type { App } from '$lib/state/app.svelte';
import { sessionClient } from '$lib/state/workspace.svelte';

/** A hook or a queued prompt can set a stopped agent going again. */
const STAYS_STOPPED_MS = 2000;
/** Time for a tab in which the user is looking at the session to mark it as seen. */
const SEEN_WITHIN_MS = 400;

type Growth = NonNullable<FolderNews['grew']>;

/** Marks sessions whose turn ended, and shows a notification if the user wants one. */
export function alertsOf(app: App, signal: AbortSignal): (growth: Growth) => void {
  const { settings, library } = app;
  const ends = new TurnEnds();
  const latest = new Map<string, SessionSummary>();

  async function alert(id: string): Promise<void> {
    await pause(STAYS_STOPPED_MS);
    const session = latest.get(id);
    if (signal.aborted || !session || session.state === 'working') return;
    const others = settings.values.unseen.filter((other) => other !== id && library.find(other));
    await settings.set('unseen', [...others, id]);
    await pause(SEEN_WITHIN_MS);
    const { notifications, unseen } = settings.values;
    if (signal.aborted || !notifications || !unseen.includes(id)) return;
    const { exits } = (await sessionClient()).sessionWorker();
    const { title, body } = await exits.notification(id, {});
    if (signal.aborted) return;
    new Notification(title, {
      body,
      icon: 'icon-192.png',
    }).onclick = () => {
      focus();
      void app.workspace.open(id);
    };
  }

  return ({ before, now }) => {
    latest.set(now.id, now);
    // An old log that was copied into the folder is no news.
    if (ends.isNew(now.id, before, now) && presentState(now, Date.now()))
      void app.attempt(() => alert(now.id));
  };
}
