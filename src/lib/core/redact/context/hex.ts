import { isUuid } from '../randomness';
import { anyOf, endOf, isDigit, lineBefore, type Span } from '../rule';
import { meaningOf } from '../rules/names';
import { isSecretHere, type Look } from './judge';
import type { Surroundings } from './surroundings';

/** A hex or UUID body at the end of a run, with the run's words before it. */
const BODY = /(?<=^|[/_+-])(?:(?:0x)?[\da-f]{24,}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/i;
const MAX_RUN = 300;

const KEY_PREFIX = new RegExp(
  `^(?:[a-z\\d]{1,12}[_-])?${anyOf('[srap]k tok sec api pat live')}(?:[_-][A-Za-z\\d]{2,8})?[_-]$`,
);
/** Names that programs give to hashes and to objects. */
const NOT_A_VENDOR =
  /^(?:sha|md5|blake|hash|digest|cache|build|tmp|temp|blob|layer|chunk|image|file|lock|test|main|run|tx|id|msg|req|res|call|rs|fc|ws|ctc|cmp|cntr|ig|mcp|trace|span|docker|container|node|event|item|data)/;

function hasKeyPrefix(prefix: string, body: string): boolean {
  if (body.length < 32) return false;
  if (KEY_PREFIX.test(prefix))
    return !prefix.startsWith('pk_live') && !prefix.startsWith('pk_test');
  if (/^(?:[a-z]+[_-]){0,3}(?:key|token|secret)[_-]$/i.test(prefix)) return !!meaningOf(prefix);
  const isLong = body.length === 48 || body.length === 64;
  return isLong && /^[a-z]{2,12}_$/.test(prefix) && !NOT_A_VENDOR.test(prefix);
}

/** In a path only the step before a value speaks of it, and `/keys/…` leads to a key's id. */
const LINK_PATH = new RegExp(
  String.raw`(?:/(?:${anyOf('[\\w-]*(?:key|token|secret) [\\w-]*hooks? webhook-test ping push reset(?:[_-]password)? password[_-]reset invit(?:e|ation) magic(?:-link)? verify(?:-email)? confirm activate login auth')})|//(?:hooks?|webhooks?)\.\S*)/$`,
  'i',
);
/** Images are tagged with commits: `ghcr.io/shop/auth-api:…`. */
const AFTER_IMAGE = /(?<=\w\/[\w.-]{1,80}(?<!key|token|secret):)/iy;
const IN_LINK = /\/\/\S*$|\b(?:GET|POST|PUT) \/\S*$/;

/** Keys of several hex parts, each of which alone would pass for a hash. */
const COMPOUND = new RegExp(
  `(?:${[
    String.raw`[\da-f]{32}-[\da-f]{8}-[\da-f]{8}`,
    String.raw`[\da-f]{32}\.(?=[a-z\d]{0,15}[A-Z])[A-Za-z\d]{16}`,
    String.raw`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}[:.][\da-f]{32}(?:[\da-f]{8})?`,
    String.raw`[\da-f]{24}:[\da-f]{64}`,
    // Airtable's. The part before the dot is only the token's id.
    String.raw`(?<=\bpat[A-Za-z\d]{14}\.)[\da-f]{64}`,
  ].join('|')})(?![\\w-]|\\.\\w)`,
  'y',
);

/** Where such a key ends, if one starts here. */
export const compoundKeyEnd = (text: string, start: number): number =>
  isHexAt(text, start + 1) && isHexAt(text, start + 3) ? endOf(COMPOUND, text, start) : -1;

export function endsInHex(text: string, end: number): boolean {
  for (let index = end - 12; index < end; index++) if (!isHexAt(text, index)) return false;
  return true;
}

function isHexAt(text: string, index: number): boolean {
  const code = text.charCodeAt(index);
  return isDigit(code) || ((code | 32) >= 97 && (code | 32) <= 102);
}

const lookOf = (body: string): Look =>
  isUuid(body) || body.length === 40 || body.length === 24 ? 'id' : 'hex';

/**
 * Where the secret in a run starts, if the run ends in hex or a UUID that is one. Those are nearly
 * always hashes and ids, so only a prefix or the surroundings can tell.
 */
export function hexKeyIn(surroundings: Surroundings, { start, end }: Span): number | undefined {
  const { text } = surroundings;
  const run = text.slice(Math.max(start, end - MAX_RUN), end);
  const body = BODY.exec(run)?.[0];
  if (!body || !/\d/.test(body) || !/[a-f]/i.test(body) || /0{12}|^0x.{40}$/.test(body))
    return undefined;
  if (/^(?:\.[a-z]|\\|:\/)/.test(text.slice(end, end + 2))) return undefined;
  const opens = end - body.length;
  const prefix = run.slice(0, -body.length).replace(/^[+-]/, '');
  if (prefix.endsWith('/')) {
    const before = lineBefore(text, opens, 200);
    return IN_LINK.test(before) && LINK_PATH.test(before) ? opens : undefined;
  }
  if (hasKeyPrefix(prefix, body)) return end - run.length + run.indexOf(prefix);
  const isPartOfName =
    endOf(AFTER_IMAGE, text, start) >= 0 ||
    /[@\\#.]$|\w\[$/.test(text.slice(Math.max(0, start - 2), start)) ||
    /\/|-.*-|_.*_.*_/.test(prefix) ||
    NOT_A_VENDOR.test(prefix);
  const span = { start: opens - prefix.length, end };
  const look = prefix ? 'id' : lookOf(body);
  return !isPartOfName && isSecretHere(surroundings, { ...span, look }) ? span.start : undefined;
}
