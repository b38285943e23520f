import { expect, it } from 'vitest';
import { readSession } from '../../support/read';

const options = [{ label: 'Redis' }, { label: 'Memory' }];
const ONE = { question: 'Which store?', options };
const LIST = { questions: [{ id: 'store', prompt: 'Which store?', options }] };

async function hintOf(name, input, details, content) {
  const messages = [
    { role: 'user', content: 'Add a cache' },
    { role: 'assistant', content: [{ type: 'toolCall', id: 'a', name, arguments: input }] },
    { role: 'toolResult', toolCallId: 'a', content, details },
  ].map((message, at) => ({
    type: 'message',
    id: `m${at}`,
    parentId: at ? `m${at - 1}` : null,
    message,
  }));
  const lines = [{ type: 'session', version: 3, id: 'one', cwd: '/srv/shop' }, ...messages];
  const { session } = await readSession(lines.map((line) => JSON.stringify(line)).join('\n'));
  return session.nodes.find(({ kind }) => kind === 'decision')?.hint;
}

it.each([
  ['question', ONE, { answer: 'Redis' }, 'chose Redis'],
  ['ask_user', ONE, { answer: 'Neither, use a file' }, 'answered “Neither, use a file”'],
  ['questionnaire', LIST, { ...LIST, answers: [{ id: 'store', label: 'Memory' }] }, 'chose Memory'],
  ['ask_user_question', LIST, { answers: [{ questionIndex: 0, answer: 'Redis' }] }, 'chose Redis'],
  ['mcp__tools__AskQuestions', LIST, { answers: { [ONE.question]: 'Redis' } }, 'chose Redis'],
  ['question', ONE, { picked: 1 }, 'answer unknown'],
  ['search_docs', ONE, { answer: 'Redis' }, undefined],
])('reads a call of an extension’s %s tool: %j, %j', async (name, input, details, hint) => {
  expect(await hintOf(name, input, details, 'Answered')).toBe(hint);
});

it.each([
  ['User answered: Redis', 'chose Redis'],
  ['User answered: Neither, use a file', 'answered “Neither, use a file”'],
  ['User cancelled the question', 'answer unknown'],
])(
  'reads the answer from the text where its details have no known shape: %s',
  async (text, hint) => {
    expect(await hintOf('ask_user', ONE, { response: {} }, text)).toBe(hint);
  },
);
