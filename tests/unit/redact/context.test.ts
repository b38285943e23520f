import { describe, expect, it } from 'vitest';
import { hasPlaceholder } from '$lib/core/redact/placeholder';
import { Redactor } from '$lib/core/redact/redactor';
import { fakes } from './fakes';
import { redact, removes } from './removes';

describe('values that look like ids and hashes, where the words around them tell', () =>
  removes(
    [({ uuid }) => uuid(), ({ hex }) => hex(40), ({ hex }) => hex(64)],
    [
      '$ doppler secrets get STRIPE --plain\n§',
      '$ heroku auth:token\n ›   Warning: token will expire 2025-01-01\n§',
      '$ terraform output -raw api_token\n§',
      'ID   NAME   API KEY\n1    prod   §\n2    dev    §',
      '| Service | Key | Owner |\n|---|---|---|\n| Datadog | § | ops |',
      ' id | email | api_token\n----+---+---\n  1 | a@b.co | §\n  2 | c@b.co | §',
      '## API keys\n\n- Production: `§`\n- Staging: `§`',
      'secrets:\n  datadog: §\n  postmark: §',
      '[tokens]\ngithub = "§"\ngitea = "§"',
      '# rotated the webhook secret today\nold: §\nnew: §',
      '{"id": 42, "name": "Deploy token", "created_at": "2024-01-01", "value": "§"}',
      '{\n  "value": "§",\n  "scopes": ["read"],\n  "type": "personal_access_token"\n}',
      "const TOKENS = {\n  prod: '§',\n  qa: '§',\n};",
      'VALID_API_KEYS = {"§", "§"}',
      "if (req.headers['x-api-key'] !== '§') return 401;",
      'hmac.compare_digest(token, "§")',
      "I generated a token in the dashboard. It's §",
      "Copy your API key now. You won't be able to see it again.\n\n    §",
      'Token created successfully!\n\n  §\n\nStore it somewhere safe.',
      "§\n^ that's the API key",
      '§ <- github token',
      'Enter your API token: §',
      '? Paste your authentication token: › §',
      'The key for the staging account is §',
      'the token for this project: §',
      'replace the old key with § and restart',
      "sed -i 's/YOUR_API_KEY/§/' config.yml",
      'sed -i "s|__TOKEN__|§|g" app.conf',
      'cat > ~/.config/app/token <<EOF\n§\nEOF',
      'echo § > .secrets/postmark',
      'mytool login §',
      'acme configure --profile prod --auth §',
      'PostmarkClient("§")',
      "ServerClient('§')",
      '<Parameter name="token">§</Parameter>',
      '<item>\n  <label>API token</label>\n  <data>§</data>\n</item>',
      '- name: Deploy key\n  type: string\n  default: §',
      'variable "x" {\n  description = "API token for the provider"\n  default = "§"\n}',
      'WARN rejected bearer credentials (§) from 10.0.0.1',
      '-H "X-Postmark-Account: x" -H "X-Custom-Auth: §"',
      '密钥是 §',
      'APIキーは§です',
      'Der API-Schlüssel für Staging lautet §',
      'parser.add_argument("--token", help="access", default="§")',
      'os.environ.setdefault("API_TOKEN", "§")',
      'Key     Value\n---     -----\ntoken   §\nttl  768h',
      '<tr><td>API key</td><td><code>§</code></td></tr>',
      'API key for the staging tenant is §. Don’t commit it.',
      '>>> os.environ["WEATHER_KEY"]\n"§"',
      '"github-oauth": { "github.com": "§" }',
      'npx cypress run --record --key §',
      'acl {\n  tokens {\n    agent = "§"\n  }\n}',
    ],
  ));

describe('made-up passwords, where the words around them tell', () =>
  removes(
    [({ word, digits }) => `Maple-${word()}${digits(2)}`, () => 'Qv7!mossPine'],
    [
      '$ pass show work/grafana\n§',
      "mysql root password was reset, it's now §",
      'ssh bob@10.0.0.4 (pw §)',
      'Username: bob\n§ is what you type at the password prompt',
      'db creds\nhost: db.internal\nbob\n§',
      'users = [("alice", "§"), ("bob", "§")]  # username, password',
      'createUser("bob@corp.io", "§")',
      '$ psql -U app\nPassword for user app: §',
      'the admin login is root and §',
      'wifi: Office5G / §',
      'keystore unlocked with §',
      'postgres//quill:§@db/quill',
      'Const DB_PASSWORD As String = "§"',
    ],
  ));

describe('recovery codes', () =>
  removes(
    [({ hex, digits }) => `${digits(1)}${hex(4)}-${hex(5)}`],
    ['Your backup codes:\n\n1. §\n2. §'],
  ));

const { hex, uuid } = fakes(5);

