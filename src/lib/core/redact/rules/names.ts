import { anyOf, list } from '../rule';

/**
 * How much a name says about its value. Under `password` any word is one; under `token` it must not
 * be plain words; under `hint` it must be plainly generated.
 */
export type Strength = 'password' | 'token' | 'hint';

export interface Meaning {
  kind: string;
  strength: Strength;
  /** Under this name even a UUID, or hex of a commit's length, is a secret. */
  isCertain?: true;
}

/** "Password" in the languages that most logs are written in. */
export const FOREIGN_PASSWORDS = list(`
  passwort kennwort wachtwoord contraseña contrasena senha lösenord adgangskode passord salasana
  hasło haslo heslo jelszó parola şifre пароль пароля паролем κωδικός סיסמה पासवर्ड รหัสผ่าน
  密码 密碼 口令 パスワード 暗証番号 비밀번호 비번 암호 패스워드 clave mdp`).concat(
  'mot de passe',
  'mật khẩu',
  'kata sandi',
  'كلمة المرور',
);

export const FOREIGN_KEYS = list(
  'schlüssel clé chave chiave ключ токен секрет 密钥 密鑰 秘钥 令牌 トークン キー 토큰 시크릿 키',
);

/** Every name that `meaningOf` accepts holds one of these. */
export const NAME_TRIGGERS =
  list(`pass pwd pw psw pssw pasw psk pin secret token key auth cred salt pepper sig sid
  jwt bearer hmac seed mnemonic otp cvv cvc _pat licen appid sonar.login sonar_login api_hash`).concat(
    FOREIGN_PASSWORDS,
    FOREIGN_KEYS,
  );

/** Words after the telling one that leave it the same thing: `DB_PASSWORD_PROD`. */
const QUALIFIER = `(?:_?\\d+|_${anyOf(`value val str string text plain plaintext raw data base b64 base64
  hex prod production dev staging test live local old new current default confirm confirmation
  admin root primary secondary [a-z]`)})*$`;
const ending = (words: string): RegExp => new RegExp(`${anyOf(words)}${QUALIFIER}`, 'u');

export const PASSWORD: Meaning = { kind: 'password', strength: 'password' };

const PASSWORDS =
  ending(`pass_?(?:word|wd|phrase|code)s? pa?ss?wo?r?d (?<!^|old|^c)pwd ^pwd (?:^|_|root|bind)(?:pw|psw|psk)
  (?:^|_|db|ssh|store|key|require|admin|user|root|smtp|mail|ftp|sql|pg|redis|mongo|ldap|wifi|vpn)pass masterauth authtok ^key_material
  ${FOREIGN_PASSWORDS.map((word) => word.replaceAll(' ', '_?')).join(' ')}`);
const SECRET = ending(`secrets? secret_?(?:access_)?key (?:signing|encryption|master)_?key mnemonic
  (?:seed|recovery)_?(?:phrase|words)`);
const TOKEN = ending(`tokens? (?:^|_)(?:cred(?:ential)?s?|jwt|bearer|pepper|authorization|totp)
  (?:api|app|access|account|auth|private|priv|client|consumer|shared|licen[sc]e|subscription|service|role|admin|deploy|session|hmac|aes|crypto?|ssh|write|stream|integration|product|activation|recovery|unseal)_?keys?
  ${FOREIGN_KEYS.join(' ')}`);
const CODE = ending('(?:^|_)(?:pin|pin_?code|cvv|cvc|otp)');
const HINT =
  ending(`keys? (?:^|_)(?:auth|salt|sig|hmac|seed|sid|pat|appid|licen[sc]e) sessid jsessionid
  (?:amz|goog|access|shared|oauth)_signature`);
const SOMEWHERE = /(?:^|_)(?:password|passwd|secret|token|api_?key|credentials?|jwt|hmac)_/;
/** Names that sound harmless, under which Vault, SonarQube and Telegram keep a credential. */
const MISNAMED = /(?:^|_)secret_id$|sonar_login$|(?:^|_)api_hash$/;

/** Before "key" or "token", these make it one that opens nothing. */
export const HARMLESS_KINDS = list(`public pub publishable site cache primary foreign sort partition
  idempotency row object s3 storage file unique index lookup map group dedup dedupe query item host
  translation i18n hot short page next continuation sync cancel cancellation max min num total input
  output eos bos pad unk design task job entity record message thread node issue lock parent event
  trace blob asset duplicate missing unexpected restore shard recv`);

/** Keys and tokens that open nothing, and names of things about a secret. */
const HARMLESS = new RegExp(
  [
    `(?:^|_)(?:${HARMLESS_KINDS.join('|')}|(?<!pagerduty_|pd_)routing)_?(?:key|token)s?$`,
    `_${anyOf(`ids? names? path file dir url uri endpoint type kind length len size count limit ttl
      field label header prefix env var ref arn version hash sha digest at`)}$`,
    '(?:^|_)(?:public_key_token|existing_secret)$',
    '(?:mon|tur|don|hoc|whis)keys?$|(?:^|_)(?:first|second|last|render|single|multi|by|did|should|all)_pass$',
  ].join('|'),
);

function interpret(name: string): Meaning | undefined {
  const words = name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/[-. ]+/g, '_')
    .replace(/^_+|_+$/g, '');
  if (MISNAMED.test(words)) return { kind: 'token', strength: 'hint', isCertain: true };
  if (HARMLESS.test(words) || name === 'PASS') return undefined;
  if (PASSWORDS.test(words)) return PASSWORD;
  if (SECRET.test(words)) return { kind: 'secret', strength: 'password' };
  if (TOKEN.test(words))
    return { kind: words.includes('key') ? 'api-key' : 'token', strength: 'token' };
  if (CODE.test(words)) return { kind: 'pin', strength: 'hint' };
  return HINT.test(words) || SOMEWHERE.test(words)
    ? { kind: 'secret', strength: 'hint' }
    : undefined;
}

/** Logs use the same few names over and over. */
const MOST_REMEMBERED = 4096;
const remembered = new Map<string, Meaning | null>();

/** What a variable, field, header or flag of this name holds, if that is a secret. */
export function meaningOf(name: string): Meaning | undefined {
  let meaning = remembered.get(name);
  if (meaning === undefined) {
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    remembered.set(name, (meaning = interpret(name) ?? null));
  }
  return meaning ?? undefined;
}
