import type { MarkedNode } from '../annotations/apply';
import type { Shape } from './shape';

/** A node must pass all that are on. */
export interface Filters {
  text: string;
  promptsOnly: boolean;
  errors: boolean;
  decisions: boolean;
  starred: boolean;
}

export const NO_FILTERS: Filters = {
  text: '',
  promptsOnly: false,
  errors: false,
  decisions: false,
  starred: false,
};

export interface Matches {
  found: Set<string>;
  /** Nodes with a match somewhere under them. */
  above: Set<string>;
}

export const isPromptLevel = ({ kind }: MarkedNode): boolean =>
  kind === 'turn' || kind === 'chapter' || kind === 'session';

const searchTexts = new WeakMap<MarkedNode, string>();

function searchText(node: MarkedNode): string {
  let text = searchTexts.get(node);
  if (text === undefined) {
    const { number, label, hint, bookmark, mark, files } = node;
    // A turn lists the files of its steps, and those steps are the better match.
    const paths = isPromptLevel(node) || node.kind === 'phase' ? undefined : files;
    text = [number, label, hint, bookmark, mark?.note, mark?.text, paths].join('\n').toLowerCase();
    searchTexts.set(node, text);
  }
  return text;
}

/** Nothing when no filter picks nodes out. */
export function findMatches({ byId }: Shape, filters: Filters): Matches | undefined {
  const words = filters.text.toLowerCase().split(/\s+/).filter(Boolean);
  const { promptsOnly, errors, decisions, starred } = filters;
  if (!words.length && !errors && !decisions && !starred) return undefined;

  const passes = (node: MarkedNode): boolean =>
    (!errors || node.failed > 0 || node.check?.ok === false || !!node.trouble) &&
    (!decisions || node.kind === 'decision') &&
    (!starred || !!(node.mark?.star ?? node.starred)) &&
    (!words.length ||
      ((!promptsOnly || decisions || isPromptLevel(node)) &&
        words.every((word) => searchText(node).includes(word))));

  const found = new Set<string>();
  const above = new Set<string>();
  for (const node of byId.values()) {
    if (node.parent === null || !passes(node)) continue;
    found.add(node.id);
    for (let id: string | null | undefined = node.parent; id && !above.has(id);) {
      above.add(id);
      id = byId.get(id)?.parent;
    }
  }
  return { found, above };
}
