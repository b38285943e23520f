import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAddress } from '../../../src/lib/features/palette/address';
import { fileStem } from '../../../src/lib/platform/download';
import { matchesKeys } from '../../../src/lib/platform/keys';
import { hrefOf, routeOf } from '../../../src/lib/state/url';

test('a session’s place survives its URL', () => {
  const route = {
    session: 'ab12',
    view: 'map',
    node: 'cd.2',
    tab: 'resume',
    mode: 'fork',
  } as const;
  expect(hrefOf(route)).toBe('#/s/ab12/map?node=cd.2&tab=resume&mode=fork');
  expect(routeOf(hrefOf(route))).toEqual(route);
});

test('any query survives its URL, and any hash gives a route', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme', minLength: 1 }), (q) => {
      const route = { page: 'search', params: { q } };
      expect(routeOf(hrefOf(route))).toEqual(route);
      expect(routeOf(`#/s/?%${q}`)).toHaveProperty('page');
    }),
    { seed: 1 },
  );
});

test.each([
  ['7', { number: '7' }],
  ['7.2', { number: '7.2' }],
  ['7.', { number: '7' }],
  ['#12 Fork', { number: '12', mode: 'fork' }],
  ['7 f', { number: '7', mode: 'fork' }],
  ['fork 7', { number: '7', mode: 'fork' }],
  ['7 continue', { number: '7', mode: 'continue' }],
  ['7 files', undefined],
  ['fork', undefined],
])('the address %s', (query, address) => {
  expect(parseAddress(query)).toEqual(address);
});

test.each([
  ['Mod+K', { key: 'k', metaKey: true }, true],
  ['Mod+K', { key: 'л', code: 'KeyK', ctrlKey: true }, true],
  ['Mod+Z', { key: 'Z', ctrlKey: true, shiftKey: true }, false],
  ['S', { key: 's', ctrlKey: true }, false],
  ['?', { key: '?', shiftKey: true }, true],
  ['+', { key: '+', shiftKey: true }, true],
  ['[', { key: '[', metaKey: true }, false],
  ['[', { key: '[', ctrlKey: true, altKey: true, getModifierState: () => true }, true],
])('%s against %o', (keys, pressed, matches) => {
  const idle = { ctrlKey: false, metaKey: false, altKey: false, shiftKey: false };
  const event = { ...idle, getModifierState: () => false, ...pressed };
  expect(matchesKeys(event as unknown as KeyboardEvent, keys)).toBe(matches);
});

test('a file name keeps only letters and digits', () => {
  expect(fileStem('../Fix $(it); 결제 API!')).toBe('fix-it-결제-api');
  expect(fileStem('???')).toBe('session');
});
