import { findPlaceholders } from '$lib/core/redact/placeholder';

/** The one way by which log text becomes HTML. */

const ENTITIES: Partial<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
};

export const escapeHtml = (text: string): string =>
  text.replace(/[&<>"]/g, (character) => ENTITIES[character] ?? '');

const CONTROLS = /[^\P{Cc}\n\t]/gu;
const DIRECTION_MARKS = /[\u202A-\u202E\u2066-\u2069]/g;

/** Direction overrides are shown by their code, since they could make code read as other code. */
const plainHtml = (text: string): string =>
  escapeHtml(text.replace(CONTROLS, '')).replace(DIRECTION_MARKS, (mark) => {
    const code = mark.charCodeAt(0).toString(16).toUpperCase();
    return `<span class="chip" title="A mark that changes the direction of text">U+${code}</span>`;
  });

/** Escaped text, with a chip wherever a value was removed. */
export function textHtml(text: string): string {
  let html = '';
  let from = 0;
  for (const { kind, number, index, length } of findPlaceholders(text)) {
    const chip = `<span class="chip" title="Removed before this was stored">${kind} #${number} removed</span>`;
    html += plainHtml(text.slice(from, index)) + chip;
    from = index + length;
  }
  return html + plainHtml(text.slice(from));
}
