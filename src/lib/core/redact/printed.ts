import { meaningOf } from './rules/names';

/**
 * Commands whose whole output is a secret. Where a command names the secret, a group captures the
 * name.
 */
const PRINTS = new RegExp(
  String.raw`(?:^|&& |; |\$ )(?:${[
    String.raw`(?:echo|printenv) "?\$?\{?(\w{1,80})\}?"?`,
    String.raw`cat \S{0,200}?(?:/run/secrets/\S{1,80}|([\w.-]{1,80}?)(?:\.txt)?)`,
    String.raw`openssl rand [\w -]{1,30}|pwgen [\w -]{1,30}|\w{1,20} auth (?:print-\w{1,20}-)?token|op read \S{1,200}`,
    String.raw`security find-\w{1,20}-password [^\n]{0,200}-w[^\n]{0,100}`,
    String.raw`kubectl [^\n]{0,100}get secrets? [^\n]{0,200}\| ?base64 (?:-d|--decode)`,
    String.raw`(?:python3?|node) -[ce] [^\n]{0,100}(?:token_hex|token_urlsafe|randomBytes)[^\n]{0,60}`,
  ].join('|')})$`,
);
const MAX_COMMAND = 400;

/** Whether a shell command prints nothing but a secret. */
export function printsSecret(command: string): boolean {
  const match = command.length <= MAX_COMMAND ? PRINTS.exec(command.trim()) : null;
  const name = match?.[1] ?? match?.[2];
  if (!name) return match !== null;
  const meaning = meaningOf(name);
  return meaning !== undefined && (meaning.strength !== 'hint' || /key$/i.test(name));
}

const SECRET_WORD = /pass(?:word|phrase)|secret|token|api key|비밀번호|パスワード|密码/i;

/** Whether the end of a reply speaks of a secret, as one that asks for it does. */
export const asksForSecret = (reply: string): boolean => SECRET_WORD.test(reply.slice(-200));
