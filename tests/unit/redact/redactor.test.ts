import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findPlaceholders, hasPlaceholder } from '$lib/core/redact/placeholder';
import { Redactor } from '$lib/core/redact/redactor';
import { PROVIDERS } from '$lib/core/redact/rules/providers';
import { findSuspicious } from '$lib/core/redact/suspicious';
import { fakes, leaks } from './fakes';

const fake = fakes(1);
const token = () => `ghp_${fake.alphanumeric(36)}`;
const redact = (text: string, name?: string) => new Redactor().text(text, name);

describe('placeholders', () => {
  it('name the kind and number equal values alike', () => {
    const [one, two] = [token(), token()];
    const text = redact(`${one} ${two} ${one}`);
    expect(findPlaceholders(text).map(({ kind, number }) => kind + number)).toEqual(
      [1, 2, 1].map((number) => `github-token${number}`),
    );
    expect([hasPlaceholder(text), hasPlaceholder('[REDACTED]')]).toEqual([true, false]);
  });

  it('take no number that the session or the text already uses', () => {
    const redactor = new Redactor({ numbers: { 'github-token': 4 } });
    expect(redactor.text(token())).toBe('[REDACTED:github-token#5]');
    expect(redactor.text(`[REDACTED:github-token#8] ${token()}`)).toMatch(/#8\] .*#9\]$/);
    expect(redactor.numbers).toEqual({ 'github-token': 9 });
  });
});

describe('shapes', () => {
  it('knows every listed prefix as its provider', () => {
    for (const line of PROVIDERS.trim().split('\n')) {
      const [kind, prefixes, shape] = line.trim().split(' ') as [string, string, string];
      const make = { h: fake.hex, U: fake.capitals }[shape[0]!] ?? fake.alphanumeric;
      for (const prefix of prefixes.replace('\\s', ' ').split(',')) {
        const text = `see ${prefix}${make(Number(shape.slice(1)) + 12)} now`;
        expect(redact(text), prefix).toBe(`see [REDACTED:${kind}#1] now`);
      }
    }
  });

  it('removes a private key that is whole or cut off at either end', () => {
    const body = fake
      .base64(300)
      .match(/.{1,64}/g)!
      .join('\n');
    const [begin, end] = ['BEGIN', 'END'].map((edge) => `-----${edge} PRIVATE KEY-----`);
    for (const text of [`${begin}\n${body}\n${end}`, `${begin}\n${body}`, `${body}\n${end}`]) {
      expect(redact(text)).toBe(text.replace(body, '[REDACTED:private-key#1]'));
    }
  });
});

describe('found values', () => {
  const password = `${fake.alphanumeric(5)}"/&${fake.alphanumeric(5)}7`;
  const spellings = [password, encodeURIComponent(password), JSON.stringify(password).slice(1, -1)];

  it.each([0, 2000])('go from earlier text in any spelling, among %i others', (others) => {
    const redactor = new Redactor();
    for (let count = 0; count < others; count++)
      redactor.text(`PASSWORD=a1${fake.hex(4 + (count % 30))}`);
    const since = redactor.learned;
    redactor.text(password, 'password');
    for (const spelling of spellings) {
      const earlier = [{ text: `tried ${spelling}.` }];
      expect(redactor.holdsLearned(JSON.stringify(earlier), since)).toBe(true);
      expect(redactor.holdsLearned(JSON.stringify(earlier), redactor.learned)).toBe(false);
      expect(redactor.scrub(earlier)[0]!.text).toMatch(/^tried \[REDACTED:password#\d+\]\.$/);
    }
    expect(redactor.holdsLearned('[{"text":"nothing here"}]', since)).toBe(false);
  });

  it('do not include ordinary words', () => {
    expect(redact('POSTGRES_PASSWORD=postgres\nrun postgres')).toBe(
      'POSTGRES_PASSWORD=[REDACTED:password#1]\nrun postgres',
    );
  });

  it('include the password inside Basic auth', () => {
    const secret = `walrus${fake.digits(3)}`;
    const text = redact(`Authorization: Basic ${btoa(`kim:${secret}`)}\ntried ${secret}`);
    expect(leaks(text, secret)).toBe(false);
  });
});

describe('data', () => {
  it('keeps ids and enumerations, and redacts notes and named arguments', () => {
    const id = 'abcd0123abcd0123';
    const redactor = new Redactor({ words: ['call', 'abcd', 'chapter'] });
    const kept = { id, node: `${id}.chapter`, kind: 'call' };
    expect(redactor.deep(kept)).toBe(kept);
    expect(redactor.deep({ note: 'call', args: [{ name: 'password', value: 'tiger' }] })).toEqual({
      note: '[REDACTED:word#1]',
      args: [{ name: 'password', value: '[REDACTED:password#1]' }],
    });
  });

  it('removes the result of a command that prints a secret, and no other', () => {
    const redactor = new Redactor();
    const resultOf = (subject: string) => {
      const callId = fake.hex(16);
      redactor.deep({ kind: 'call', callId, subject });
      return redactor.deep({ kind: 'result', callId, text: `${fake.hex(40)}\n` }).text;
    };
    expect(resultOf('echo $API_KEY')).toBe('[REDACTED:secret#1]\n');
    expect(hasPlaceholder(resultOf('git rev-parse HEAD'))).toBe(false);
  });

  it('removes own words in any case and script', () => {
    const redactor = new Redactor({ words: ['Acme Corp', '삼성', 'redacted'] });
    const text = redactor.text('ACME corp, 삼성의');
    expect(text).toBe('[REDACTED:word#1], [REDACTED:word#2]의');
    expect(redactor.text(text)).toBe(text);
  });

  it('changes nothing the second time', () => {
    const piece = fc.constantFrom(
      token(),
      fake.password(),
      'password',
      '=',
      ': ',
      '"',
      ' ',
      '\n',
      '\\n',
      '%3D',
      '://',
      '@',
      'Bearer ',
      '\x1b[0m',
      '\ud83d',
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 14, size: 'max' }), (pieces) => {
        const once = redact(pieces.join(''));
        expect(redact(once)).toBe(once);
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});

describe('personal data', () => {
  const mask = (text: string) => new Redactor({ maskPersonal: true }).text(text);

  it.each([
    ['mail §.', 'kim.lee@fastmail.com', 'email'],
    ['call §', '+1 415 555 0142', 'phone'],
    ['call §', '(415) 555-0142', 'phone'],
    ['전화 §', '010-1234-5678', 'phone'],
    ['is §', '219-09-9999', 'ssn'],
    ['is §', '900101-1234567', 'rrn'],
    ['ssh root@§', '93.184.216.34', 'ip'],
    ['at §', '2606:4700:4700::1111', 'ip'],
    ['/Users/§/app', 'kimlee', 'user'],
    ['C:\\Users\\§\\app', 'nkim', 'user'],
    ['projects/-Users-§-app', 'kimlee', 'user'],
    ['-rw-r--r-- 1 § staff /home/§/a', 'kimlee', 'user'],
  ])('masks %s with %s', (form, value, kind) => {
    const text = form.replaceAll('§', value);
    expect(mask(text)).toBe(form.replaceAll('§', `[REDACTED:${kind}#1]`));
    expect(redact(text)).toBe(text);
  });

  it.each([
    'git@github.com:a/b.git kim@example.com noreply@github.com logo@2x.png',
    'Chrome/156.0.12.34 version 12.1.33.4 127.0.0.1 192.168.1.20 2026-01-02',
    'src/pages/home/index.ts',
  ])('keeps %s', (text) => expect(mask(text)).toBe(text));
});

it('points at what still looks secret or internal', () => {
  const hex = fake.hex(32);
  const text = `db.shop.internal 10.2.3.4 ${hex} [REDACTED:password#12] commit ${fake.hex(40)}`;
  const shown = findSuspicious(text).map(({ index, length }) => text.slice(index, index + length));
  expect(shown).toEqual(['db.shop.internal', '10.2.3.4', hex]);
});

it('does not take a bold word near "token" for a secret', () => {
  expect(
    findSuspicious(
      'The token is sent **only** once, and the password **never**. A secret in *every* file, a token in requirements*.txt',
    ),
  ).toEqual([]);
  expect(findSuspicious('The token is sent as **hunter42x** once.')).toHaveLength(1);
});

describe('made-up passwords', () => {
  it.each(['사과나무7291', '密码安全2024!', 'correcthorsebattery', 'purple_monkey_dishwasher'])(
    '%s goes from its line and from all other text',
    (value) => {
      const redactor = new Redactor();
      expect(redactor.text(`DB_PASSWORD=${value}`)).not.toContain(value);
      expect(redactor.text(`I tried ${value} again`)).not.toContain(value);
    },
  );

  it.each(['password: 至少8位字符', 'password: 비밀번호는 12자 이상'])(
    'leaves the prose in %s',
    (text) => {
      expect(redact(text)).toBe(text);
    },
  );

  it('removes what a browser tool types into a password field, and no other text', () => {
    const typed = (element: string) =>
      new Redactor().deep({
        kind: 'call',
        tool: 'browser_type',
        args: [
          { name: 'element', value: element },
          { name: 'text', value: 'correcthorse' },
        ],
      }).args;
    expect(typed('Password input').map(({ value }) => value)).toEqual([
      'Password input',
      '[REDACTED:password#1]',
    ]);
    expect(typed('Search box')[1].value).toBe('correcthorse');
  });

  it('takes a one-word answer for the password that was asked for', () => {
    const answer = (question: string, text: string) =>
      new Redactor().deep([
        { kind: 'reply', text: question },
        { kind: 'prompt', text },
      ])[1].text;
    expect(answer('What is the database password?', 'plumTree7river42')).toMatch(/^\[REDACTED/);
    expect(answer('Shall I reset the password?', 'yes')).toBe('yes');
    expect(answer('Which branch?', 'plumTree7river42')).toBe('plumTree7river42');
  });
});
