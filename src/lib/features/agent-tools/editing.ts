import type { Input } from '$lib/core/agent-tools/schemas';
import { isMovable, type AddedKind } from '$lib/core/annotations/editor';
import { annotationsForBrief } from '$lib/core/resume/annotations';
import { ROOT_ID } from '$lib/core/model/tree';
import { oneLine } from '$lib/core/text/shorten';
import { pathTo } from '$lib/core/view/shape';
import { sessionWorker } from '$lib/platform/session-client';
import { redacted, type ToolContext } from './context';

export async function getBrief(input: Input<'get_brief'>, context: ToolContext): Promise<string> {
  const session = await context.session(input.session);
  const latest = session.nodes.find(({ tip }) => tip)?.id;
  const node = await context.node(session, input.node ?? context.cursor(session)?.id ?? latest);
  const { briefSize, briefLanguage } = context.app.settings.values;
  const { markdown } = await sessionWorker().exits.brief(session.id, {
    ...annotationsForBrief(pathTo(session.byId, node.id), session.loggedNode(node)),
    mode: input.mode,
    size: input.size ?? briefSize,
    language: briefLanguage,
    goal: input.goal,
  });
  await context.edit(session, `Pick of ${node.number ?? 'a node'}`, (editor) => {
    editor.recordPick(node.id, input.mode);
    return node.id;
  });
  return markdown;
}

export async function unstar(input: Input<'unstar'>, context: ToolContext): Promise<object> {
  const session = await context.session(input.session);
  const { id, number } = await context.node(session, input.node);
  await context.edit(session, `Unstar ${number ?? 'a node'}`, (editor) => {
    editor.star(id, false);
    return id;
  });
  return { ...(await context.describe(session, id)), starred: false };
}

export const add =
  (kind: AddedKind) =>
  async (input: Input<'branch'>, context: ToolContext): Promise<object> => {
    // Redact before shortening to a label, since no rule recognises a secret that was cut in half.
    const { content, given } = await redacted({
      content: input.content,
      given: input.label || input.title,
    });
    const label = given?.trim() || oneLine(content ?? '', 80);
    if (!label) throw new Error('Pass "label", "content" or both.');
    const named = input.parent ?? input.node;
    const session = await (named === undefined || named === 'root'
      ? context.canvas(input.session, label)
      : context.session(input.session));
    const cursor = kind === 'topic' ? undefined : context.cursor(session);
    // Insights stand side by side, unless one is named as the parent.
    const usual = (cursor?.kind === 'insight' ? cursor.parent : cursor?.id) ?? ROOT_ID;
    const parent = await context.node(session, named ?? usual);
    const text = content === label ? undefined : content;
    const id = await context.edit(session, `Add ${kind}`, (editor) =>
      editor.add(parent.id, kind, label, text),
    );
    return { ...(await context.describe(session, id)), kind, parent: parent.number ?? parent.id };
  };

export async function deleteNode(
  input: Input<'delete_node'>,
  context: ToolContext,
): Promise<object> {
  const session = await context.session(input.session);
  const node = await context.node(session, input.node);
  if (!isMovable(node, session.summary.format))
    throw new Error(
      'Logged history and the root cannot be deleted. Name a topic, branch or insight that was added.',
    );
  const described = await context.describe(session, node.id);
  const before = session.nodes.length;
  await context.edit(session, `Delete ${node.kind}`, (editor) => {
    editor.remove(node.id);
    return node.parent ?? ROOT_ID;
  });
  return { ...described, deleted: before - session.nodes.length };
}

export async function setTitle(input: Input<'set_title'>, context: ToolContext): Promise<object> {
  const title = await redacted(input.title);
  const session = await context.canvas(input.session, title);
  const cursor = context.cursor(session)?.id ?? ROOT_ID;
  await context.edit(session, 'Rename the session', (editor) => {
    editor.retitle(title);
    return cursor;
  });
  return { session: session.id, title: (await context.names(session.id, [])).title };
}

export async function setLabel(input: Input<'set_label'>, context: ToolContext): Promise<object> {
  const session = await context.session(input.session);
  const { id, number } = await context.node(session, input.node);
  const label = await redacted(input.label);
  await context.edit(session, `Rename ${number ?? 'a node'}`, (editor) => {
    editor.rename(id, label);
    return id;
  });
  return context.describe(session, id);
}
