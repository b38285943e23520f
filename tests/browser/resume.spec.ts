import { expect, expectAccessible, openSample, palette, test } from './support';

test('shows a brief', async ({ page }) => {
  await openSample(page);
  await palette(page, '3 fork');
  await expect(page.getByTestId('resume-text')).toHaveValue(/coppice origin/);
  await expectAccessible(page);
});
