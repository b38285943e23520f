/** Enumerations that events and tree nodes both use. */

/**
 * `typed` and `queued` count as prompts. `command` is a slash command for the model, `local` one
 * that the client handles, `shell` a command the person ran, and `plan` an approved plan handed on.
 */
export const INPUT_KINDS = ['typed', 'queued', 'command', 'local', 'shell', 'plan'] as const;
export type InputKind = (typeof INPUT_KINDS)[number];

// prettier-ignore
export const TOOL_MEANINGS = [
  'read', 'edit', 'run', 'search', 'fetch', 'delegate', 'plan', 'ask', 'todo', 'other',
] as const;
export type ToolMeaning = (typeof TOOL_MEANINGS)[number];

export const FILE_ACTIONS = ['create', 'update', 'delete'] as const;
