# Keeps one draft release current with whatever has been merged since the last release.
name: Draft release notes
on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:
permissions:
  contents: write
  pull-requests: read
concurrency: relnotes-release-${{ github.ref }}
jobs:
  draft:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7 # for the configuration and maps
        with:
          persist-credentials: false
      - uses: actions/cache@v6
        with:
          path: ${{ runner.temp }}/relnotes-cache
          key: relnotes-${{ github.run_id }}
          restore-keys: relnotes-
      - uses: relnotes/relnotes@main
        with:
          command: publish
          token: ${{ secrets.RELNOTES_TOKEN || github.token }}
