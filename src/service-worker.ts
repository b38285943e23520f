/// <reference lib="webworker" />
// Serves the app's own files, and nothing else: no log ever passes through here.
import { PrecacheController } from 'workbox-precaching';
import { base, build, files, version } from '$service-worker';

declare const self: ServiceWorkerGlobalScope;

const { scope } = self.registration;
/** Each build has a cache of its own. A tab holds a lock of the same name while it runs that build. */
const cacheName = `${scope} ${version}`;
const precache = new PrecacheController({ cacheName });
precache.addToCacheList([
  ...build.map((url) => ({ url, revision: null })),
  ...[scope, `${base}/_app/version.json`, ...files].map((url) => ({ url, revision: version })),
]);

async function dropUnusedBuilds(): Promise<void> {
  const [names, { held = [] }] = await Promise.all([caches.keys(), navigator.locks.query()]);
  // Caches are listed oldest first, and a later one is an update that is being fetched.
  const unused = names
    .slice(0, names.indexOf(cacheName))
    .filter((name) => name.startsWith(`${scope} `) && !held.some((lock) => lock.name === name));
  await Promise.all(unused.map((name) => caches.delete(name)));
}

async function respond(request: Request): Promise<Response> {
  const { origin, pathname } = new URL(request.url);
  const url = origin + pathname.replace(/\/index\.html$/, '/');
  // A tab on an earlier build asks for that build's scripts, which the server no longer has.
  return (await precache.matchPrecache(url)) ?? (await caches.match(url)) ?? fetch(request);
}

self.addEventListener('install', (event) => void precache.install(event));

self.addEventListener('activate', (event) =>
  event.waitUntil(Promise.all([self.clients.claim(), dropUnusedBuilds()])),
);

self.addEventListener('message', ({ data }) => {
  if (data?.type === 'SKIP_WAITING') void self.skipWaiting();
});

self.addEventListener('fetch', (event) => {
  const { request } = event;
  if (request.method === 'GET' && request.url.startsWith(scope))
    event.respondWith(respond(request));
});
