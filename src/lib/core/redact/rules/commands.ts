import { isHex } from '../randomness';
import {
  endOf,
  isAlphanumeric,
  JUDGED_LENGTH,
  lineBefore,
  list,
  matchAt,
  type Rule,
} from '../rule';
import { isKeyword, isPlainData, isStandIn, mayBePassword } from '../values';
import { readLiteral } from './literal';

/** The rest of one command: across continued lines and quoted text, up to `;`, `|` or `&&`. */
const COMMAND = /(?:\\\r?\n|"[^"\n]{0,400}"|'[^'\n]{0,400}'|[^\n;|&]|[;|&](?![\s|&])){0,4000}/y;
const WORD = String.raw`[^\s-]\S{0,200} +`;
const FLAGS = String.raw`(?:-\S{1,20} +){0,4}`;

/**
 * Programs that take a password without naming it. Each pattern ends where the password's argument
 * starts; a separator after it means that the argument is `user`, the separator and the password.
 */
const PROGRAMS: [names: string, lead: string, separator?: string][] = [
  ['mysql mariadb', String.raw` -p(?=\S)`],
  ['7z 7za rar unrar', String.raw` -p(?=\S)`],
  ['sshpass', String.raw`^ +-p ?`],
  [
    'docker podman helm az oc cf buildah skopeo oras nerdctl',
    String.raw`\blogin\b.{0,200}? -p[ =]?`,
  ],
  ['mongo mosquitto_ cqlsh cypher-shell iscsiadm', String.raw` -(?:p|P) +(?!\d{2,5}\b)`],
  ['redis-cli valkey-cli', String.raw` (?:-a|auth|AUTH) +`],
  ['ldapsearch ldapadd ldapmodify ldapwhoami ldapdelete', String.raw` -w ?`],
  ['sqlcmd bcp ipmitool zip unzip', String.raw` -P ?`],
  ['ssh-keygen', String.raw` -[NP] +`],
  ['openssl', String.raw` -[kK] +`],
  ['security', String.raw`-(?:password|keychain)\b.{0,200}? -[wp] +`],
  [
    'htpasswd',
    String.raw` -[a-zA-Z]{0,4}(?:n[a-zA-Z]{0,3}b|b[a-zA-Z]{0,3}n)\w{0,3} +${WORD}| -[a-mo-zA-Z]{0,4}b[a-mo-zA-Z]{0,3} +${WORD}${WORD}`,
  ],
  ['rabbitmqctl', String.raw` (?:add_user|change_password) +${WORD}`],
  ['wpa_passphrase', String.raw`^ +${WORD}`],
  [
    'vault ngrok wandb snyk',
    String.raw`^ +(?:login|auth|operator unseal|config add-authtoken) +${FLAGS}(?=\S{16})`,
  ],
  ['mc', String.raw`^ alias set ${WORD}${WORD}${WORD}`],
  ['net', String.raw`^ (?:user |use .{0,200}?/user:)${WORD}(?=\S{0,40}\d)`],
  ['xfreerdp wfreerdp', ' /p:'],
  [
    'curl wget http lftp',
    String.raw` (?:-[a-zA-Z]{0,4}[uUa] ?|--(?:proxy-)?user[ =]|--auth[ =])`,
    ':',
  ],
  ['lftp', ' -u ?', ','],
  ['smbclient rpcclient', String.raw` -U ?`, '%'],
  ['sqlplus expdp impdp', String.raw`^ +${FLAGS}`, '/'],
];

