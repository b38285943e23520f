import { Workbox } from 'workbox-window';
import { version } from '$app/environment';

/** An app that stays open for weeks never navigates, which is when browsers look for an update. */
const CHECK_EVERY_MS = 6 * 60 * 60 * 1000;

/**
 * Keeps the app available offline. When a newer build is ready, `onUpdate` gets the function that
 * switches this tab to it. Other tabs go on with the build that they have.
 */
export async function workOffline(onUpdate: (apply: () => void) => void): Promise<void> {
  // Tells the service worker to keep this build's files until the tab closes.
  const cacheName = `${new URL('.', location.href)} ${version}`;
  void navigator.locks.request(cacheName, { mode: 'shared' }, () => new Promise(() => {}));

  const workbox = new Workbox(new URL('service-worker.js', location.href).href);
  const { serviceWorker } = navigator;
  const reload = (): void => location.reload();
  let isControlled = !!serviceWorker.controller;
  serviceWorker.addEventListener('controllerchange', () => {
    if (isControlled) onUpdate(reload);
    isControlled = true;
  });

  const registration = await workbox.register();
  const apply = (): void => {
    const waiting = registration?.waiting;
    if (!waiting) return reload();
    waiting.addEventListener('statechange', () => waiting.state !== 'installed' && reload());
    workbox.messageSkipWaiting();
  };
  const offer = (): void => {
    if (registration?.waiting && registration.active) onUpdate(apply);
  };
  // Workbox's own `waiting` event stops after the first update that it did not start itself.
  const offerWhenInstalled = (): void =>
    registration?.installing?.addEventListener('statechange', offer);
  registration?.addEventListener('updatefound', offerWhenInstalled);
  offerWhenInstalled();
  offer();
  // Offline, the check fails and the next one tries again.
  setInterval(() => workbox.update().catch(() => {}), CHECK_EVERY_MS);
}
