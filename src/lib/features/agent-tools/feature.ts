/// <reference types="@mcp-b/webmcp-types" />
import type { Feature } from '$lib/state/feature';

export default {
  slots: [
    {
      slot: 'topBar',
      when: ({ settings }) => settings.values.agentTools && document.modelContext,
      component: () => import('./ToolsOn.svelte'),
    },
  ],
  settings: [{ title: 'Agent tools', order: 60, component: () => import('./ToolSettings.svelte') }],
} satisfies Feature;
