import { expect, test } from 'vitest';
import { MARGIN, showing } from '$lib/core/map/camera';

/** Where on a screen 600 high a card of a scene 5,000 high comes to stand. */
function topOnScreen(y: number) {
  const camera = { x: MARGIN, y: MARGIN, k: 1 };
  const card = { x: 0, y, width: 768, height: 60 };
  return y + showing(camera, { width: 800, height: 600 }, { width: 768, height: 5000 }, card).y;
}

test('a far card comes to a third of the height, but the last leaves no half screen empty', () => {
  expect(topOnScreen(2000)).toBe(200);
  expect(topOnScreen(4940)).toBeGreaterThan(480);
});
