import { getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { ClaudeLog } from '../support/claude-log';
import { expect, fromMenu, importText, test } from './support';
import { addPrivateWord, longLog } from './views-support';

/** The button waits for what print needs, as a person's own pause before printing would. */
async function pressPrint(page) {
  await page.evaluate(() => (window.print = () => (document.body.dataset.printed = 'yes')));
  await fromMenu(page, 'session-menu', 'Print');
  await expect(page.locator('body')).toHaveAttribute('data-printed', 'yes');
}

/** Prints as the browser's own Print does, and reads the PDF back. */
async function printed(page, format = 'A4') {
  const pdf = await getDocument(new Uint8Array(await page.pdf({ format }))).promise;
  const pages: string[] = [];
  let smallest = Infinity;
  for (let number = 1; number <= pdf.numPages; number++) {
    const { items } = await (await pdf.getPage(number)).getTextContent();
    // Without spaces, since a PDF does not keep them as they were.
    pages.push(
      items
        .map(({ str }) => str)
        .join('')
        .replace(/\s/g, ''),
    );
    for (const { str, height } of items) if (str.trim()) smallest = Math.min(smallest, height);
  }
  return { pages, all: pages.join(''), smallest, title: (await pdf.getMetadata()).info.Title };
}

for (const [view, format] of [
  ['map', 'A4'],
  ['outline', 'Letter'],
  ['run', 'A4'],
]) {
  test(`the ${view} prints every turn whole on numbered ${format} pages`, async ({ page }) => {
    await importText(page, String(longLog(120)));
    await page.getByTestId(`view-${view}`).click();
    await pressPrint(page);
    const { pages, smallest } = await printed(page, format);
    expect(pages.length).toBeGreaterThan(1);
    expect(smallest).toBeGreaterThan(7.5);
    pages.forEach((text, index) => expect(text).toContain(`Page${index + 1}of${pages.length}`));
    expect(pages[0]).toMatch(/Request1abouttheexporterClaudeCode·shop/);
    // A row ends in its duration, after its outcome and its counts.
    const end = '.{0,60}?6s';
    for (let turn = 1; turn <= 120; turn++)
      expect(
        pages.filter((text) => text.match(`${turn}Request${turn}abouttheexporter${end}`)),
        `turn ${turn}`,
      ).toHaveLength(1);
    await expect(page.locator('#paper')).toBeEmpty();
  });
}

test('a big Map breaks between chapters', async ({ page }) => {
  await importText(page, String(longLog(60)));
  await pressPrint(page);
  const { pages } = await printed(page);
  const ranges = pages.flatMap((text) =>
    [...text.matchAll(/turns(\d+)–(\d+)·/g)].map(([, first, last]) => ({ first, last, text })),
  );
  // A chapter that holds other chapters may be longer than a page. Its first one is on its page.
  const chapters = ranges.map(({ first, last, text }, at) =>
    ranges[at + 1]?.first === first
      ? ranges[at + 1].text === text
      : text.includes(`${last}Request${last}about`),
  );
  expect(chapters.length).toBeGreaterThan(2);
  expect(chapters).not.toContain(false);
});

test('print keeps the filters and names them', async ({ page }) => {
  await importText(page, String(longLog(40)));
  await fromMenu(page, 'show', 'Errors');
  await pressPrint(page);
  const { all } = await printed(page);
  expect(all).toContain('Filtered:errors');
  expect(all.match(/makepart\d0?/g)).toEqual([10, 20, 30, 40].map((turn) => `makepart${turn}`));
});

test('Run prints its calls with their status', async ({ page }) => {
  await importText(
    page,
    String(new ClaudeLog().prompt('Build it').run('make all', 'no', true).reply('It broke.')),
  );
  await page.getByTestId('view-run').click();

  await pressPrint(page);
  const { all } = await printed(page);
  expect(all).toContain('Bashmakeallfailed');
  expect(all).toContain('1.2FinalanswerItbroke.');
});

test('paper and the name of the PDF lose personal data and the user’s words', async ({ page }) => {
  const log = new ClaudeLog()
    .turn('Mail quill@fenmail.org on Bluebell "today"')
    .turn('<b>Bold</b> move');
  await importText(page, String(log));
  await addPrivateWord(page, 'bluebell');
  await pressPrint(page);
  const { all, title } = await printed(page);
  expect(all).toContain('<b>Bold</b>move');
  expect(title).toMatch(/^Mail .* on .* "today"$/);
  expect(all + title).not.toMatch(/quill|fenmail|bluebell/i);
  await expect(page).toHaveTitle('Session · Coppice');
});

test('a print that was not prepared shows nothing of the session', async ({ page }) => {
  await importText(page, String(longLog(2)));
  await expect(page.getByRole('tree')).toBeVisible();
  await page.emulateMedia({ media: 'print' });
  expect((await page.locator('body').innerText()).trim()).toBe('');
});