function program([names, lead, separator]: (typeof PROGRAMS)[number]): Rule {
  const pattern = new RegExp(lead, 'gs');
  // Where the password's place is fixed, the rest of the command need not be read.
  const opening =
    lead.startsWith('^') &&
    new RegExp(
      `(?:${lead.slice(1)})${separator ? `(?=[^\\s${separator}]{0,80}${separator})` : ''}`,
      'ys',
    );
  // A short program name occurs inside many words, so its trigger includes the space after it.
  const triggers = list(names).map((name) => (name.length <= 4 ? `${name} ` : name));
  return {
    triggers,
    find(text, trigger, found) {
      if (isAlphanumeric(text.charCodeAt(trigger.start - 1))) return 0;
      const from = text[trigger.end - 1] === ' ' ? trigger.end - 1 : trigger.end;
      const end = opening ? from : endOf(COMMAND, text, from);
      const starts = opening
        ? [endOf(opening, text, from)].filter((index) => index >= 0)
        : [...text.slice(from, end).matchAll(pattern)].map(
            (match) => from + match.index + match[0].length,
          );
      let covered = 0;
      for (const opens of starts) {
        if (opens < covered) continue;
        const argument = readLiteral(text, opens);
        const skip = separator ? argument.value.indexOf(separator) + 1 : 0;
        let value = argument.value.slice(skip);
        if (separator === '/') value = value.replace(/@[^@]*$/, '');
        const isOther =
          /^-|^[\d.]+:\d+$|^<|^\d?>|^pass(?:word)?$/.test(value) ||
          isKeyword(value) ||
          isPlainData(value);
        if ((separator && skip === 0) || value.length < 3 || isOther || isStandIn(value)) continue;
        const start = argument.start + skip;
        const closes = separator === '/' ? start + value.length : argument.end;
        found.push({ start, end: closes, kind: 'password' });
        // A quote that never closes would give a long value for every flag in it, all nearly alike.
        covered = closes - JUDGED_LENGTH;
      }
      return Math.max(end, covered);
    },
  };
}

const ECHOED = /(?:echo|printf) +(?:-n +|'%s' +)?(["']?)([^\n|]{3,200}?)\1 *\|[^|]*$/d;

const NEXT_PIPE = /\||$/g;

/** A password that is piped into a program. */
const piped: Rule = {
  triggers: [
    '--password-stdin',
    'sudo -S',
    'chpasswd',
    'passwd --stdin',
    '--with-token',
    'secret create',
    'secret put',
    'secret set',
    'secrets set',
    'secrets create',
    'versions add',
    'env add',
    '--passphrase-fd',
    '--token-stdin',
    '--with-api-key',
    'kinit ',
    ' su -',
    'cryptsetup ',
  ],
  find(text, { start }, found) {
    if (text.startsWith('sudo -s', start)) return 0;
    const before = lineBefore(text, start, 300);
    if (!before.includes('|')) return matchAt(NEXT_PIPE, text, start)?.index ?? 0;
    const match = ECHOED.exec(before);
    const [opens = 0, closes = 0] = match?.indices?.[2] ?? [];
    const user = text.startsWith('chpasswd', start) ? before.indexOf(':', opens) + 1 : opens;
    if (user < opens || user >= closes || isStandIn(before.slice(user, closes))) return 0;
    // An environment holds settings too.
    if (text.startsWith('env add', start) && !mayBePassword(before.slice(user, closes))) return 0;
    const offset = start - before.length;
    found.push({ start: offset + user, end: offset + closes, kind: 'password' });
    return 0;
  },
};

/** A line up to the name of a new folder or of a group, which can look like a password. */
const BEFORE_NAME = /\b(?:mkdir -p |chown (?:-R )?(?:admin|root):)$/;

const isPasswordArgument = (value: string): boolean =>
  mayBePassword(value) && !isHex(value) && !/^[\w.-]*:\d|^[-:]|\//.test(value);

/** On a line that matches `context`, the argument after the trigger, if it looks like a password. */
function argumentAfter(triggers: string[], context: RegExp): Rule {
  const fits = (before: string): boolean => context.test(before) && !BEFORE_NAME.test(before);
  return {
    triggers,
    find(text, trigger, found) {
      const { start, end, value } = readLiteral(text, trigger.end);
      if (isPasswordArgument(value) && fits(lineBefore(text, trigger.end, 200)))
        found.push({ start, end, kind: 'password' });
      // A quoted argument may be a command with a password of its own.
      return /["']/.test(text.charAt(start - 1)) && value.includes(' ') ? start : end;
    },
  };
}

/** No list of programs is complete, but most take a password in one of these ways. */
const unlisted: Rule[] = [
  argumentAfter(
    [' -p ', ' -pw '],
    / -[uU] |(?<!kubectl .*) -l | --user|\b(?:login|useradd|usermod|adduser)\b/,
  ),
  argumentAfter(['<<< '], /pass|sudo -S|login|unlock/),
  argumentAfter([' -A ', ' -X '], /\bsnmp\w+ /),
  argumentAfter([' key=', ' key '], /ssid|wlan|wifi|\boption key/i),
  argumentAfter(['admin:', 'root:'], /(?:^|[\s"'`=])(?:admin|root):$/),
];

export const commands: Rule[] = [...PROGRAMS.map(program), piped, ...unlisted];
