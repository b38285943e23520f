import type { Entry } from '../model/entry';

/** Claude Code calls off the rest of a batch when one of its calls fails or the user stops it, and flags those as errors. */
const CALLED_OFF =
  /^(?:Sibling tool call errored|Cancelled: parallel tool call|\[Request interrupted by user)/;
/** A hook, a rule of the client or a malformed call kept the command from running. */
const BLOCKED =
  /^.{0,60}\b(?:[Bb]locked|hook error)\b|^(?:Permission (?:to|for) |InputValidationError|failed to parse)|, so auto mode cannot determine/;

/** Why a call never ran, where the start of its error message says so. */
export const heldBackBy = (message: string): Entry['heldBack'] =>
  CALLED_OFF.test(message) ? 'called-off' : BLOCKED.test(message) ? 'blocked' : undefined;
