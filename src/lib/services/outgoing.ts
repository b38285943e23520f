import { Redactor } from '$lib/core/redact/redactor';
import { readSetting } from '$lib/storage/settings';

/** The user's own agent and library keep personal data, unless the strict setting is on. */
export type Audience = 'self' | 'others';

/** The current rules with the user's own words. All that leaves the browser passes one. */
export async function outgoingRedactor(audience: Audience): Promise<Redactor> {
  const [words, strict] = await Promise.all([
    readSetting<string[]>('words'),
    readSetting<boolean>('maskPersonal'),
  ]);
  return new Redactor({ words, maskPersonal: audience === 'others' || strict });
}

/** A masked copy of plain data. The second pass removes values that were found late from earlier text. */
export async function redactFor<Value>(audience: Audience, value: Value): Promise<Value> {
  const redactor = await outgoingRedactor(audience);
  return redactor.scrub<Value>(redactor.deep(value));
}
