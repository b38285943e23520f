import { describe, expect, it } from 'vitest';
import { Redactor } from '$lib/core/redact/redactor';
import { findSecrets } from '$lib/core/redact/search';
import { fakes } from './fakes';
import { redact, removes } from './removes';

describe('hex and UUIDs whose name is only near', () =>
  removes(
    [(fake) => fake.hex(32), (fake) => fake.hex(64), (fake) => fake.uuid()],
    [
      'echo "§" | gh secret set DEPLOY',
      "printf '%s' § | vercel env add SERVICE_TOKEN production",
      'echo § > ~/.config/tool/token',
      '{"type": "api_key", "created": 1712, "value": "§"}',
      '{\n  "value": "§",\n  "label": "Staging API key"\n}',
      '[{"name":"session","domain":"shop.test","value":"§"}]',
      '.shop.test\tTRUE\t/\tFALSE\t1893456000\tlaravel\t§',
      'const K = "§"; // weather API key',
      '# Token for the status page\nSTATUS = "§"',
      'curl https://api.shop.test/token/§/orders',
      'https://n8n.shop.test/webhook/§',
      'statuspage_key = §',
      'vault kv put ACCESS_TOKEN §',
      'I rotated the API key yesterday, so use § from now on.',
      '| Datadog API key | prod | § |',
    ],
  ));

describe('prefixes and shapes with a hex body', () =>
  removes(
    [
      ({ hex }) => `sk_${hex(48)}`,
      ({ hex }) => `key_${hex(64)}`,
      ({ hex }) => `pk_${hex(34)}`,
      ({ hex }) => `rootly_${hex(64)}`,
      ({ hex }) => `newvendor_${hex(48)}`,
      ({ hex }) => `v1.0-${hex(24)}-${hex(146)}`,
      ({ hex }) => `1000.${hex(32)}.${hex(32)}`,
      ({ hex }) => `${hex(32)}-${hex(8)}-${hex(8)}`,
      ({ hex, alphanumeric }) => `${hex(32)}.Q${alphanumeric(15)}`,
      ({ hex, uuid }) => `${uuid()}:${hex(32)}`,
      ({ uuid }) => `${uuid()}:fx`,
      ({ base64 }) => base64(900),
      ({ urlSafe }) => urlSafe(450),
    ],
    ['try § now', '["§"]'],
  ));

describe('passwords in prose and in test scripts', () =>
  removes(
    [(fake) => fake.password(), () => 'Sunny4Days', () => 'Qv7!mossPine', () => 'Wint3r-is-here'],
    [
      'Connect with password § and retry',
      'Log in as admin / §',
      'the staging box (pw:§)',
      'page.fill("#password", "§")',
      "await page.getByLabel('Password').fill('§');",
      "cy.get('input[name=password]')\n  .type('§')",
      'driver.find_element(By.ID, "password").send_keys("§")',
      "await user.type(screen.getByLabelText(/password/i), '§')",
      "fill_in 'Password', with: '§'",
      'DB_PSWD=§',
    ],
  ));

describe('passwords that look like a name, where a word for a password announces them', () =>
  removes(
    [() => 'Winter-24', () => 'Sunny2DAYS', () => 'Admin#123'],
    ['Connect with password § and retry', 'DB_PSWD=§', 'add_secret "db_password" "§"'],
  ));

describe('a database URL that is cut before its @', () =>
  removes(
    [(fake) => `Z${fake.alphanumeric(12)}k`],
    ['postgresql://postgres.abcdef:§', 'redis://:§\n', 'url "mongodb+srv://app:§..."'],
  ));

