# Publishes this repository's archive. Once, under Settings > Pages, set the source to "GitHub Actions".
name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions: {}

# A deployment that has begun is left to finish.
concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
          submodules: recursive
          lfs: true
      # `lfs` above covers only this repository's own files.
      - run: git submodule foreach --recursive git lfs pull
      - id: pages
        uses: actions/configure-pages@v6
      - run: rustup update stable && rustup default stable
      - uses: Swatinem/rust-cache@v2
      # Not `--strict`: the bibliographies in seeds/ stay as they were exported, with two slips that are warnings.
      - run: cargo run --locked -- build --base-url "$BASE_URL"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: public

  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
