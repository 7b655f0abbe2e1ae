# Publishes the pocket edition. In a fork: Settings, Pages, Source: GitHub Actions; then run it.
name: Pocket edition
on:
  workflow_dispatch:
  push:
    branches: [main]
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
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v6
        with:
          node-version: "24"
      - run: make pocket
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/pocket
      - id: pages
        uses: actions/deploy-pages@v5
