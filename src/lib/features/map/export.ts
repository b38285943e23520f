import { drawPicture, sizeOfPicture, type Measure } from '$lib/core/map/picture';
import type { Scene } from '$lib/core/map/scene';
import { download, fileStem } from '$lib/platform/download';
import { sessionWorker } from '$lib/platform/session-client';
import { pacer } from '$lib/platform/tasks';
import type { App } from '$lib/state/app.svelte';
import { onShow } from '$lib/state/on-show';
import type { OpenSession } from '$lib/state/session.svelte';
import { sceneFor } from './elk-client';

/** The width of the main line, whatever the window's. */
const ROOM = 760;
/** The least that browsers allow a canvas. */
const LONGEST_SIDE = 32_767;
const MOST_PIXELS = 64e6;

function measurer(): Measure {
  const context = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;
  let current = '';
  return (text, font) => {
    if (font !== current) context.font = current = font;
    return context.measureText(text).width;
  };
}

/** Joining many megabytes at once would hold up the page, so each task adds its own lines. */
async function fileOf(lines: Iterable<string>): Promise<Blob> {
  const parts: Blob[] = [];
  const pace = pacer();
  let text = '';
  for (const line of lines) {
    if (line) text += `${line}\n`;
    const pause = pace();
    if (!pause) continue;
    parts.push(new Blob([text]));
    text = '';
    await pause;
  }
  return new Blob([...parts, text], { type: 'image/svg+xml' });
}

function pngScale(scene: Scene): number {
  const { width, height } = sizeOfPicture(scene);
  const scale = Math.min(
    2,
    LONGEST_SIDE / Math.max(width, height),
    Math.sqrt(MOST_PIXELS / width / height),
  );
  if (scale >= 1) return scale;
  throw new Error(
    'The Map is too large for a legible PNG. Fold or filter it, or export it as SVG.',
  );
}

async function toPng(svg: Blob, scene: Scene): Promise<Blob> {
  const [{ width, height }, scale] = [sizeOfPicture(scene), pngScale(scene)];
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(await svg.text())}`;
  await image.decode();
  const canvas = new OffscreenCanvas(width * scale, height * scale);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** Downloads all that is unfolded, on screen or not, with personal data masked. */
export async function exportMap(
  session: OpenSession,
  app: App,
  type: 'svg' | 'png',
): Promise<void> {
  const { id, rows } = session;
  const scene = await sceneFor(rows, ROOM);
  if (type === 'png') pngScale(scene);
  const sheet = await sessionWorker().exits.picture(id, { onShow: onShow(session, app) });
  const svg = await fileOf(drawPicture(scene, sheet, measurer()));
  download(`${fileStem(sheet.title)}-map.${type}`, type === 'svg' ? svg : await toPng(svg, scene));
}
