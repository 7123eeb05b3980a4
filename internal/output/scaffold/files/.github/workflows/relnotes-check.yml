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
      - uses: actions/checkout@v7 # for the configuration and maps, which come from the base branch
        with:
          ref: ${{ github.base_ref }}
          persist-credentials: false
      - uses: relnotes/relnotes@main
        with:
          command: check
          args: --comment
