import { expect, it } from 'vitest';
import { Redactor } from '$lib/core/redact/redactor';
import { fakes, leaks, type Fakes } from './fakes';

export const redact = (text: string) => new Redactor().text(text);

/** Tests that each value goes from each form, in which `§` stands for it. */
export function removes(values: ((fake: Fakes) => string)[], forms: string[]) {
  it.each(forms)('%s', (form) => {
    for (const value of values) {
      for (let seed = 1; seed <= 10; seed++) {
        const fake = fakes(seed);
        const secrets: string[] = [];
        const redacted = redact(form.replaceAll('§', () => secrets[secrets.push(value(fake)) - 1]));
        for (const secret of secrets) expect(leaks(redacted, secret), redacted).toBe(false);
      }
    }
  });
}
