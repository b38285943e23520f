import { homeAlone } from '../library/projects';
import { groupBy } from '../model/groups';
import type { RecapItem } from '../model/recap';
import type { TreeNode } from '../model/tree';
import type { Outgoing } from '../outgoing/outgoing';
import { plural } from '../text/format';
import { marksOf, separator } from '../view/badges';
import type { Row } from '../view/project';
import { recapSections, type RecapSection } from '../view/recap';
import { shareFileOf } from './make';
import { escaped, eventHtml, type Setting } from './page-events';
import type { ShareEvent, ShareFile, ShareNode } from '../model/share-file';

/** Browsers nest elements only so deep. Deeper nodes stand beside their parent. */
const DEEPEST = 24;
/** A short tree opens with its turns unfolded. */
const FEW_TURNS = 3;

const CONTENT = {
  outline: 'Outline only',
  conversation: 'Conversation, without tool output',
  tools: 'Conversation with tool output',
};

function settingOf({ events, session }: ShareFile): Setting {
  const setting: Setting = { results: new Map(), outputs: new Map(), folder: session.folder };
  const calls = new Map<string, string>();
  for (const event of events) {
    if (event.kind === 'call') calls.set(event.callId, event.id);
    if (event.kind === 'result') setting.results.set(calls.get(event.callId) ?? '', event);
    if (event.kind === 'output') setting.outputs.set(event.id, event.text);
  }
  return setting;
}

const asTreeNode = (node: ShareNode): TreeNode => ({ parent: null, ...node }) as TreeNode;

function heading(node: ShareNode, parent: ShareNode | undefined): string {
  const row = { node: asTreeNode(node), parent: parent && { node: asTreeNode(parent) } } as Row;
  const facts = marksOf(row).map(
    (fact, index) =>
      `${separator(fact, index)}<span class="${fact.tone ?? ''}">${escaped(fact.text)}</span>`,
  );
  // The reply that a step's hint begins stands right under it.
  const hint =
    node.hint && node.kind !== 'work' ? `<span class="hint">${escaped(node.hint)}</span> ` : '';
  const number = node.number ? `<span class="number">${node.number}</span> ` : '';
  const star = node.starred ? '<span class="star" role="img" aria-label="Starred">★</span> ' : '';
  return `<span class="label">${number}${star}${escaped(node.label)}</span> ${hint}<span class="facts">${facts.join('')}</span>`;
}

/** A prompt that its turn's heading shows whole is not repeated under it. */
const repeats = (event: ShareEvent, { label }: ShareNode): boolean =>
  event.kind === 'prompt' && event.text.trim() === label && !event.material?.length;

function treeHtml(file: ShareFile): string[] {
  const { nodes, events, level } = file;
  const setting = settingOf(file);
  const eventsOf = groupBy(level === 'outline' ? [] : events, ({ node }) => node);
  const children = groupBy(nodes, ({ parent }) => parent);
  const isShort = nodes.filter(({ kind }) => kind === 'turn').length <= FEW_TURNS;
  const html: string[] = [];
  const [root] = nodes as [ShareNode];
  const pending: ([node: ShareNode, parent: ShareNode | undefined, depth: number] | string)[] = [
    [root, undefined, 0],
  ];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (typeof next === 'string') {
      html.push(next);
      continue;
    }
    const [node, parent, depth] = next;
    const below = children.get(node.id) ?? [];
    const body = (eventsOf.get(node.id) ?? [])
      .map((event) => (node !== root && repeats(event, node) ? '' : eventHtml(event, setting)))
      .join('');
    const look = `id="n${escaped(node.id)}" class="node ${node.kind}${node.aside ? ' aside' : ''}"`;
    const isNested = below.length > 0 && depth < DEEPEST;
    if (node === root) html.push(body);
    else if (node.kind === 'reply' && body && !below.length && !node.starred)
      html.push(`<div ${look}><span class="number">${node.number ?? ''}</span>${body}</div>`);
    else if (!body && !isNested)
      html.push(`<div ${look}><p class="leaf">${heading(node, parent)}</p></div>`);
    else {
      const isOpen =
        node.kind === 'turn'
          ? isShort
          : ['chapter', 'phase', 'decision', 'topic', 'branch'].includes(node.kind);
      html.push(
        `<details ${look}${isOpen ? ' open' : ''}><summary>${heading(node, parent)}</summary>${body}`,
      );
      if (isNested) pending.push('</details>\n');
      else html.push('</details>\n');
    }
    for (const child of below.toReversed()) pending.push([child, node, depth + 1]);
  }
  return html;
}

function aboutHtml({ session, nodes, level }: ShareFile, branch: string | undefined): string {
  const [root] = nodes;
  const turns = nodes.filter(({ kind }) => kind === 'turn').length;
  const start = root?.start ?? session.started;
  const parts = [
    session.agent,
    session.folder && homeAlone(session).project.name,
    branch,
    start && new Date(start).toLocaleDateString('en', { dateStyle: 'medium' }),
    turns && plural(turns, 'turn'),
    root?.calls && plural(root.calls, 'tool call'),
    CONTENT[level],
  ];
  return escaped(parts.filter(Boolean).join(' · '));
}

/** Each item links to its node. An outline has no summary, since that quotes more than labels do. */
function recapHtml(out: Outgoing<'others'>, file: ShareFile): string {
  if (out.level === 'outline') return '';
  const ids = new Map(out.nodes.map(({ id }, index) => [id, file.nodes[index]?.id]));
  const itemHtml = ({ ref, text, at, node }: RecapItem): string =>
    `<li>${ref ? `<code>${escaped(ref)}</code> ` : ''}${escaped(text)}${
      at ? ` <a href="#n${escaped(ids.get(node) ?? '')}">${escaped(at)}</a>` : ''
    }</li>`;
  const sectionHtml = ({ title, items }: RecapSection): string =>
    `<dt>${title}</dt><dd><ul>${items.map(itemHtml).join('')}</ul></dd>`;
  const sections = recapSections(out).map(sectionHtml).join('');
  return sections && `<dl class="recap">${sections}</dl>\n`;
}

async function hashOf(text: string): Promise<string> {
  const hash = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text));
  return `'sha256-${btoa(String.fromCharCode(...new Uint8Array(hash)))}'`;
}

/** A page without script, in pieces. It shows the share file, so it holds no more than was reviewed. */
export async function sharePage(out: Outgoing<'others'>, styles: string): Promise<string[]> {
  const file = await shareFileOf(out);
  const title = escaped(file.nodes[0]?.label ?? '');
  // HTML reads every line end as a line feed, and the hash must be of what it reads.
  const css = styles.replaceAll('\r\n', '\n');
  const policy = `default-src 'none'; style-src ${await hashOf(css)}; base-uri 'none'; form-action 'none'`;
  return [
    `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<title>${title}</title>
<style>${css}</style>
</head>
<body>
<header>
<h1>${title}</h1>
<p class="about">${aboutHtml(file, out.session.summary.branch)}</p>
<label class="unfold"><input type="checkbox" id="unfold"> Unfold everything</label>
</header>
<main>
`,
    recapHtml(out, file),
    ...treeHtml(file),
    `</main>
<footer>A read-only copy of a coding agent’s session, made with Coppice. Text like [REDACTED:email#1] stands for something that was removed.</footer>
</body>
</html>
`,
  ];
}
