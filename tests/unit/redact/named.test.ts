import { describe, expect, it } from 'vitest';
import { Redactor } from '$lib/core/redact/redactor';
import { fakes } from './fakes';
import { redact, removes } from './removes';

describe('a password that opens with a sign or has no digit', () =>
  removes(
    ['+Kq7mossPine', '-Zr4vTq9LmXw', '+uTqMzWbRkEo', 'hTrELqsoWNbi', 'OtkRUvaPLsiQed'].map(
      (value) => () => value,
    ),
    [
      "$smtp_pass = '§';",
      'password=§',
      'report --password § --verbose',
      '//files/team /mnt/team cifs user=kim,password=§,uid=1000 0 0',
      'PROXY_AUTH=kim:§',
      'client.setOption(PROXY_PASSWORD, "§");',
      '["passwd"]=>\n  string(12) "§"',
      'A password was made for this session: §',
      'I changed the password from Walrus2019! to §',
      'Credentials::new("kim".into(), "§".into())',
    ],
  ));

describe('an ordinary word as a password', () =>
  removes(
    [({ word }) => word()],
    [
      'mount -o user=kim,password=§,ro //files/team /mnt',
      'mount -o password=§,ro //files/team /mnt',
      'HTTP_AUTH=kim:§',
      'basicAuth: "kim:§"',
      'setopt(handle, OPT_USERPWD, "kim:§");',
    ],
  ));

describe('a token whose first part is letters and a dot', () =>
  removes([({ hex }) => `mosspi.7${hex(15)}`], ['node join --token § --quiet']));

it('removes a password in groups of four whole, whatever its first group', () => {
  expect(redact('app password: 4821 oast 2ere lin4')).toBe('app password: [REDACTED:password#1]');
});

it("removes a pair's password where it later stands alone", () => {
  const redactor = new Redactor();
  redactor.text('BASIC_AUTH=kim:hTrELqsoWNbi');
  expect(redactor.text('then I typed hTrELqsoWNbi')).not.toContain('hTrELqsoWNbi');
});

describe('what only stands beside a telling name', () => {
  const { hex, base64, alphanumeric } = fakes(5);
  it.each([
    'connect(user=name,password=entered,port=5432)',
    '    user=name,password=entered,\n',
    'url = "password=" + entered',
    'send("password="+entered)',
    'login({ password: readFromTTY, user })',
    'token: +retryCount',
    '1. **It now reads the offset for token counting** (was open)',
    'psql --password -Umaintainer',
    'auth: "orders:read"',
    'BASIC_AUTH=user:password',
    'BASIC_AUTH=$USER:$PASS',
    'check(API_TOKEN, "missing")',
    'c.PollAuth(context.Background(), "dev-1")',
    'Wrong password for the user: kim2024',
    `arn:aws:secretsmanager:eu-west-1:123456789012:secret:shop/mail-${alphanumeric(6)}`,
    `[user]\n\tsigningkey = ${hex(16).toUpperCase()}`,
    'Built jsonwebtoken: filename=jsonwebtoken-9.0.2.tgz',
    `CHECKSUMS:\n  Charts: ${hex(40)}\n  AuthClient: ${hex(40)}`,
    `{"MD5OfRequestBody": "${hex(32)}"}`,
    `x-store-id-2: ${base64(48)}`,
    `ssh-ed25519 ${alphanumeric(19)}/${alphanumeric(40)} kim@laptop`,
    `peer: ${base64(32)}`,
    `extra-public-keys = a.shop.test-1:${base64(32)} b.shop.test-1:${base64(32)}`,
  ])('keeps %s', (text) => expect(redact(text)).toBe(text));

  it('still removes a signing key that has the look of an id', () => {
    const key = hex(16).toUpperCase();
    for (const text of [`JWT_SIGNING_KEY=${key}`, `signingKey = "${key}"`])
      expect(redact(text)).not.toContain(key);
  });
});
