import { EVENT_KINDS, EVENTS } from '../model/events';
import { allFields, choice } from '../model/field';
import { MARK } from '../model/mark';
import { THREAD } from '../model/thread';

export type Fields = Record<string, unknown>;
/** Gets a text, the name that it stands under and the object that holds it. */
type Change = (text: string, name: string, owner: Fields) => string;

const FIELDS = allFields([...Object.values(EVENTS), { kind: choice(EVENT_KINDS) }, THREAD, MARK]);

/** With the ids that only stored threads, summaries and entries hold. */
const ID_NAMES = new Set(['chunks', 'threads', 'option']);
const CHOICES = new Map<string, string[]>();
for (const [name, field] of FIELDS) {
  if (field.holds === 'id' || field.holds === 'node') ID_NAMES.add(name);
  if (field.holds === 'choice') CHOICES.set(name, [...(CHOICES.get(name) ?? []), ...field.choices]);
}
const DIGEST = /^[0-9a-f]{16}(?:\.(?:[a-z]{1,12}|\d{1,6}|[0-9a-f]{16})){0,4}$/;
const OWN_WORD = /^[a-z-]{1,16}$/;

/** Our own ids and enumerations must survive a user's word that happens to equal one. */
function isStructure(text: string, key: string, owner: Fields): boolean {
  if (ID_NAMES.has(key)) return DIGEST.test(text) || text === 'session';
  if (key === 'format' || key === 'state') return OWN_WORD.test(text);
  // A mark's `note` is the user's text.
  return CHOICES.get(key)?.includes(text) === true && (key !== 'note' || owner.kind === 'note');
}

function visit(value: unknown, key: string, owner: Fields, change: Change): unknown {
  if (typeof value === 'string') {
    if (value === '' || isStructure(value, key, owner)) return value;
    return change(
      value,
      key === 'value' && typeof owner.name === 'string' ? owner.name : key,
      owner,
    );
  }
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) {
    let copy: unknown[] | undefined;
    for (let index = 0; index < value.length; index++) {
      const item = visit(value[index], key, owner, change);
      if (item !== value[index]) (copy ??= value.slice())[index] = item;
    }
    return copy ?? value;
  }
  const fields = value as Fields;
  let copy: Fields | undefined;
  for (const name in fields) {
    const before = fields[name];
    if (typeof before !== 'string' && typeof before !== 'object') continue;
    const field = visit(before, name, fields, change);
    if (field !== before) (copy ??= { ...fields })[name] = field;
  }
  return copy ?? value;
}

/** Changes every text in data of our model's shape, copying only what changes. */
export function mapText<T>(value: T, change: Change): T {
  return visit(value, '', {}, change) as T;
}
