/* eslint-disable @typescript-eslint/explicit-function-return-type -- valibot infers each schema's type */
import * as v from 'valibot';

const text = (about: string, most = 500) =>
  v.pipe(v.string(), v.maxLength(most), v.description(about));
const filled = (about: string, most = 500) =>
  v.pipe(v.string(), v.trim(), v.minLength(1), v.maxLength(most), v.description(about));
const flag = (about: string) => v.optional(v.pipe(v.boolean(), v.description(about)));
const nodeName = (about: string) =>
  v.pipe(
    v.union([filled('A number, an id, part of a label, or "root".'), v.number()]),
    v.description(`${about}: a number such as "7.10", an id, part of a label, or "root".`),
  );
const paging = (usual: number, most: number) => ({
  offset: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0)), 0),
  limit: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(most)), usual),
});

const SESSION = 'A session by id, the start of its native id, or title.';
const session = v.optional(filled(`${SESSION} Default: the open one.`));
const onlySession = v.optional(filled(`${SESSION} Default: all.`));
const node = v.optional(nodeName('The node (default: the last one touched)'));
const drawing = {
  session,
  parent: v.optional(nodeName('The node to add under')),
  node: v.optional(nodeName('The same as parent')),
  label: v.optional(text('One short line. Default: the start of content.')),
  title: v.optional(text('The same as label.')),
  content: v.optional(text('The full text, in Markdown.', 20_000)),
};

/** What each tool is for, and the one schema from which its check and its JSON Schema come. */
export const TOOLS = {
  list_sessions: {
    about: 'List the coding-agent sessions in the library, newest first.',
    readOnly: true,
    input: v.strictObject({
      query: v.optional(text('Words in the title, folder, branch or agent.')),
      ...paging(30, 200),
    }),
  },
  search: {
    about: 'Search prompts, replies and tool traffic. Each hit names its session and node.',
    readOnly: true,
    input: v.strictObject({
      query: filled('Words or a "quoted phrase".'),
      session: onlySession,
      ...paging(20, 100),
    }),
  },
  get_tree: {
    about: 'Read a session as a numbered tree of chapters, turns and steps.',
    readOnly: true,
    input: v.strictObject({
      session,
      node: v.optional(nodeName('Only this node and what is under it')),
      format: v.optional(v.picklist(['text', 'json']), 'text'),
      filter: v.optional(text('Only nodes that hold these words, and the way to them.')),
      prompts_only: flag('Leave out the steps. Start with this in a long session.'),
      ...paging(200, 1000),
    }),
  },
  get_transcript: {
    about:
      'Read what the user and the agent said in a turn or any other node, with a line for each call.',
    readOnly: true,
    input: v.strictObject({
      session,
      node: nodeName('The turn or node to read'),
      full: flag('Add thinking, and each call’s input and output.'),
      ...paging(400, 2000),
    }),
  },
  get_brief: {
    about:
      'Get Markdown with which a fresh agent continues after a node, or forks from just before it. Records a pick and stars the node.',
    readOnly: false,
    input: v.strictObject({
      session,
      node,
      mode: v.optional(v.picklist(['continue', 'fork']), 'continue'),
      size: v.optional(v.picklist(['short', 'standard', 'long'])),
      goal: v.optional(text('What to do next.', 4000)),
    }),
  },
  list_picks: {
    about: 'List the nodes that are starred, or from which a brief was taken.',
    readOnly: true,
    input: v.strictObject({ session: onlySession, ...paging(50, 200) }),
  },
  compare: {
    about: 'Compare two nodes of a session: where they part, and what each way did.',
    readOnly: true,
    input: v.strictObject({
      session,
      a: nodeName('The first node'),
      b: nodeName('The second node'),
      ...paging(300, 1000),
    }),
  },
  unstar: {
    about: 'Take the star off a node.',
    readOnly: false,
    input: v.strictObject({ session, node }),
  },
  new_topic: {
    about: 'Add a topic, by default under the root. With no session open, it starts a new tree.',
    readOnly: false,
    input: v.strictObject(drawing),
  },
  branch: {
    about:
      'Add a way to explore, by default under the last node touched. Name the same parent to put alternatives side by side.',
    readOnly: false,
    input: v.strictObject(drawing),
  },
  add_insight: {
    about: 'Add a finding, by default under the last topic, branch or turn touched.',
    readOnly: false,
    input: v.strictObject(drawing),
  },
  delete_node: {
    about: 'Delete an added node with all under it. Logged history cannot be deleted.',
    readOnly: false,
    input: v.strictObject({ session, node }),
  },
  set_title: {
    about: 'Rename a session. With no session open, it starts a new tree.',
    readOnly: false,
    input: v.strictObject({ session, title: filled('The new title.') }),
  },
  set_label: {
    about: 'Rename a node.',
    readOnly: false,
    input: v.strictObject({
      session,
      node,
      label: text('The new label. Empty brings back the label from the log.'),
    }),
  },
};

export type ToolName = keyof typeof TOOLS;
export type Input<Name extends ToolName> = v.InferOutput<(typeof TOOLS)[Name]['input']>;

/** Throws an Error that says how to fix the call. */
export function readInput<Name extends ToolName>(name: Name, given: unknown): Input<Name> {
  const { input } = TOOLS[name];
  // Models often send null for an argument that they mean to leave out.
  const fields = Object.entries(given ?? {}).filter(([, value]) => value !== null);
  const parsed = v.safeParse(input, Object.fromEntries(fields));
  if (parsed.success) return parsed.output as Input<Name>;
  const faults = parsed.issues.map((issue) => {
    const field = JSON.stringify(String(issue.path?.[0]?.key).slice(0, 40));
    if (issue.expected === 'never') return `${field} is not an argument.`;
    if (issue.input === undefined) return `${field} is required.`;
    return `${field}: ${issue.message.slice(0, 160)}.`;
  });
  throw new Error(`${faults.join(' ')} ${name} takes: ${Object.keys(input.entries).join(', ')}.`);
}
