const MOST_MARKED = 200;

function matchesIn(box: HTMLElement, pattern: RegExp): Range[] {
  const nodes: { node: Node; start: number }[] = [];
  let text = '';
  const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (!node.parentElement?.closest('.log-text')) continue;
    nodes.push({ node, start: text.length });
    text += node.textContent;
  }
  // Colours split a line into many nodes, so a match may span several.
  const pointAt = (offset: number, back: number): [Node, number] => {
    const { node = box, start = 0 } = nodes.findLast((at) => at.start <= offset - back) ?? {};
    return [node, offset - start];
  };
  const ranges: Range[] = [];
  for (const { 0: match, index } of text.matchAll(pattern)) {
    const range = new Range();
    range.setStart(...pointAt(index, 0));
    range.setEnd(...pointAt(index + match.length, 1));
    if (ranges.push(range) === MOST_MARKED) break;
  }
  return ranges;
}

/** The first match that is marked now. */
export const firstMatch = (): Range | undefined =>
  [...(CSS.highlights.get('hit') ?? [])][0] as Range | undefined;

/** Marks a pattern in an element, and again whenever its text loads or changes. */
export function showMatches(box: HTMLElement, pattern: RegExp): () => void {
  const marks = new Highlight();
  CSS.highlights.set('hit', marks);
  function mark(): void {
    marks.clear();
    for (const range of matchesIn(box, pattern)) marks.add(range);
  }
  const redrawn = new MutationObserver(mark);
  redrawn.observe(box, { childList: true, subtree: true });
  mark();
  return () => {
    redrawn.disconnect();
    marks.clear();
  };
}
