import * as v from 'valibot';
import { LAST_DATE } from '../formats/json';

/** Makes the compiler demand a schema for every field, so that no restore drops a new one. */
export type Fields<Model> = Record<keyof Model, v.GenericSchema>;

const DIGEST = '[0-9a-f]{16}';

export const id = v.pipe(v.string(), v.regex(new RegExp(`^${DIGEST}$`)));
/** Readers leave a link empty where the log does. */
export const link = v.optional(v.union([id, v.literal('')]));
export const nodeId = v.pipe(
  v.string(),
  v.regex(new RegExp(String.raw`^(session|${DIGEST})(\.([a-z]{1,12}|\d{1,6}|${DIGEST})){0,4}$`)),
);
export const text = v.optional(v.string());
export const flag = v.optional(v.literal(true));

/** JSON has no NaN, and a log's odd number must not cost its session. */
export const amount = v.fallback(v.pipe(v.number(), v.finite()), 0);
export const figure = v.fallback(v.optional(v.pipe(v.number(), v.finite())), undefined);
const date = v.pipe(v.number(), v.minValue(-LAST_DATE), v.maxValue(LAST_DATE));
export const moment = v.fallback(date, 0);
export const time = v.fallback(v.optional(date), undefined);
