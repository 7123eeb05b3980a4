# Turns the draft into the release when its tag is pushed.
name: Publish release notes
on:
  push:
    tags: ["v*.*.*"]
permissions:
  contents: write
  pull-requests: read
concurrency: relnotes-release
jobs:
  publish:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4 # for the configuration and maps
        with:
          persist-credentials: false
      - uses: actions/cache@v4
        with:
          path: ${{ runner.temp }}/relnotes-cache
          key: relnotes-${{ github.run_id }}
          restore-keys: relnotes-
      - uses: relnotes/relnotes@main
        with:
          command: publish
          to: ${{ github.ref_name }}
          args: --draft=false
