<script lang="ts">
  import { edgePath, type Box } from '$lib/core/map/scene';

  interface Props {
    boxes: Box[];
    /** The selected box, which is joined to the root by a lit line. */
    lit: Box | undefined;
    middleOf: (box: Box) => number;
    /** Lines are cut above this height. */
    top: number;
  }

  const { boxes, lit, middleOf, top }: Props = $props();

  const pathOf = (children: Box[]): string =>
    children
      .map((box) => (box.parent ? edgePath(box, middleOf(box.parent), middleOf(box), top) : ''))
      .join('');

  const litPath = $derived.by(() => {
    const path: Box[] = [];
    for (let box = lit; box; box = box.parent) path.push(box);
    return pathOf(path);
  });
</script>

<svg aria-hidden="true">
  <path class="aside" d={pathOf(boxes.filter(({ row }) => row.node.aside))} />
  <path d={pathOf(boxes.filter(({ row }) => !row.node.aside))} />
  <path class="lit" d={litPath} />
</svg>

<style>
  svg {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: visible;
    fill: none;
    stroke: color-mix(in srgb, var(--line-strong), var(--muted) 25%);
    stroke-width: 1.25;
  }

  .aside {
    stroke-dasharray: 4 4;
  }

  .lit {
    stroke: var(--accent);
    stroke-width: 2;
  }
</style>
