// Draws the PNG icons from static/icon.svg, and shoots the sample session in build/.
// Run `npm run build && npx tsx scripts/images.ts`, and commit what changed in static/.
import { readFileSync, writeFileSync } from 'node:fs';
import { chromium, type BrowserContextOptions, type Page } from '@playwright/test';
import { serveBuild } from '../tests/support/server';
import { findChromium, QUIET_FLAGS } from './chromium';

const icon = readFileSync('static/icon.svg', 'utf8');
/** Launchers cut their own shape out of it, and promise only the middle 80%. */
const maskable = icon
  .replace(/ rx="\d+"/, '')
  .replace('<g>', '<g transform="translate(32 32) scale(.8) translate(-32 -32)">');

const browser = await chromium.launch({ executablePath: findChromium(), args: QUIET_FLAGS });
const server = await serveBuild();

async function draw(name: string, svg: string, size: number): Promise<void> {
  const page = await browser.newPage({ viewport: { width: size, height: size } });
  await page.setContent(`<style>* { margin: 0 } svg { display: block }</style>${svg}`);
  await page.screenshot({ path: `static/${name}.png`, omitBackground: true });
}

async function shoot(
  name: string,
  screen: BrowserContextOptions & { viewport: { width: number; height: number } },
  arrange?: (page: Page) => Promise<void>,
): Promise<void> {
  const page = await browser.newPage({ ...screen, reducedMotion: 'reduce' });
  await page.goto(server.url);
  await page.getByRole('button', { name: 'Try a sample session' }).click();
  await page.locator('[data-testid="import-status"][data-state="done"]').waitFor();
  // Takes away the import's message.
  await page.reload();
  await page.getByTestId('node').first().waitFor();
  await arrange?.(page);
  await page.mouse.move(0, 0);
  await page.waitForTimeout(1500);
  const devtools = await page.context().newCDPSession(page);
  const { data } = await devtools.send('Page.captureScreenshot', {
    format: 'webp',
    quality: 88,
    clip: { x: 0, y: 0, ...screen.viewport, scale: screen.deviceScaleFactor ?? 1 },
  });
  writeFileSync(`static/screenshot-${name}.webp`, data, 'base64');
}

try {
  await draw('icon-192', icon, 192);
  await draw('icon-512', icon, 512);
  await draw('icon-maskable', maskable, 512);
  await shoot('wide', { viewport: { width: 1600, height: 960 } });
  await shoot('narrow', { viewport: { width: 390, height: 780 }, deviceScaleFactor: 2 }, (page) =>
    page.getByTestId('view-outline').click(),
  );
} finally {
  await browser.close();
  server.stop();
}
