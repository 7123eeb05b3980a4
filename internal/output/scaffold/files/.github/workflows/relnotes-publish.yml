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
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      # This keeps what was read from GitHub. The action caches its own binary.
      - uses: actions/cache@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
        with:
          path: ${{ runner.temp }}/relnotes-cache
          key: relnotes-${{ github.run_id }}
          restore-keys: relnotes-
      - uses: OWNER/relnotes@COMMIT
        with:
          command: publish
          token: ${{ secrets.RELNOTES_TOKEN || github.token }}
          to: ${{ github.ref_name }}
          args: --draft=false
