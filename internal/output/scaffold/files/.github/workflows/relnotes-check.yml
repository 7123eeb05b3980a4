# Checks a pull request's note, and keeps one comment with the result.
# pull_request_target may comment on a fork's pull request. It is safe only while nothing from that pull request is checked out.
name: Check release note
on:
  pull_request_target:
    types: [opened, reopened, edited, synchronize, labeled, unlabeled]
permissions:
  contents: read
  pull-requests: write
concurrency: relnotes-check-${{ github.event.pull_request.number }}
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4 # for the configuration and maps
        with:
          persist-credentials: false
      - uses: relnotes/relnotes@main
        with:
          command: check
          args: --comment
