// The import-boundary check reads SvelteKit's aliases from a bundler-style config.
module.exports = {
  resolve: { alias: { $lib: `${__dirname}/../src/lib`, $workers: `${__dirname}/../workers` } },
};
