const lib = (...folders) => `^src/lib/(${folders.join('|')})/`;
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

/** Each folder of the core may import only those before it, so no two form a cycle. */
const CORE =
  `text model cost redact facts chunks formats tree annotations privacy files search library
  import backup outgoing transcript view map resume session-files compare export history share agent-tools
  model-help exits`.split(/\s+/);
const core = (folders) => `^src/lib/core/(${folders.join('|')})/`;

module.exports = {
  forbidden: [
    ...CORE.map((folder, index) =>
      forbid(
        `${folder}-imports-only-earlier-folders`,
        { path: core([folder]) },
        { path: lib('core'), pathNot: core(CORE.slice(0, index + 1)) },
      ),
    ),
    forbid('every-core-folder-has-a-place', { path: lib('core'), pathNot: core(CORE) }, {}),
    forbid(
      'core-imports-nothing-above-it',
      { path: lib('core') },
      {
        path: ['^(src|workers)/', 'node_modules/(svelte|@sveltejs|idb|comlink)/'],
        pathNot: lib('core'),
      },
    ),
    forbid('only-storage-uses-idb', { pathNot: lib('storage') }, { path: 'node_modules/idb/' }),
    forbid(
      'storage-knows-only-core',
      { path: lib('storage') },
      {
        path: lib('services', 'platform', 'state', 'features', 'ui'),
      },
    ),
    forbid(
      'services-run-without-a-page',
      { path: lib('services') },
      {
        path: [lib('platform', 'state', 'features', 'ui'), 'node_modules/svelte/'],
      },
    ),
    forbid(
      'platform-and-primitives-hold-no-state',
      { path: lib('platform', 'ui') },
      { path: lib('state', 'features') },
    ),
    forbid('state-knows-no-feature', { path: lib('state') }, { path: lib('features') }),
    forbid(
      'features-do-not-import-each-other',
      { path: '^src/lib/features/([^/]+)/' },
      {
        path: lib('features'),
        pathNot: '^src/lib/features/$1/',
      },
    ),
    forbid(
      'vendors-end-at-the-registry',
      { pathNot: lib('core/formats') },
      { path: '^src/lib/core/formats/[^/]+/' },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    webpackConfig: { fileName: 'scripts/aliases.cjs' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['svelte', 'import', 'default'],
    },
  },
};
