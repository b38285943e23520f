import { loadDocument } from '$lib/core/export/document';
import { entreeJson, loadTopics } from '$lib/core/export/entree';
import { documentMarkdown } from '$lib/core/export/markdown';
import { textTree, type TextLine, type TreeStyle } from '$lib/core/export/text-tree';
import { applyMarks } from '$lib/core/annotations/apply';
import type { Mark } from '$lib/core/model/mark';
import type { Session } from '$lib/core/model/session';
import { previewOf } from '$lib/core/transcript/preview';
import { loadCall, type CallBody } from '$lib/core/transcript/calls';
import { redactFor } from './outgoing';
import { getSession, loadEvents } from './sessions';

/** With `call`, that call's arguments and output go under the line. */
export type ViewLine = TextLine & { call?: string };

/** The working folder goes along, since it tells the masks the user's name. */
const masked = async <Value>({ summary }: Session, value: Value): Promise<Value> =>
  (await redactFor('others', { folder: summary.folder, value })).value;

/** All of these are for other people, so they are masked before anything is cut or aligned. */
export const exporting = {
  /** Each piece is the JSON of some `ViewLine`s, since text crosses to the worker faster than many objects. */
  async exportTextTree(
    id: string,
    pieces: string[],
    style: TreeStyle,
    outputLines: number,
  ): Promise<string> {
    const session = await getSession(id);
    const given = pieces.flatMap((piece) => JSON.parse(piece) as ViewLine[]);
    const lines: (TextLine & { loaded?: CallBody })[] = [];
    for (const { call = '', ...line } of given) {
      const event = session.events.get(call);
      lines.push({ ...line, loaded: event && (await loadCall(session, event, loadEvents)) });
    }
    const drawn = (await masked(session, lines)).map(({ loaded, ...line }) => {
      if (!loaded) return line;
      const { args, output, cut = '' } = previewOf(loaded, outputLines);
      return { ...line, body: [...args, output, cut].filter(Boolean) };
    });
    return textTree(drawn, style);
  },

  async exportMarkdown(
    id: string,
    marks: Mark[],
    request: { node: string; full: boolean },
  ): Promise<string> {
    const session = await getSession(id);
    const sections = await loadDocument(
      session,
      applyMarks(session.nodes, marks),
      request,
      loadEvents,
    );
    return documentMarkdown(await masked(session, sections));
  },

  async exportEntree(id: string, marks: Mark[]): Promise<string> {
    const session = await getSession(id);
    const topics = await loadTopics(session, applyMarks(session.nodes, marks), loadEvents);
    return entreeJson(await masked(session, topics), Date.now());
  },
};
