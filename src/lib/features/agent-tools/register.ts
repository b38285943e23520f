import { toJsonSchema } from '@valibot/to-json-schema';
import { readInput, TOOLS, type Input, type ToolName } from '$lib/core/agent-tools/schemas';
import { describeError } from '$lib/platform/errors';
import type { App } from '$lib/state/app.svelte';
import { queue } from '$lib/state/serial';
import { ToolContext, redacted } from './context';
import * as editing from './editing';
import * as reading from './reading';

/** Every text in an answer must come from one of the worker's exits. */
const HANDLERS: {
  [Name in ToolName]: (input: Input<Name>, context: ToolContext) => Promise<string | object>;
} = {
  list_sessions: reading.listSessions,
  search: reading.search,
  get_tree: reading.getTree,
  get_transcript: reading.getTranscript,
  get_brief: editing.getBrief,
  list_picks: reading.listPicks,
  compare: reading.compare,
  unstar: editing.unstar,
  new_topic: editing.add('topic'),
  branch: editing.add('branch'),
  add_insight: editing.add('insight'),
  delete_node: editing.deleteNode,
  set_title: editing.setTitle,
  set_label: editing.setLabel,
};

interface Answer {
  content: { type: 'text'; text: string }[];
  isError?: true;
}

async function answer<Name extends ToolName>(
  name: Name,
  given: unknown,
  context: ToolContext,
): Promise<Answer> {
  try {
    const result = await HANDLERS[name](readInput(name, given), context);
    const text = typeof result === 'string' ? result : JSON.stringify(result);
    return { content: [{ type: 'text', text }] };
  } catch (error) {
    // The error is returned and not thrown, because the browser hides a thrown message from the agent.
    return {
      content: [{ type: 'text', text: await redacted(describeError(error)) }],
      isError: true,
    };
  }
}

/** Offers every tool until `signal` aborts. */
export async function registerTools(app: App, signal: AbortSignal): Promise<void> {
  const context = new ToolContext(app);
  // Calls sent together still run in order, since each may move the cursor.
  const inTurn = queue();
  const registering = (Object.keys(TOOLS) as ToolName[]).map((name) =>
    document.modelContext?.registerTool(
      {
        name,
        description: TOOLS[name].about,
        inputSchema: toJsonSchema(TOOLS[name].input, { ignoreActions: ['trim'] }) as {
          type: 'object';
        },
        annotations: { readOnlyHint: TOOLS[name].readOnly, untrustedContentHint: true },
        execute: (given: unknown) =>
          inTurn(async () => {
            signal.throwIfAborted();
            return answer(name, given, context);
          }),
      },
      { signal },
    ),
  );
  await Promise.all(registering).catch((error: unknown) => {
    if (!signal.aborted) throw error;
  });
}
