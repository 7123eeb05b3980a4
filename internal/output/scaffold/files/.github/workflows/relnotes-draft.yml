# Keeps a draft release current with whatever has been merged since the last release:
# every night for the default branch, and on every push for a release branch.
name: Draft release notes
on:
  schedule:
    - cron: "17 3 * * *"
  push:
    branches: # such as release-1.2, release/v1.2, stable/1.2 and 1.2.x
      - "releases?-v?[0-9]+.[0-9]+"
      - "releases?-v?[0-9]+.[0-9]+.x"
      - "releases?/v?[0-9]+.[0-9]+"
      - "releases?/v?[0-9]+.[0-9]+.x"
      - "stable-v?[0-9]+.[0-9]+"
      - "stable/v?[0-9]+.[0-9]+"
      - "v?[0-9]+.[0-9]+"
      - "v?[0-9]+.[0-9]+.x"
      - "v?[0-9]+.[0-9]+-stable"
  workflow_dispatch:
permissions:
  contents: write
  pull-requests: read
concurrency: relnotes-release-${{ github.ref }}
jobs:
  draft:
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
