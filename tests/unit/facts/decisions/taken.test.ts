import { expect, it } from 'vitest';
import { pickedOptions, takenOptions } from '$lib/core/facts/decisions/taken';

const stores = {
  text: 'Which?',
  options: ['Redis (Recommended)', 'SQLite file', 'Keep it in memory'],
};
const offer = { text: 'Push?', options: ['Yes', 'No'] };

it.each([
  ['2', [1]],
  ['B', [1]],
  ["ok, fine, let's do redis", [0]],
  ['option 3 please', [2]],
  ["let's go with #1", [0]],
  ['1 and 3', [0, 2]],
  ['the first', [0]],
  ['the second one, but keep it small', [1]],
  ['the last one', [2]],
  ['it worked until the last one', []],
  ['Redis (Recommended)', [0]],
  ['Redis (Recommended), SQLite file', [0, 1]],
  ['use sqlite', [1]],
  ['not redis, use sqlite', [1]],
  ['2번으로 해줘', [1]],
  ['Bで', [1]],
  ['第一个', [0]],
  ['try a sqlite file and keep it in memory too', [1, 2]],
  ['rename every test file so they match their module names', []],
  ['3 tests still fail', []],
  ['we are building a github-first approach', []],
  ['take a mobile first approach', []],
  ['add a second one', []],
  ['ok second option', [1]],
  ['a cache is overkill', []],
  ['1. the header is wrong 2. the footer too', []],
  ['how big does sqlite get?', []],
  ['what would option 2 cost?', []],
  ['anything but redis', []],
  ['option 2 is too slow, go with 1', [0]],
  ['redis is overkill', []],
  ['I would not use redis for something this small', []],
  ['compare redis with the others', []],
  ['Aにしよう', [0]],
  ['9', []],
  ['yes', []],
  ['', []],
])('%j takes %j of a list', (answer, taken) => expect(takenOptions(stores, answer)).toEqual(taken));

it.each([
  ['yes please', [0]],
  ['Go ahead', [0]],
  ['ok', [0]],
  ['네', [0]],
  ['はい、お願いします', [0]],
  ['好的', [0]],
  ['no, not yet', [1]],
  ["ok, don't push", [1]],
  ["don't amend anything", []],
  ['아니요', [1]],
  ['ok, but why is it slow?', []],
  ['go test fails here', []],
  ['yesterday it worked', []],
  ['now fix the docs', []],
  ['no problem, go ahead', [0]],
  ['no tests are running', []],
  ["let's do 2", []],
  ["don't forget the changelog", []],
  ['ok now fix the docs', []],
  ['sure, but wait for CI first', []],
])('%j takes %j of an offer', (answer, taken) =>
  expect(takenOptions(offer, answer)).toEqual(taken),
);

it('takes the option that the question names, on a bare yes', () => {
  expect(takenOptions({ ...stores, text: 'Shall I build option B?' }, 'yes')).toEqual([1]);
});

it.each([
  ['SQLite file', [1]],
  ['Redis (Recommended), Keep it in memory', [0, 2]],
  ['2', [1]],
  ['put the sqlite file next to the config', []],
  ['research this first, Redis, and report back', []],
])('%j, given to a question tool, picks %j', (answer, picked) =>
  expect(pickedOptions(stores, answer)).toEqual(picked),
);

it('takes no option for one word that a long label happens to share', () => {
  const options = ['Make the small fix (a proper guard)', 'Rewrite the parser'];
  expect(takenOptions({ text: 'Which?', options }, 'do the proper fix')).toEqual([]);
});

it.each([
  ['Do all three, or start with one?', ['Do all three', 'Start with one'], 'all three', [0]],
  ['Shall I proceed?', ['Yes', 'No'], 'no need for docs, just the code', []],
  ['Shall I proceed?', ['Yes', 'No'], 'no need.', [1]],
  [
    'Shall I open a branch, or stop here?',
    ['Open a branch', 'Stop here'],
    'Shall I open a branch, or stop here? I do not follow',
    [],
  ],
])('%s %j, answered %j', (text, options, answer, taken) =>
  expect(takenOptions({ text, options }, answer)).toEqual(taken),
);

it.each([
  ['proceed with the browser tests', []],
  ['proceed with the push', [0]],
  ['go ahead with that', [0]],
])('takes %j for a yes only if it is about the offer', (answer, taken) => {
  expect(takenOptions(offer, answer)).toEqual(taken);
});

it.each([
  ['Want me to schedule a clean-up?', 'yes, go on. don’t worry about scheduling', []],
  ['Want me to commit and push?', 'yes, but do not push', []],
  ['Want me to commit the tests?', 'yes, but do not push', [0]],
  ['Want me to add the tests?', 'yes, and don’t forget the slow tests', [0]],
  ['Shall I skip the tests?', 'yes, skip the tests', [0]],
])('takes no yes that refuses what was asked: %s %s', (text, answer, taken) => {
  expect(takenOptions({ text, options: ['Yes', 'No'] }, answer)).toEqual(taken);
});

it('takes no option from an answer that weighs two', () => {
  const question = { text: 'Which one?', options: ['A queue', 'A lock'] };
  expect(takenOptions(question, 'This is option 1 (looks odd), or option 2: lock less')).toEqual(
    [],
  );
  expect(takenOptions(question, 'option 2 please')).toEqual([1]);
});
