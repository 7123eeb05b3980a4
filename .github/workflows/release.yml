# Builds the archives of a tag, and publishes them with the relnotes of that same tag.
name: Release
on:
  push:
    tags: ["v*.*.*"]
  workflow_dispatch: # on a tag whose push started nothing
permissions:
  contents: write
  pull-requests: read
concurrency: release-${{ github.ref }}
jobs:
  release:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      # If the runner's Go is older than go.mod asks, it fetches a newer one and checks it against Go's checksum database.
      - name: Test, and build the archives
        env:
          GOTOOLCHAIN: auto
        run: |
          go test ./...
          go run ./internal/dev/dist "$GITHUB_REF_NAME"
      - uses: ./
        with:
          command: publish
          to: ${{ github.ref_name }}
          args: |
            --artifacts=dist
            --upload
            --draft=false
