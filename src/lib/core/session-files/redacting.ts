import type { LoadEvents } from '../model/session';
import type { Redactor } from '../redact/redactor';

/** Redacts events as they load: once a text is shortened, no rule finds half a secret in it. */
export const redactingLoader =
  (load: LoadEvents, redactor: Redactor): LoadEvents =>
  async (wanted) =>
    redactor.deep(await load(wanted));

const MARKER = /(\(coppice origin [0-9a-f]{16}\/(?:[0-9a-f]{16}|start)(?:\/[0-9a-f]{16}[\d.]*)?\))/;

/** Spares origin markers, which a word on the user's list could break. */
export const redactAroundMarker = (text: string, redactor: Redactor): string =>
  text
    .split(MARKER)
    .map((part, index) => (index % 2 ? part : redactor.text(part)))
    .map((part, index) => (index % 2 ? part : redactor.scrub(part)))
    .join('');
