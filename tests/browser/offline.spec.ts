import { readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { relative } from 'node:path';
import { serveBuild } from '../support/server';
import { offlineReady } from './install-support';
import { expect, goToNode, openSample, palette, test } from './support';

test.use({ serviceWorkers: 'allow' });

test('imports, draws and resumes with the server stopped', async ({ page }) => {
  const server = await serveBuild();
  await page.goto(server.url);
  await offlineReady(page);
  server.stop();

  // A new page has started no worker and loaded no lazy script.
  await page.goto('about:blank');
  await page.goto(`${server.url}index.html?from=bookmark`);
  await openSample(page);
  await goToNode(page, '2');
  await palette(page, '2 fork');
  await expect(page.getByTestId('resume-text')).toHaveValue(/\S{3}/);
  await page.reload();
  await expect(page.getByTestId('stat-prompts')).not.toHaveAttribute('value', '0');
});

test('caches every file of the build, and nothing else', async ({ page, appUrl }) => {
  await offlineReady(page);
  await openSample(page);
  const cached = await page.evaluate(async () => {
    const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    return (await Promise.all(stores.map((store) => store.keys()))).flat().map(({ url }) => url);
  });
  const built = readdirSync('build', { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name !== 'service-worker.js')
    .map((entry) => relative('build', `${entry.parentPath}/${entry.name}`).replaceAll('\\', '/'));
  const paths = cached.map((url) => url.slice(appUrl.length).split('?')[0] || 'index.html');
  expect(paths.sort()).toEqual(built.sort());
});

test('the page and the workers that see log text cannot connect', async ({ page }) => {
  const heard: string[] = [];
  const listener = createServer((request, response) => {
    heard.push(request.url!);
    response.end();
  });
  await new Promise<void>((resolve) => listener.listen(0, '127.0.0.1', resolve));
  const target = `http://127.0.0.1:${(listener.address() as AddressInfo).port}/`;
  const connects = (url: string) =>
    fetch(url, { mode: 'no-cors' }).then(
      () => true,
      () => false,
    );

  try {
    await offlineReady(page);
    await openSample(page);
    await goToNode(page, '2');
    // The layout worker gets only ids and sizes.
    const workers = page.workers().filter((worker) => !/elk|layout/.test(worker.url()));
    expect(workers.length).toBeGreaterThanOrEqual(2);
    for (const scope of [page, ...workers]) {
      expect(await scope.evaluate(connects, target), scope.url()).toBe(false);
      expect(await scope.evaluate(connects, page.url()), scope.url()).toBe(false);
    }
    expect(heard).toEqual([]);

    // The same call gets through from a page without the policy.
    await page.goto(target);
    expect(await page.evaluate(connects, `${target}control`)).toBe(true);
    expect(heard).toContain('/control');
  } finally {
    listener.close();
    listener.closeAllConnections();
  }
});
