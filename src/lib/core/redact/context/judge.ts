import { lineBefore, type Span } from '../rule';
import type { Cue } from './cues';
import { BESIDE, type Surroundings } from './surroundings';

/**
 * For each look that a value can have: from how many words away each cue makes it a secret. The
 * more often a look belongs to something harmless, the nearer the cue must be.
 */
const REACH = {
  /** Hex of 25 digits or more, other than a commit's 40. */
  hex: { password: 16, key: 16, hint: 8, account: 0 },
  /** A UUID, or hex as long as a commit's hash or a database's id. */
  id: { password: 9, key: 9, hint: 2.25, account: 0 },
  /** Too short to go for its randomness alone, as `k3Vq9TzL0pXw` is. */
  random: { password: 12, key: 8, hint: 2.75, account: 3 },
  /** Letters, digits and a sign that names do not have: `Qv7!mossPine`. */
  signed: { password: 16, key: 10, hint: 10, account: 10 },
  /** `Sunny4Days` or `Maple-otter12`, which could also be a name in code. */
  capitalised: { password: 9, key: 2, hint: 1, account: 4 },
  /** `hunter22`. */
  plain: { password: 5, key: 0, hint: 0, account: 0 },
};
export type Look = keyof typeof REACH;

export interface Candidate extends Span {
  look: Look;
}

/** A hint must be this much nearer than a cue for an id. Two hints count as a key this much farther off. */
const HINT_MARGIN = 2;

const MAY_BE_NAMES: Look[] = ['id', 'capitalised', 'plain'];
/** Hashes, ids and names follow these words, and commits stand in brackets after their titles. */
const LEADS_TO_ID =
  /(?:\b(?:in|at|by|of|for|since|on|after|before|until|see|between) |\s\()[`*]{0,2}$/i;
/** These commands take commits, patterns, folders and accounts, whatever words stand among them. */
const TAKES_NAMES =
  /\b(?:git (?!config|credential)|gpg:|grep |rg |mkdir |chown |security find-)[^;|&]*$/;

/** The first argument of a service's client. */
const CLIENT =
  /\b(?:Git[Hh]ub|\w*Client|\w*A(?:pi|PI)|\w+\.(?:init(?:ialize)?|start|configure|setup))(?:\.new)?\(["']$/;
/** A cookie as browser tools list it. Elsewhere, what belongs to a session is its id. */
const SESSION_COOKIE = /name["']?: ?["']\w*(?:session|sid)["'][^{}]*value["']?: ?["']$/i;
const VARIABLE = /[A-Z][A-Z\d_]{2,}(?:=|: )["']?$/;
/** An assigned or quoted value, a flag's value, or a later argument of a command. */
const GIVEN =
  /(?:(?:\w["'\]]? ?(?::(?=[ "'])|=)|:=|=>) ?["']?|["']| --?[A-Za-z-]+ |[a-z] [\w.@-]{3,}[a-z] )$/;
/** Hex of these lengths is less often a hash than that of 40 or 64 digits. */
const KEY_LENGTHS = [32, 48];
const PASSWORD_FLAG = / [-/](?:p|P|w|pw)[ :]["']?$/;
/** How people round off a password to meet a site's rules: `Summer2024!`, `Admin@123`. */
const CLASSIC = /^[A-Z][\w-]{3,}(?:\d\d[!#$*]{1,2}|[a-z][@#]\d{3,4}!?)$/;

/** Whether a value is a secret by its place alone, as long as no cue for an id is near. */
function isInTellingPlace(before: string, value: string, look: Look): boolean {
  if (before.includes('value') && SESSION_COOKIE.test(before)) return true;
  const opensClient = before.at(-2) === '(' && CLIENT.test(before);
  if (look === 'id') return opensClient;
  if (look === 'hex')
    return (
      opensClient ||
      VARIABLE.test(before) ||
      (KEY_LENGTHS.includes(value.length) && GIVEN.test(before))
    );
  return look !== 'plain' && (PASSWORD_FLAG.test(before) || CLASSIC.test(value));
}
/** How far a cue for an id counts against a telling place. */
const PLACE_DISTANCE = 7;

/** Whether the words around a value say that it is a secret: the nearest cue decides. */
export function isSecretHere(surroundings: Surroundings, candidate: Candidate): boolean {
  const { text } = surroundings;
  const { start, end, look } = candidate;
  const before = lineBefore(text, start, 200);
  if (look !== 'hex' && look !== 'signed' && TAKES_NAMES.test(before)) return false;
  const isPlaced = isInTellingPlace(before.slice(-80), text.slice(start, end), look);
  if (!isPlaced && !surroundings.mayTell(candidate)) return false;
  const distances = surroundings.distancesTo(candidate, REACH[look].password);
  const nearest = (cue: Cue, rank = 0): number => distances[cue][rank] ?? Infinity;
  let id = Math.min(nearest('id'), look === 'signed' ? Infinity : nearest('label'));
  if (MAY_BE_NAMES.includes(look) && LEADS_TO_ID.test(before.slice(-12))) id = Math.min(id, BESIDE);

  const tells = (cue: keyof (typeof REACH)[Look], distance: number, margin = 0): boolean =>
    distance <= REACH[look][cue] && distance + margin < id;
  return (
    tells('password', nearest('password')) ||
    tells('key', Math.min(nearest('key'), nearest('hint', 1) + HINT_MARGIN)) ||
    tells('hint', nearest('hint'), HINT_MARGIN) ||
    tells('account', nearest('account'), HINT_MARGIN) ||
    (isPlaced && id > (look === 'hex' || look === 'id' ? PLACE_DISTANCE : BESIDE))
  );
}
