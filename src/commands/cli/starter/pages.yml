# Publishes the site on GitHub Pages at each push. Once, under Settings > Pages, set the source to "GitHub Actions".
# If you publish with `coursebook deploy` instead, delete this file.
name: Publish

env:
  # Where pip finds Coursebook, as one of:
  #   .github/coursebook-*.whl          a wheel for x86-64 Linux that you commit there
  #   https://HOST/PATH.whl             the address of such a wheel
  #   git+https://HOST/PATH.git@COMMIT  its sources, which are compiled once and then cached
  COURSEBOOK: "RELEASED_WHEEL"

on:
  push:
    branches: [main, master]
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
      - id: cache
        uses: actions/cache@v5
        with:
          path: ~/coursebook/bin/coursebook
          key: coursebook-${{ env.COURSEBOOK }}-${{ hashFiles('.github/*.whl') }}
      - name: Install Coursebook
        if: steps.cache.outputs.cache-hit != 'true'
        run: |
          : "${COURSEBOOK:?set it at the top of .github/workflows/pages.yml}"
          python3 -m venv ~/coursebook
          # shellcheck disable=SC2086  # It may be a pattern.
          ~/coursebook/bin/pip install $COURSEBOOK
      - name: Build the site
        run: ~/coursebook/bin/coursebook build --base-url "$BASE_URL"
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
