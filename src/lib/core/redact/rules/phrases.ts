import { looksRandom } from '../randomness';
import { anyOf, endOf, type Finding, GUTTER, lineEnd, list, matchAt, type Rule } from '../rule';
import {
  isExpression,
  isKeyword,
  isPlainData,
  isStandIn,
  looksGenerated,
  looksMadeUp,
  mayBePassword,
} from '../values';
import { readLiteral } from './literal';

type Accept = (value: string) => boolean;

const anything: Accept = (value) => value.length >= 3 && !isKeyword(value);
const madeUp: Accept = (value) => looksMadeUp(value) && !isPlainData(value) && !value.includes(' ');

/** A fixed turn of phrase that opens with a trigger. `lead` ends where the secret starts. */
function phrase(kind: string, triggers: string[], lead: string, accept: Accept): Rule {
  const pattern = new RegExp(lead, 'iy');
  return {
    triggers,
    find(text, { start }, found) {
      const opens = endOf(pattern, text, start);
      if (opens < 0) return 0;
      const { value, quoted, ...span } = readLiteral(text, opens);
      const isSecret = accept(value) && !isStandIn(value) && (quoted || !isExpression(value));
      if (isSecret) found.push({ ...span, kind });
      return isSecret || value.length > 200 ? span.end : opens;
    },
  };
}

/** A pattern whose first group is the secret. It may look behind the trigger. */
function captured(kind: string, triggers: string[], source: string, accept: Accept): Rule {
  const pattern = new RegExp(source, 'dy');
  return {
    triggers,
    find(text, trigger, found) {
      const match = matchAt(pattern, text, trigger.start);
      const [start = 0, end = 0] = match?.indices?.[1] ?? [];
      const value = match?.[1] ?? '';
      if (match && !isStandIn(value) && accept(value)) found.push({ start, end, kind });
      return end;
    },
  };
}

