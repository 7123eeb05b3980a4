# Checks a pull request's note, and keeps one comment with the result.
# A fork's token may not comment, so there the result is only in the run's log and summary.
name: Check release note
on:
  pull_request:
    types: [opened, reopened, edited, synchronize, labeled, unlabeled]
  merge_group: # a required check must run in a merge queue too, where it passes
permissions:
  contents: read
  pull-requests: write
concurrency: relnotes-check-${{ github.event.pull_request.number || github.ref }}
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      # The base branch, so that a pull request cannot change the rules that it is checked by.
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.base_ref }}
          persist-credentials: false
      - uses: OWNER/relnotes@COMMIT
        with:
          command: check
          args: --comment
