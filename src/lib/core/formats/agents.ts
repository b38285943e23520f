import type { Agent } from './agent';

/** Every format folder's `agent.ts`, by name. Vite finds them, so scripts cannot import this file. */
export const AGENTS: Agent[] = Object.values(
  import.meta.glob<Agent>('./*/agent.ts', { eager: true, import: 'agent' }),
).sort((a, b) => a.name.localeCompare(b.name, 'en'));