const AUTHORITY = /(?:[^\s/"'`<>:]|:(?!\/\/)){1,600}/y;
/** A password with a slash in it, which is not valid but is written all the same. */
const SLASHED = /[\w.-]{1,64}:(?!\d{1,5}\/)[^\s"'`<>@:]{1,100}@(?=[\w.-]+(?:[:/?\s"']|$))/y;

/** What `head -c` or a preview leaves of a database's URL, where the cut falls before the `@`. */
const CUT_SHORT =
  /(?<=\b(?:postgres(?:ql)?|mysql|mariadb|mongodb|rediss?|amqps?|mssql|smtps?|clickhouse|neo4j)(?:\+\w{1,12})?:\/\/)[\w.%-]{0,80}:(?!\d{1,5}(?![\w%!*])|(?:port|pass(?:word)?|memory)\b|[A-Z_]+\b)([^\s/"'`<>@:,;)…]{4,200}?)(?=\.{3}|[\s"'`…]|$)/dy;

const cutUrlPassword: Rule = {
  triggers: ['://'],
  find(text, trigger, found) {
    const match = matchAt(CUT_SHORT, text, trigger.end);
    const [start = 0, end = 0] = match?.indices?.[1] ?? [];
    if (match && !isStandIn(match[1] ?? '') && !/^[$%{[]/.test(match[1] ?? ''))
      found.push({ start, end, kind: 'password' });
    return 0;
  },
};

const urlPassword: Rule = {
  triggers: ['://'],
  find(text, { end: opens }, found) {
    const authority = matchAt(AUTHORITY, text, opens)?.[0] ?? '';
    const userInfo = authority.includes('@')
      ? authority
      : (matchAt(SLASHED, text, opens)?.[0] ?? '');
    const at = userInfo.lastIndexOf('@');
    if (at < 0) return 0;
    const colon = userInfo.slice(0, at).indexOf(':');
    const [user, value] = [userInfo.slice(0, Math.max(0, colon)), userInfo.slice(colon + 1, at)];
    if (looksGenerated(user)) found.push({ start: opens, end: opens + colon, kind: 'token' });
    const isExample = /^\[?user(?:name)?:(?:pass|password|passwd|pwd)$|^\[|[\\(]\w?[+?]/i.test(
      `${user}:${value}`,
    );
    if (value === '' || isExample || isStandIn(value) || (colon < 0 && !looksGenerated(value)))
      return 0;
    const decoded = value.replace(/%([0-7][\da-f])/gi, (_, hex: string) =>
      String.fromCharCode(parseInt(hex, 16)),
    );
    found.push({
      start: opens + colon + 1,
      end: opens + at,
      kind: colon < 0 ? 'token' : 'password',
      value: decoded,
    });
    return 0;
  },
};

const COOKIE_HEADER = /(?:cookies?|-b)["']?[ \t]{0,4}[:= ][ \t]{0,4}["']?(?=[\w.-]{1,80}=)/iy;
const COOKIE = /([\w.-]{1,80})=([^\s;"',]*)(?:; ?)?/y;

const cookies: Rule = {
  triggers: ['cookie', '-b '],
  find(text, { start }, found) {
    let read = endOf(COOKIE_HEADER, text, start);
    for (let match; read >= 0 && (match = matchAt(COOKIE, text, read)); read += match[0].length) {
      const [, name = '', value = ''] = match;
      const tells =
        /sess|sid|auth|token|jwt|remember|login|[cx]srf/i.test(name) && looksMadeUp(value);
      const opens = read + name.length + 1;
      if ((tells || looksGenerated(value)) && !isStandIn(value) && !isPlainData(value)) {
        found.push({ start: opens, end: opens + value.length, kind: 'cookie' });
      }
    }
    return read;
  },
};

const SECRET_MANIFEST = /kind"?: ?"?Secret\b/y;
const DOCUMENT_END = /\n[^\n]{0,12}---|kind"?: |$/g;
const DATA_HEADER = new RegExp(String.raw`^${GUTTER}( *)"?(?:data|stringData)"?: ?\{?\r?$`, 'm');
const DATA_ENTRY = new RegExp(String.raw`\n${GUTTER}( +)"?[\w.-]+"?: +`, 'y');

function findEntries(text: string, from: number, to: number, found: Finding[]): void {
  const header = DATA_HEADER.exec(text.slice(from, to));
  if (!header) return;
  let read = from + header.index + header[0].length;
  for (let entry; (entry = matchAt(DATA_ENTRY, text, read)); read = lineEnd(text, read + 1)) {
    if ((entry[1]?.length ?? 0) <= (header[1]?.length ?? 0)) break;
    const { start, end, value } = readLiteral(text, read + entry[0].length);
    if (anything(value) && !isStandIn(value)) found.push({ start, end, kind: 'secret' });
  }
}

/** Every value of a Kubernetes Secret. `kubectl get` prints the data before the kind. */
const secretManifest: Rule = {
  triggers: ['kind: Secret', 'kind": "Secret'],
  find(text, { start, end }, found) {
    if (endOf(SECRET_MANIFEST, text, start) < 0) return 0;
    const opens = Math.max(0, start - 20_000, text.lastIndexOf('kind', start - 1));
    const closes = matchAt(DOCUMENT_END, text, end)?.index ?? text.length;
    findEntries(text, opens, closes, found);
    return closes;
  },
};

const Q = `["']`;
const ARGUMENT = String.raw`(?:"[^"\n]{0,200}"(?:\.\w{1,12}\(\))?|'[^'\n]{0,200}'|[\w.$]{1,60}|\{[^{}\n]{0,200}\}),\s{0,20}`;
const LOGINS =
  'login( signIn( authenticate( auth( Credential( Credentials( Credentials::new( AndPassword( auth=(';

export const phrases: Rule[] = [
  urlPassword,
  cutUrlPassword,
  // A credential in the middle of a link's path.
  captured(
    'token',
    list('/token/ /key/ /apikey/ /api-key/ /api_key/ /secret/ /webhook/ /hook/'),
    String.raw`(?<=//\S{1,200})/[\w-]+/([\w-]{20,200})(?![\w.-])`,
    looksGenerated,
  ),
  // The code that an OAuth provider hands back, and an Azure function's key.
  captured('token', ['?code=', '&code='], String.raw`.code=([\w%./~=-]{16,2000})`, looksGenerated),
  // `sed` puts a value in place of a stand-in that is named after it.
  captured(
    'secret',
    ["'s/", '"s/'],
    String.raw`.s/[^/\n]{0,60}(?:KEY|TOKEN|SECRET|PASS)[^/\n=]{0,30}/([^/\s="']{8,200})/`,
    madeUp,
  ),
  cookies,
  // A line of the cookie files that curl and wget write.
  captured(
    'cookie',
    ['TRUE\t0', 'FALSE\t0'],
    String.raw`[A-Z]+\t\d{1,12}\t[\w.-]{1,80}\t([^\s"]{12,4000})`,
    (value) => looksGenerated(value) || madeUp(value),
  ),
  secretManifest,
  phrase(
    'pin',
    ['pin is ', 'code is '],
    String.raw`(?<=\b)(?:pin|(?<=(?:pin|2fa|otp|backup|recovery|security) )code) is `,
    (value) => /^\d{4,8}$/.test(value),
  ),
  captured(
    'api-key',
    ['-u '],
    String.raw`-u ["']?([\w-]{20,200}):(?=["'\s]|[xX]\b)`,
    looksGenerated,
  ),
  // A stream's address ends in its key.
  captured(
    'api-key',
    ['rtmp'],
    String.raw`rtmps?://(?:[\w.:-]{1,80}/){2,4}([\w-]{16,200})`,
    madeUp,
  ),
  // Bundler keeps an account and its password under the name of a host.
  captured(
    'password',
    ['BUNDLE_', 'bundle config '],
    String.raw`(?:BUNDLE_\w{1,60}__\w{1,30}(?:=|: )|bundle config (?:\S{1,20} ){0,2}\S{1,80}\.\S{1,80} )["']?([\w.-]{1,80}:(?!/)[^\s"']{4,200})`,
    anything,
  ),
  phrase(
    'token',
    ['bearer '],
    String.raw`\bbearer +(?!["'] ?[+.,)]|\|)(?=\S{8})`,
    (value) => value.length >= 8 && madeUp(value.replace(/\*\*$/, '')),
  ),
  // A provider's own scheme, such as `GenieKey`.
  phrase(
    'token',
    ['authorization'],
    String.raw`authorization["']?: ?["']?[\w-]{2,30} +`,
    (value) => looksGenerated(value) && !/=./.test(value),
  ),
  // What follows an API's version directly is a key: an id would follow the name of its collection.
  captured(
    'api-key',
    ['/v0/'],
    String.raw`(?<=//[\w.-]{1,100})/v\d/([\da-f]{24,64})(?![\w.-])`,
    looksGenerated,
  ),
  phrase(
    'token',
    ['basic '],
    String.raw`\bbasic +(?=[A-Za-z\d+/]{12})`,
    (value) => looksRandom(value) && value.length % 4 === 0,
  ),
  phrase(
    'password',
    ['identified '],
    String.raw`identified (?:with \w{1,40} )?(?:by|(?<!identified )as|as(?! \w{1,4}\b)) (?:password )?(?=${Q}|\w+\d)`,
    anything,
  ),
  phrase(
    'password',
    ['password '],
    String.raw`(?<=(?:with|login|encrypted|set) )password (?=')`,
    anything,
  ),
  phrase(
    'password',
    ['SecureString '],
    String.raw`(?<=ConvertTo-)SecureString (?:-\w{1,20} ){0,3}`,
    anything,
  ),
  // Japanese typed in Latin letters, which has no spaces between its words.
  phrase(
    'password',
    ['pwdha ', 'pwdwa ', 'passwordha ', 'passwordwa ', 'pasuwa-do'],
    String.raw`(?:pwd|password|pasuwa-do) ?[hw]a (?=\S+ desu)`,
    anything,
  ),
  phrase('password', [' pass:'], String.raw`(?<=-pass(?:in|out|word)?) pass:`, anything),
  phrase(
    'password',
    list(LOGINS),
    String.raw`[a-z=:]+\(\s{0,20}(?:auth, )?${ARGUMENT}(?=${Q})`,
    madeUp,
  ),
  phrase(
    'password',
    ['connect(', 'connection(', 'PDO(', 'mysqli(', 'Sequelize('],
    String.raw`[a-z]+\(\s{0,20}(?:${ARGUMENT}){2}(?=${Q})`,
    (value) => anything(value) && !isPlainData(value),
  ),
  phrase(
    'secret',
    ['jwt.', 'createHmac('],
    String.raw`(?:jwt\.(?:sign|verify|encode|decode)|createHmac)\(${ARGUMENT}(?=b?${Q})`,
    anything,
  ),
  phrase(
    'secret',
    ['hmac.new(', 'Fernet(', 'hashpw(', 'bcrypt.hash(', 'SecretKeySpec('],
    String.raw`[a-z.]+\((?=b?${Q})`,
    anything,
  ),
  phrase(
    'password',
    ['secret 0 ', 'password 0 '],
    String.raw`(?<=(?:enable|username \S{1,40}(?: privilege \d\d?)?) )[a-z]+ \d `,
    anything,
  ),
  phrase('password', ['community '], String.raw`(?<=snmp-server |r[ow])community `, anything),
  captured('password', ['@tcp(', '@unix('], String.raw`(?<=\w:([^\s:"'\x60]{1,100}))@`, anything),
  // `user:password@host/`, where the scheme is missing or mistyped.
  captured(
    'password',
    ['@'],
    String.raw`@(?!sha\d)(?=[a-z][\w.-]{0,80}(?:[/\s]|:\d|$))(?<!mailto:\S{1,100})(?<=\w:([^\s:/"'\x60]{6,100})@)`,
    mayBePassword,
  ),
  captured('password', ['thin:'], String.raw`thin:\w{1,40}/([^\s@]{1,100})@`, anything),
  captured(
    'password',
    [':0000:'],
    String.raw`(?<=(?:^|[\s"'+>→:-])[A-Za-z\d*][\w.*-]{0,100}):(?:543\d|6432|6543):[\w*-]{1,60}:[\w*.@-]{1,60}:([^\s"']{3,100})(?=\r?\n|$|["'])`,
    anything,
  ),
  captured(
    'webhook',
    ['hooks.slack.com/'],
    String.raw`hooks\.slack\.com/\w{1,12}/(?:[A-Z\d]{1,20}/){2,3}(\w{16,})`,
    anything,
  ),
  captured(
    'webhook',
    ['/webhooks/0', '/incomingwebhook/'],
    String.raw`/(?:webhooks/\d{15,22}|IncomingWebhook)/([\w/-]{24,})`,
    anything,
  ),
  captured('webhook', ['/deploy/prj_'], String.raw`/deploy/prj_\w{12,40}/(\w{8,40})`, anything),
  captured(
    'api-key',
    ['infura.io/', 'hc-ping.com/', 'quiknode.pro/'],
    String.raw`[a-z.-]+/(?:(?:ws/)?v3/)?([\da-f-]{32,40})\b`,
    anything,
  ),
  captured(
    'secret',
    ['key = [', 'key = {', 'key[] = {', 'secret = ['],
    String.raw`\w+(?:\[\])? = [[{]\s{0,40}((?:(?:0x[\da-fA-F]{2}|\d{1,3}),\s{0,40}){15,128}\w{1,4})`,
    anything,
  ),
  captured(
    'password',
    ['AUTH '],
    String.raw`AUTH (?:${anyOf('PLAIN default')} )?([!-~]{6,200})(?=\r?\n|$)`,
    madeUp,
  ),
];
