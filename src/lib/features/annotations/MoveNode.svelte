<script lang="ts">
  import type { MarkedNode } from '$lib/core/annotations/apply';
  import { findNodes } from '$lib/core/view/fuzzy';
  import type { SessionProps } from '$lib/state/feature';
  import type { PickerItem } from '$lib/ui/picker';
  import Picker from '$lib/ui/Picker.svelte';
  import { nameOf } from './actions';

  type Props = SessionProps & { node: MarkedNode; onclose: (parent?: string) => void };

  const { session, node, onclose }: Props = $props();

  const MOST_SHOWN = 60;

  const places = $derived.by(() => {
    const moving = new Set<string | null>([node.id]);
    for (const { id, parent } of session.nodes) if (moving.has(parent)) moving.add(id);
    return session.nodes.filter(({ id }) => !moving.has(id));
  });

  function search(query: string): { title: string; items: (PickerItem & { id: string })[] }[] {
    const found = query
      ? places
          .filter(({ number }) => number === query)
          .concat(findNodes(places, query, MOST_SHOWN).map(({ item }) => item))
      : places.filter(({ kind }) => kind !== 'work' && kind !== 'reply').slice(0, MOST_SHOWN);
    const items = found.map(({ id, number, label, kind }) => ({
      id,
      prefix: number,
      title: label,
      detail: kind,
    }));
    return [{ title: `Move ${nameOf(node)} under`, items }];
  }
</script>

<Picker
  title="Move a node"
  placeholder="Type the new parent’s number or label"
  {search}
  onpick={({ id }) => onclose(id)}
  {onclose}
/>
