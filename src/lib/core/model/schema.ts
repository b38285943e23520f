import * as v from 'valibot';
import type { Content, Field, Table } from './field';

/** How one kind of file spells the model's fields. */
export interface Spelling {
  id: v.GenericSchema;
  node: v.GenericSchema;
  /** Each gets the field, for files that put a default in place of a bad number. */
  number(field: Field): v.GenericSchema;
  time(field: Field): v.GenericSchema;
  includes(field: Field): boolean;
}

function contentSchema(field: Field & Content, spelling: Spelling): v.GenericSchema {
  switch (field.holds) {
    case 'id':
    case 'node':
      return spelling[field.holds];
    case 'number':
    case 'time':
      return spelling[field.holds](field);
    case 'text':
      return v.string();
    case 'flag':
      return v.literal(true);
    case 'boolean':
      return v.boolean();
    case 'choice':
      return v.picklist(field.choices);
    case 'record':
      return v.object(schemasOf(field.fields, spelling));
  }
}

/** The schema of a field's value, where it has one. */
export function valueSchema(field: Field, spelling: Spelling): v.GenericSchema {
  const content = contentSchema(field, spelling);
  return field.isList ? v.array(content) : content;
}

function fieldSchema(field: Field, spelling: Spelling): v.GenericSchema {
  const value = valueSchema(field, spelling);
  if (field.isNullable) return v.nullable(value);
  return field.isOptional ? v.optional(value) : value;
}

/** A schema for each field of a table that the file holds. */
export function schemasOf(
  table: Table,
  spelling: Spelling,
  schemaOf = fieldSchema,
): Record<string, v.GenericSchema> {
  const held = Object.entries(table).filter(([, field]) => spelling.includes(field));
  return Object.fromEntries(held.map(([name, field]) => [name, schemaOf(field, spelling)]));
}
