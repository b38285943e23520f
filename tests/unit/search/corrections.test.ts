import { expect, test } from 'vitest';
import { mayBeCorrection } from '$lib/core/facts/corrections';

test.each([
  'No, that is wrong',
  'no keep the tests next to the code',
  'Don’t open a pull request, only commit',
  'please stop adding comments',
  'you did not run the linter',
  'why did you rename it?',
  'Hm, I meant the staging database',
])('is:correction finds %j', (text) => expect(mayBeCorrection(text)).toBe(true));

test.each([
  'no',
  'No need to migrate old carts',
  'no, this is fine',
  'never mind',
  'stop the server',
  'how am I meant to log in?',
  'Now add a test',
  'why does it fail?',
])('is:correction passes over %j', (text) => expect(mayBeCorrection(text)).toBe(false));
