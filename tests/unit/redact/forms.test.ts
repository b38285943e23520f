import { describe, expect, it } from 'vitest';
import { Redactor } from '$lib/core/redact/redactor';
import { fakes, leaks } from './fakes';
import { FORMS } from './forms';
import { MORE_FORMS } from './more-forms';

const SEEDS = 20;
const cases = [...FORMS, ...MORE_FORMS].flatMap(([value, texts]) =>
  texts.map((form) => ({ form, value })),
);

describe('secrets in the forms that people write', () => {
  it.each(cases)('$form', ({ form, value }) => {
    for (let seed = 1; seed <= SEEDS; seed++) {
      const secret = value(fakes(seed));
      const redacted = new Redactor().text(form.replaceAll('§', () => secret));
      expect(leaks(redacted, secret), redacted).toBe(false);
      expect(new Redactor().text(redacted)).toBe(redacted);
    }
  });
});

describe('look-alikes', () => {
  const fake = fakes(7);
  it.each([
    'req.Header.Set("Authorization", "Bearer "+t.token)',
    'const cachedTokens = this.#store.getTokens(filePath);',
    'type CommaToken = CommaToken$1;',
    'const PREV_TOKEN = /^[)\\]}>]$/u;',
    '{month:!0,password:!0,range:!0,search:!0}',
    'HEX_PAT = "[0-9A-Fa-f]{1,4}"',
    'Pass `--dry-run` to report only.',
    'password: z.string().min(8),',
    'password: input2,',
    'docker run -u app -p 127.0.0.1:8080:80 web',
    'git log -u -p 3f2a91bc',
    'mkdir -p build-2024-01',
    'sudo -u app mkdir -p /srv/app2024/v10',
    'sudo -u app mkdir -p backup2024',
    'chown root:wheel /srv',
    'chown -R root:docker1000 /srv',
    'password = entered_password',
    '"password": "Enter your password"',
    "'password' => 'required|min:8'",
    'The password is hashed with bcrypt and sha256.',
    'Use the --password option to sign in.',
    'docker run --name mysql -p 3306:3306 mysql:8',
    `cache key: setup-1-x86_64-linux-${fake.hex(64)}`,
    `The token bug was fixed in ${fake.hex(40)}.`,
    `https://example.org/document/d/${fake.urlSafe(44)}/edit`,
    `/tmp/out/tool-results/toolu_01${fake.alphanumeric(22)}.txt`,
    `"requestId": "${fake.alphanumeric(28)}"`,
    'gcloud secrets versions access 3 --secret api-prod-2',
    'docker service create --secret db_conn --name web nginx',
    'az keyvault secret show --vault-name Contoso2024',
    'kubectl logs -l app -p web-7d4b9c',
    `git diff ${fake.hex(40)} -- src/secret.ts`,
    `git revert ${fake.hex(40)} # broke the password form`,
    `Add token refresh (${fake.hex(40)})`,
    'secrets:\n  - db_password\n  - api_key_v2',
    'f"Server=db;Password={cfg.password};"',
    'test admin::tests::expired_state_2 ... ok',
    'let private_key = vec![0u8; 32];',
    'shared_key = hkdf_sha256(ikm, salt=empty)',
    'auth failed, so npm install -g @github/copilot-win32-x64',
    'dolt branch -vv\n* main tpfv4ndrna5dlekpea8nn6qumebngn4f update',
    `CLOUDFLARE_ACCOUNT_ID=${fake.hex(32)}`,
    `NODE_CHECKSUM=${fake.hex(64)}`,
    'HTMLInputElementEventListenerOptions2',
  ])('keeps %s', (text) => expect(new Redactor().text(text)).toBe(text));
});
