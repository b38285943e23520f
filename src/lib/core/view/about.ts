import { homeAlone } from '../library/projects';
import type { SessionSummary } from '../model/summary';
import { plural } from '../text/format';
import type { Filters } from './filter';
import type { SubagentMode } from './shape';

/** The line under a sheet's title: which session it is, and what was left out of it. */
export function aboutSheet(
  summary: SessionSummary,
  filters: Filters,
  subagents: SubagentMode,
): string[] {
  const { agent, folder, branch, start, stats } = summary;
  const filtered = [
    filters.text.trim() && `“${filters.text.trim()}”`,
    filters.promptsOnly && 'prompts only',
    filters.errors && 'errors',
    filters.decisions && 'decisions',
    filters.starred && 'starred',
    subagents === 'hidden' && stats.subagents && 'no subagents',
  ].filter(Boolean);
  return [
    agent,
    folder && homeAlone(summary).project.name,
    branch,
    start && new Date(start).toLocaleDateString('en', { dateStyle: 'medium' }),
    stats.prompts && plural(stats.prompts, 'prompt'),
    stats.toolCalls && plural(stats.toolCalls, 'tool call'),
    filtered.length && `Filtered: ${filtered.join(', ')}`,
  ].filter((part): part is string => !!part);
}
