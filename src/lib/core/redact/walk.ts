import { list } from './rule';

export type Fields = Record<string, unknown>;
/** Gets a text, the name that it stands under and the object that holds it. */
type Change = (text: string, name: string, owner: Fields) => string;

const ID_FIELDS = new Set(
  list(`id parent callId within thread fullOutput node event key keptFrom option signature aliases
    anchors joins chunks threads`),
);
const ENUM_FIELDS = new Set(
  list('kind input meaning status action mode relation format state aside'),
);
const DIGEST = /^[0-9a-f]{16}(?:\.(?:[a-z]{1,12}|\d{1,6}|[0-9a-f]{16})){0,4}$/;
const ENUM_VALUE = /^[a-z-]{1,16}$/;

/** Our own ids and enumerations must survive a user's word that happens to equal one. */
function isStructure(text: string, key: string, owner: Fields): boolean {
  if (ID_FIELDS.has(key)) return DIGEST.test(text) || text === 'session';
  return (
    (ENUM_FIELDS.has(key) || (key === 'note' && owner.kind === 'note')) && ENUM_VALUE.test(text)
  );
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
    const field = visit(fields[name], name, fields, change);
    if (!Object.is(field, fields[name])) (copy ??= { ...fields })[name] = field;
  }
  return copy ?? value;
}

/** Changes every text in data of our model's shape, copying only what changes. */
export function mapText<T>(value: T, change: Change): T {
  return visit(value, '', {}, change) as T;
}
