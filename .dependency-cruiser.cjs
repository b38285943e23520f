const lib = (...folders) => `^src/lib/(${folders.join('|')})/`;
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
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
