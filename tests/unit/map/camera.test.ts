import { expect, test } from 'vitest';
import { MARGIN, showing } from '$lib/core/map/camera';

const start = { x: MARGIN, y: MARGIN, k: 1 };
const screen = { width: 800, height: 600 };
const show = (box: object, width = 768) =>
  showing(start, screen, { width, height: 5000 }, { x: 12, y: 0, width: 744, height: 60, ...box });

test('a far card comes to a third of the height, but the last ones leave no half screen empty', () => {
  expect(show({ y: 2000 }).y + 2000).toBe(200);
  expect(show({ y: 4940 }).y + 5000).toBeGreaterThan(500);
});

test('a card that was laid out for a wider screen does not push the Map sideways', () => {
  expect(show({ width: 1380 }, 1404).x).toBe(MARGIN);
  expect(show({ x: 900, width: 300 }, 1200).x).toBe(800 - MARGIN - 1200);
});
