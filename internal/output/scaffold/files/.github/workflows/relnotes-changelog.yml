# Opens a pull request that adds a new tag's release to CHANGELOG.md.
# The repository's settings must allow Actions to create pull requests.
# The checks of one that GITHUB_TOKEN opens do not start by themselves.
# If they should, put another token in the secret RELNOTES_TOKEN.
name: Update the changelog
on:
  push:
    tags: ["v*.*.*"]
  workflow_dispatch: # on a tag whose push started nothing: one made with GITHUB_TOKEN, or among more than three
permissions:
  contents: write
  pull-requests: write
concurrency: relnotes-changelog-${{ github.ref }}
jobs:
  changelog:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.event.repository.default_branch }}
          token: ${{ secrets.RELNOTES_TOKEN || github.token }}
      # This keeps what was read from GitHub. The action caches its own binary.
      - uses: actions/cache@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
        with:
          path: ${{ runner.temp }}/relnotes-cache
          key: relnotes-${{ github.run_id }}
          restore-keys: relnotes-
      - id: relnotes
        uses: OWNER/relnotes@COMMIT
        with:
          command: changelog
          token: ${{ secrets.RELNOTES_TOKEN || github.token }}
          file: CHANGELOG.md
          to: ${{ github.ref_name }}
      - if: steps.relnotes.outputs.changed == 'true'
        env:
          GH_TOKEN: ${{ secrets.RELNOTES_TOKEN || github.token }}
          VERSION: ${{ steps.relnotes.outputs.version }}
          BODY: |
            ~~~release-note
            NONE
            ~~~
        run: |
          git switch -c "changelog/$VERSION"
          git add --all
          git -c user.name="github-actions[bot]" -c user.email="github-actions[bot]@users.noreply.github.com" commit -m "Add $VERSION to the changelog"
          git push --force origin "changelog/$VERSION"
          if [ "$(gh pr list --head "changelog/$VERSION" --json number --jq length)" = 0 ]; then
            gh pr create --head "changelog/$VERSION" --title "Add $VERSION to the changelog" --body "$BODY"
          fi
