import adapter from '@sveltejs/adapter-static';

/** @type {import('@sveltejs/kit').Config} */
export default {
  compilerOptions: { runes: true },
  kit: {
    adapter: adapter(),
    router: { type: 'hash' },
    alias: { $workers: 'workers' },
    serviceWorker: { register: false },
    typescript: {
      config(config) {
        config.include = config.include.filter((path) => !/^\.\.\/tests?\//.test(path));
        config.include.push('../workers/**/*.ts', '../scripts/**/*.ts');
      },
    },
    csp: {
      mode: 'hash',
      directives: {
        'default-src': ['none'],
        'connect-src': ['none'],
        'base-uri': ['none'],
        'form-action': ['none'],
        // SQLite, which reads agents' databases, is WebAssembly.
        'script-src': ['self', 'wasm-unsafe-eval'],
        // Only a blob worker inherits this policy, so every worker that sees log text is inlined.
        'worker-src': ['self', 'blob:'],
        // The dialog and list libraries position with inline styles, which cannot reach a network here.
        'style-src': ['self', 'unsafe-inline'],
        'manifest-src': ['self'],
        'img-src': ['self', 'data:'],
      },
    },
  },
};
