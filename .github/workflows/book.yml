name: Test and publish

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 4 * * 1" # weekly, with no cache, so that a moved download or package is noticed
  workflow_dispatch:

permissions:
  contents: read

env:
  RESTUDY_CACHE: ${{ github.workspace }}/.restudy_cache
  RESTUDY_REPOSITORY: ${{ github.server_url }}/${{ github.repository }}

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: make test check-wheel

  book:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - if: github.event_name != 'schedule'
        uses: actions/cache@v4
        with:
          path: ${{ env.RESTUDY_CACHE }}
          key: restudy-${{ github.sha }}
          restore-keys: restudy-
      - run: make install
      - run: .venv/bin/restudy validate --data public
      - run: make book DATA=public
      - uses: actions/upload-pages-artifact@v3
        with:
          path: _build/html

  publish:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: [test, book]
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