describe('ordinary text', () => {
  const { hex, uuid, base64, alphanumeric } = fakes(3);
  const address = '7xKXtg2CW87d97TXJSDpbD5jBkheTqA83TZRuJosgAsV';
  it.each([
    `["zsh","-lc","pwd && git branch && sed -n '1,120p' main.go"]`,
    `pwd; rg 'Item42x' src`,
    'usage: ps [-AaCcEefhjlMmrSTvwXx] [-O fmt]',
    '| `Session`, `VerificationToken` | **Replaced** → Auth library |',
    `Token Mint: ${address}`,
    `Mainnet \`${address}\`\nprogramId: new PublicKey("${address}")`,
    `token: 0x${hex(40)}`,
    'PWD=shop\nSHLVL=1',
    'git worktree add .worktrees/fix-pass -b fix-pass/live-prep',
    'git clone ../shop reset-password -b feature/reset2fa',
    "alias cat_passwd='getent passwd'",
    `< request-id: ${alphanumeric(28)}`,
    `authorization: Bearer $TOKEN\nrequest-id: ${uuid()}`,
    `x-amzn-requestid: ${alphanumeric(28)}`,
    'postgres://localhost:5432 or redis://cache:PORT',
    '"author":{"login":"Kestrel12"}',
    'test credentials::tests::file_mode_is_0600 ... ok',
    '--pass: #34d399;',
    's.password = password\n',
    'security find-generic-password -s app -w 2>/dev/null',
    'external-secrets   external-secrets-75846d7b7c-49c7d   1/1',
    `${hex(40)} Rotate the API key`,
    `uses: actions/create-github-app-token@${hex(40)} # token action`,
    `The token refresh failed in session ${uuid()}`,
    `GET /api/keys/${uuid()}`,
    `rs_${hex(48)} msg_${hex(48)} cache-key-${hex(64)}`,
    `src="data:image/png;base64,${base64(900)}"`,
    `iVBORw0KGgo${base64(900)}`,
    'security find-generic-password -s "App credentials" -a "walker8383" -w',
    '| Token | Meaning |\n| --- | --- |\n| `%%VERSION%%` | The release |',
    'replace it with AtomicU128 or pass it explicitly',
    '**Key finding:** GHSA-mh99 is now patched',
    'assignee=bot, Issue#99 "Dashboard shows wrong data"',
    'two standing PATs minted post-#613-deploy',
    'add_secret "otel_exporter_endpoint" "$OTEL_EXPORTER_ENDPOINT"',
    'proxy_pass $api_upstream$request_uri;',
    "run = 'echo secret: \\$SECRET'",
    '"apiKey": "{file:~/.secrets/openai-key}"',
    'let has_credentials = matches!(\n',
    'const token = getM2MToken("webhook");',
    'interface UserClientRepository : R2dbcRepository<UserClient, UUID>',
    'e2e/secrets/test_secrets:14:assert_contains "env"',
    `ses_3136efdfaffe${alphanumeric(14)}/`,
  ])('keeps %s', (text) => expect(redact(text)).toBe(text));
});

it.each(['--password "a ', "-p'a mysql ", 'password=“a ', 'mysql -p“a ', 'sshpass -p“a '])(
  'reads no further than the next quote in a row of %s',
  (unit) => {
    const longest = Math.max(
      0,
      ...findSecrets(unit.repeat(500)).map(({ start, end }) => end - start),
    );
    expect(longest).toBeLessThan(40);
  },
);

describe('personal data', () => {
  const mask = (text: string) =>
    new Redactor({ maskPersonal: true }).deep(['/home/mkowalski/app', text])[1];

  it.each([
    'Mkowalski-MBP',
    'MKOWALSKI',
    'dev_mkowalski',
    'mkowalski2024',
    'Mkowalskis-MacBook-Pro',
    'anna@fjord-mail.no:admin',
    'anna@fjord-mail.com(Anna)',
  ])('masks %s', (text) => expect(mask(text)).not.toMatch(/kowalski|anna@/i));

  it.each(['scp a deploy@build.fjord.no:/srv', 'y = a@np.eye(3)'])('keeps %s', (text) =>
    expect(mask(text)).toBe(text),
  );
});
