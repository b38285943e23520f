import { statSync } from 'node:fs';
import type { Page } from '@playwright/test';

const WORKER = `onmessage = async ({ data: files }) => {
  for (const file of files) await parse(file);
  postMessage(files.length);
};
async function parse(file) {
  // An indented document is one record.
  if (file.name.endsWith('.json') && /^\\{\\s/.test(await file.slice(0, 2).text()))
    return JSON.parse(await file.text());
  const decoder = new TextDecoder();
  let rest = new Uint8Array(0);
  for await (const bytes of file.stream()) {
    let start = 0;
    for (let end; (end = bytes.indexOf(10, start)) >= 0; start = end + 1) {
      JSON.parse(decoder.decode(rest.length ? join(rest, bytes.subarray(start, end)) : bytes.subarray(start, end)));
      rest = new Uint8Array(0);
    }
    rest = join(rest, bytes.subarray(start));
  }
}
function join(first, second) {
  const both = new Uint8Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}`;

/** One worker that only streams, splits and JSON.parses a file, or a folder's files in turn. */
export async function timeFloor(app: Page, path: string) {
  const page = await app.context().newPage();
  await page.setContent(
    `<input type="file" ${statSync(path).isDirectory() ? 'webkitdirectory' : ''}>`,
  );
  await page.setInputFiles('input', path);
  const time = await page.evaluate(async (script) => {
    const worker = new Worker(URL.createObjectURL(new Blob([script])));
    await new Promise((resolve) => setTimeout(resolve, 300));
    const start = performance.now();
    worker.postMessage([...document.querySelector('input')!.files!]);
    await new Promise((resolve) => (worker.onmessage = resolve));
    return performance.now() - start;
  }, WORKER);
  await page.close();
  // Its process takes the processor while it ends, which must not count against what is timed next.
  await app.waitForTimeout(1000);
  return time;
}
