/**
 * Everything that is stored is declared once, as a table of fields. A field says what it holds and
 * how far it may travel. Types, file schemas, id handling and shares are all made from the tables.
 */

/** How much text a share holds. Each level includes the ones before it. */
export const LEVELS = ['outline', 'conversation', 'tools'] as const;
export type Level = (typeof LEVELS)[number];

/**
 * The first share level at which a field leaves. A `library` field never leaves, except in a
 * backup. A `rebuilt` field is never copied: the share's writer works out its value.
 */
export type Reach = Level | 'rebuilt' | 'library';

/** Only `text` comes from a log as it stands, so only `text` is redacted. */
export type Content =
  | { holds: 'id' | 'node' | 'text' | 'flag' | 'boolean' | 'number' | 'time' }
  | { holds: 'choice'; choices: readonly string[] }
  | { holds: 'record'; fields: Table };

export type Field<Value = unknown> = Content & {
  reach: Reach;
  isList?: true;
  isNullable?: true;
  isOptional?: true;
  inEntry?: true;
  /** Never set. It carries the field's type. */
  value?: Value;
};

export type Table = Record<string, Field>;

export type Optional = { isOptional: true };
export type InEntry = { inEntry: true };

export type ValueOf<Declared extends Field> = Exclude<Declared['value'], undefined>;
type Flat<Parts> = { [Name in keyof Parts]: Parts[Name] } & {};

/** The type of the objects that a table describes. */
export type Infer<Fields extends Table> = Flat<
  {
    [Name in keyof Fields as Fields[Name] extends Optional ? never : Name]: ValueOf<Fields[Name]>;
  } & {
    [Name in keyof Fields as Fields[Name] extends Optional ? Name : never]?: ValueOf<Fields[Name]>;
  }
>;

/** Copies an event's field to its entry. Fields that hold no text are copied anyway. */
export const inEntry = <Declared extends Field>(field: Declared): Declared & InEntry => ({
  ...field,
  inEntry: true,
});

export const optional = <Declared extends Field>(field: Declared): Declared & Optional => ({
  ...field,
  isOptional: true,
});

export const list = <Value>(field: Field<Value>): Field<Value[]> => ({
  ...field,
  value: undefined,
  isList: true,
});

export const nullable = <Value>(field: Field<Value>): Field<Value | null> & InEntry =>
  inEntry({ ...field, isNullable: true });

/** An id of the log. It is stored as a digest, and a share renumbers it. */
export const id = (reach: Reach = 'outline'): Field<string> & InEntry =>
  inEntry({ holds: 'id', reach });

/** The id of a tree node: the digest of an event's id, perhaps with a suffix. */
export const nodeId = (reach: Reach = 'outline'): Field<string> => ({ holds: 'node', reach });

export const text = (reach: Reach): Field<string> => ({ holds: 'text', reach });

export const choice = <const Choice extends string>(
  choices: readonly Choice[],
  reach: Reach = 'outline',
): Field<Choice> & InEntry => inEntry({ holds: 'choice', choices, reach });

export const flag = (reach: Reach = 'outline'): Field<true> & InEntry & Optional =>
  optional(inEntry({ holds: 'flag', reach }));

export const boolean = (reach: Reach = 'outline'): Field<boolean> & InEntry =>
  inEntry({ holds: 'boolean', reach });

export const number = (reach: Reach = 'outline'): Field<number> & InEntry =>
  inEntry({ holds: 'number', reach });

/** Epoch milliseconds. */
export const time = (reach: Reach = 'outline'): Field<number> & InEntry =>
  inEntry({ holds: 'time', reach });

/** The furthest from 1970 that a `Date` can be, in milliseconds. */
export const LAST_DATE = 8.64e15;

export const record = <Fields extends Table>(
  reach: Reach,
  fields: Fields,
): Field<Infer<Fields>> => ({ holds: 'record', fields, reach });

/** Every field of some tables and of the records in them, with its name. */
export const allFields = (tables: Table[]): [string, Field][] =>
  tables
    .flatMap((table) => Object.entries(table))
    .flatMap(([name, field]): [string, Field][] => [
      [name, field],
      ...(field.holds === 'record' ? allFields([field.fields]) : []),
    ]);
