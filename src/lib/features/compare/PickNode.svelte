<script lang="ts">
  import type { MarkedNode } from '$lib/core/annotations/apply';
  import { asideOf } from '$lib/core/view/badges';
  import { findNodes } from '$lib/core/view/fuzzy';
  import type { SessionProps } from '$lib/state/feature';
  import type { PickerItem } from '$lib/ui/picker';
  import Picker from '$lib/ui/Picker.svelte';

  /** `other` is the node on the other side, once there is one. */
  type Props = SessionProps & { other?: string; onclose: (node?: string) => void };

  const { session, other, onclose }: Props = $props();

  const MOST_SHOWN = 50;

  const nodes = $derived(session.nodes.filter(({ id, mark }) => id !== other && !mark?.added));
  const otherNode = $derived(session.byId.get(other ?? ''));

  function groups(query: string): Record<string, MarkedNode[]> {
    if (query) {
      const named = findNodes(nodes, query, MOST_SHOWN).map(({ item }) => item);
      return {
        Matches: [...new Set([...nodes.filter(({ number }) => number === query), ...named])],
      };
    }
    const turns = nodes.filter(({ kind }) => kind === 'turn' || kind === 'topic');
    return {
      'The end of the session': turns.filter(({ tip }) => tip),
      'On other branches': turns.filter(({ aside }) => aside),
      'On the main line': turns.filter(({ aside, tip }) => !aside && !tip),
    };
  }

  const search = (query: string): { title: string; items: (PickerItem & { id: string })[] }[] =>
    Object.entries(groups(query))
      .filter(([, found]) => found.length)
      .map(([title, found]) => ({
        title,
        items: found.slice(0, MOST_SHOWN).map((node) => ({
          id: node.id,
          prefix: node.number,
          title: node.label,
          detail: asideOf(node),
        })),
      }));
</script>

<Picker
  title="Choose a node to compare"
  placeholder={otherNode
    ? `Compare ${otherNode.number ?? 'it'} with… (a number or a label)`
    : 'The first node to compare (a number or a label)'}
  {search}
  onpick={({ id }) => onclose(id)}
  {onclose}
/>
