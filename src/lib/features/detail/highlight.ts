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

/** Marks a pattern in an element as its text loads, and scrolls to the first match until the user moves. */
export function showMatches(box: HTMLElement, pattern: RegExp): () => void {
  const panel = box.closest('#detail-panel') ?? box;
  const moved = new AbortController();
  for (const type of ['wheel', 'pointerdown', 'keydown'])
    panel.addEventListener(type, () => moved.abort(), { signal: moved.signal, passive: true });

  const marks = new Highlight();
  CSS.highlights.set('hit', marks);
  function mark(): void {
    const ranges = matchesIn(box, pattern);
    marks.clear();
    for (const range of ranges) marks.add(range);
    if (moved.signal.aborted) return;
    const { top, height } = panel.getBoundingClientRect();
    panel.scrollBy(0, (ranges[0] ?? box).getBoundingClientRect().top - top - height / 3);
  }

  const redrawn = new MutationObserver(mark);
  redrawn.observe(panel, { childList: true, subtree: true });
  mark();
  return () => {
    redrawn.disconnect();
    moved.abort();
    marks.clear();
  };
}