describe('ids and hashes near words for secrets', () =>
  it.each([
    `image: ghcr.io/shop/auth-api:${hex(40)}`,
    'Author: Kim <115739037+KimberA8606@users.noreply.github.com>',
    `$ git log --format=%H -- src/auth/token.ts\n${hex(40)}\n${hex(40)}`,
    `ID                                    NAME\n${uuid()}  ci-token`,
    `| id | name |\n|---|---|\n| ${uuid()} | API key for CI |`,
    `{"id":"${uuid()}","name":"Deploy token"}`,
    `{"name":"Deploy token","owner":"${uuid()}"}`,
    `The API key's id is ${uuid()}`,
    `Token refresh failed for user ${uuid()}`,
    `password reset requested, request ${uuid()}`,
    `$ sha256sum secrets.env\n${hex(64)}  secrets.env`,
    `Key fingerprint: ${hex(40)}`,
    `The token fix landed as ${hex(40)}`,
    `HEAD is now at ${hex(40)} Rotate secret`,
    `auth service deployed at revision ${hex(40)}`,
    `duplicate key value violates unique constraint: Key (id)=(${uuid()})`,
    `<Row key="${uuid()}" />`,
    `{"key":"${uuid()}","title":"Buy milk"}`,
    `input_tokens: 12\noutput_tokens: 300\nconversation: ${uuid()}`,
    `token_hash: ${hex(64)}`,
    `const EMPTY_MD5 = "${hex(32)}";`,
    `traceparent: 00-${hex(32)}-${hex(16)}-01`,
    `[auth] trace=${hex(32)} login failed`,
    `$ docker run -d -e DB_PASSWORD=$PW postgres\n${hex(64)}`,
    `import { Lock, KeyRound, CheckCircle2 } from 'lucide-react' // password icons`,
    `password hashing uses Argon2id and Base64Url`,
    `Windows2019 login fails with error 0x80070005`,
    `KMS key arn:aws:kms:eu-west-1:1:key/${uuid()}`,
    `${hex(40)}\trefs/heads/fix-token\n${hex(40)}\trefs/heads/main`,
    `=== users ===\n${hex(24)}`,
    `Cache restored from key: Linux-node-${hex(64)}`,
    `checksum/secret: ${hex(64)}`,
    `Task tasks.rotate_keys[${uuid()}] succeeded`,
    `All checks pass: gofmt42`,
    `uses: azure/login@${hex(40)} # v2`,
    `in LicenseFinder::Core#current_packages`,
  ])('keeps %s', (text) => expect(redact(text)).toBe(text)));

describe('what a text answers', () => {
  const value = uuid();
  const printed = (subject: string, redactor = new Redactor()) => {
    const callId = hex(16);
    redactor.deep({ kind: 'call', callId, subject });
    return redactor.deep({ kind: 'result', callId, text: `Warning: old client\n${value}` }).text;
  };

  it('is the command, for its output', () => {
    expect(hasPlaceholder(printed('terraform output -raw api_token'))).toBe(true);
    expect(hasPlaceholder(printed('terraform output -raw api_token_id'))).toBe(false);
  });

  it('counts when the same output came harmlessly before', () => {
    const redactor = new Redactor();
    expect(hasPlaceholder(printed('cat out.txt', redactor))).toBe(false);
    expect(hasPlaceholder(printed('acme show-token', redactor))).toBe(true);
  });

  it('is the question, for a prompt', () => {
    const answer = (question: string) =>
      new Redactor().deep([
        { kind: 'reply', text: question },
        { kind: 'prompt', text: `sure: ${value}` },
      ])[1].text;
    expect(answer('Can you give me the API key?')).toBe('sure: [REDACTED:secret#1]');
    expect(answer('Which order failed?')).toBe(`sure: ${value}`);
  });
});

it('removes a repeated text’s value once it is known, and an ordinary password only under its name', () => {
  const redactor = new Redactor();
  const value = uuid();
  expect(redactor.deep({ text: `see ${value}` }).text).toContain(value);
  redactor.deep({ text: `API_KEY=${value}` });
  expect(redactor.deep({ text: `see ${value}` }).text).not.toContain(value);
  expect(redactor.deep({ password: 'postgres', user: 'postgres' }).user).toBe('postgres');
  expect(redactor.deep({ password: 'postgres' }).password).not.toBe('postgres');
});

describe('a token that Gitea calls a hash', () => {
  removes(
    [({ hex }) => hex(40)],
    [
      '{"id":3,"name":"ci","sha1":"§","token_last_eight":"","scopes":["read:user"]}',
      '{\n  "name": "ci",\n  "sha1": "§",\n  "token_last_eight": ""\n}',
      "{'id': 3, 'sha1': '§', 'token_last_eight': ''}",
      'sha1: §\ntoken_last_eight: x',
    ],
  );

  it('stays where it is a hash', () => {
    const text = `{"name":"ci.tar","sha1":"${fakes(1).hex(40)}","size":12}`;
    expect(redact(text)).toBe(text);
  });
});

it.each(['The scope was identified as US1 (sign-up).', '- Password: your `MAIL_API_KEY`\n'])(
  'leaves the words of “%s”',
  (text) => expect(redact(text)).toBe(text),
);

it.each(['IDENTIFIED AS hunter2x9;', 'IDENTIFIED WITH ed25519 AS ab12;'])(
  'removes the password of %s',
  (text) => {
    expect(redact(`CREATE USER bob ${text}`)).toMatch(/AS \[REDACTED:password#1\];$/);
  },
);

it('keeps a pattern of test names', () => {
  const text = 'The login tests AT-UC14-* pass with the account.';
  expect(redact(text)).toBe(text);
});
