import type { Input } from '$lib/core/agent-tools/schemas';
import { isMovable, type AddedKind } from '$lib/core/annotations/editor';
import { annotationsForBrief } from '$lib/core/resume/annotations';
import { ROOT_ID } from '$lib/core/model/tree';
import { oneLine } from '$lib/core/text/shorten';
import { pathTo } from '$lib/core/view/shape';
import { sessionWorker } from '$lib/platform/session-client';
import { redacted, type Desk } from './desk';

export async function getBrief(input: Input<'get_brief'>, desk: Desk): Promise<string> {
  const session = await desk.session(input.session);
  const latest = session.nodes.find(({ tip }) => tip)?.id;
  const node = await desk.node(session, input.node ?? desk.cursor(session)?.id ?? latest);
  const { briefSize, briefLanguage } = desk.app.settings.values;
  const { markdown } = await sessionWorker().exits.brief(session.id, {
    ...annotationsForBrief(pathTo(session.byId, node.id), session.loggedNode(node)),
    mode: input.mode,
    size: input.size ?? briefSize,
    language: briefLanguage,
    goal: input.goal,
  });
  await desk.edit(session, `Pick of ${node.number ?? 'a node'}`, (editor) => {
    editor.recordPick(node.id, input.mode);
    return node.id;
  });
  return markdown;
}

export async function unstar(input: Input<'unstar'>, desk: Desk): Promise<object> {
  const session = await desk.session(input.session);
  const { id, number } = await desk.node(session, input.node);
  await desk.edit(session, `Unstar ${number ?? 'a node'}`, (editor) => {
    editor.star(id, false);
    return id;
  });
  return { ...(await desk.describe(session, id)), starred: false };
}

export const add =
  (kind: AddedKind) =>
  async (input: Input<'branch'>, desk: Desk): Promise<object> => {
    // Redacted first: no rule finds half a secret.
    const { content, given } = await redacted({
      content: input.content,
      given: input.label || input.title,
    });
    const label = given?.trim() || oneLine(content ?? '', 80);
    if (!label) throw new Error('Pass "label", "content" or both.');
    const named = input.parent ?? input.node;
    const session = await (named === undefined || named === 'root'
      ? desk.canvas(input.session, label)
      : desk.session(input.session));
    const cursor = kind === 'topic' ? undefined : desk.cursor(session);
    // Insights stand side by side, unless one is named as the parent.
    const usual = (cursor?.kind === 'insight' ? cursor.parent : cursor?.id) ?? ROOT_ID;
    const parent = await desk.node(session, named ?? usual);
    const text = content === label ? undefined : content;
    const id = await desk.edit(session, `Add ${kind}`, (editor) =>
      editor.add(parent.id, kind, label, text),
    );
    return { ...(await desk.describe(session, id)), kind, parent: parent.number ?? parent.id };
  };

export async function deleteNode(input: Input<'delete_node'>, desk: Desk): Promise<object> {
  const session = await desk.session(input.session);
  const node = await desk.node(session, input.node);
  if (!isMovable(node, session.summary.format))
    throw new Error(
      'Logged history and the root cannot be deleted. Name a topic, branch or insight that was added.',
    );
  const described = await desk.describe(session, node.id);
  const before = session.nodes.length;
  await desk.edit(session, `Delete ${node.kind}`, (editor) => {
    editor.remove(node.id);
    return node.parent ?? ROOT_ID;
  });
  return { ...described, deleted: before - session.nodes.length };
}

export async function setTitle(input: Input<'set_title'>, desk: Desk): Promise<object> {
  const title = await redacted(input.title);
  const session = await desk.canvas(input.session, title);
  const cursor = desk.cursor(session)?.id ?? ROOT_ID;
  await desk.edit(session, 'Rename the session', (editor) => {
    editor.retitle(title);
    return cursor;
  });
  return { session: session.id, title: (await desk.names(session.id, [])).title };
}

export async function setLabel(input: Input<'set_label'>, desk: Desk): Promise<object> {
  const session = await desk.session(input.session);
  const { id, number } = await desk.node(session, input.node);
  const label = await redacted(input.label);
  await desk.edit(session, `Rename ${number ?? 'a node'}`, (editor) => {
    editor.rename(id, label);
    return id;
  });
  return desk.describe(session, id);
}
