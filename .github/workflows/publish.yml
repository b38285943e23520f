name: Publish
on:
  push:
    branches: [main]
  workflow_dispatch:
permissions:
  contents: read
  pages: write
  id-token: write
concurrency: pages
jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - id: pages
        uses: actions/configure-pages@v5
      - name: Require an origin of its own
        # Every project page under one github.io name shares an origin, and so its storage.
        if: steps.pages.outputs.base_path != '' || endsWith(steps.pages.outputs.host, '.github.io')
        run: |
          echo "::error::Give this Pages site a custom domain. Other sites on a shared origin could read users' libraries."
          exit 1
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: bash .ci/run
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build
      - id: deploy
        uses: actions/deploy-pages@v4
