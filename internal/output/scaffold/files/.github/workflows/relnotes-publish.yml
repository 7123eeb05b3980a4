# Turns the draft into the release when its tag is pushed.
# A release that GITHUB_TOKEN publishes starts no other workflow. If it should, put another token in the secret RELNOTES_TOKEN.
name: Publish release notes
on:
  push:
    tags: ["v*.*.*"]
  workflow_dispatch: # on a tag whose push started nothing: one made with GITHUB_TOKEN, or among more than three
permissions:
  contents: write
  pull-requests: read
# A group for each tag, since a newer run cancels the one that is waiting in its group.
concurrency: relnotes-release-${{ github.ref }}
jobs:
  publish:
    if: github.ref_type == 'tag'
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
          to: ${{ github.ref_name }}
          args: --draft=false
