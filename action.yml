name: relnotes
description: Write, publish or check release notes from merged pull requests.
inputs:
  command:
    description: A command such as generate, publish, changelog, check, backports or doctor.
    default: generate
  from:
    description: The ref that the range starts after. Defaults to the previous release.
  to:
    description: The ref that the range ends at. Defaults to the pushed tag, else the default branch.
  since:
    description: The start of a digest's period, as a date, a time or a length such as 7d.
  until:
    description: The end of a digest's period, as a date or a time. Defaults to now.
  version:
    description: The name of the release. Defaults to the tag, else the suggested version.
  file:
    description: The file that generate or changelog writes. For changelog it defaults to changelog.file, else CHANGELOG.md.
  args:
    description: More arguments, one on each line, such as --maps=maps. No shell reads them.
  token:
    description: The token for GitHub. It outranks the GH_TOKEN of the job.
    default: ${{ github.token }}
outputs:
  path:
    description: The file that was written.
    value: ${{ steps.run.outputs.path }}
  url:
    description: The address of the GitHub release.
    value: ${{ steps.run.outputs.url }}
  version:
    description: The name of the release, given or suggested.
    value: ${{ steps.run.outputs.version }}
  from:
    description: The ref that the range starts after.
    value: ${{ steps.run.outputs.from }}
  to:
    description: The ref that the range ends at.
    value: ${{ steps.run.outputs.to }}
  from-sha:
    description: The commit that the range starts after.
    value: ${{ steps.run.outputs.from-sha }}
  to-sha:
    description: The commit that the range ends at.
    value: ${{ steps.run.outputs.to-sha }}
  range:
    description: FROM..TO.
    value: ${{ steps.run.outputs.range }}
  notes:
    description: The number of notes.
    value: ${{ steps.run.outputs.notes }}
  urgent:
    description: The number of urgent notes.
    value: ${{ steps.run.outputs.urgent }}
  pull-requests:
    description: The number of pull requests in the range.
    value: ${{ steps.run.outputs.pull-requests }}
  missing:
    description: The number of pull requests with no note.
    value: ${{ steps.run.outputs.missing }}
  warnings:
    description: The number of warnings.
    value: ${{ steps.run.outputs.warnings }}
  errors:
    description: The number of errors that check found.
    value: ${{ steps.run.outputs.errors }}
  changed:
    description: Whether the file or release changed, as true or false.
    value: ${{ steps.run.outputs.changed }}
runs:
  using: composite
  steps:
    - name: Identify the binary
      id: binary
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/internal/cli/actions/cache-key.sh"
    - name: Restore the binary
      id: restore
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/relnotes-bin
        key: ${{ steps.binary.outputs.key }}
    # Not actions/setup-go, which would change the Go, PATH and problem matchers of the job's later steps.
    - name: Build relnotes
      id: build
      if: steps.restore.outputs.cache-hit != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/internal/cli/actions/build.sh"
    # At once, since a cache that is saved at the end of the job is lost if a check fails.
    - name: Save the binary
      if: steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/relnotes-bin
        key: ${{ steps.binary.outputs.key }}
    - name: Run relnotes
      id: run
      shell: bash
      # Inputs reach the script only as variables, so they can never be read as shell code.
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        COMMAND: ${{ inputs.command }}
        FROM: ${{ inputs.from }}
        TO: ${{ inputs.to }}
        SINCE: ${{ inputs.since }}
        UNTIL: ${{ inputs.until }}
        VERSION: ${{ inputs.version }}
        FILE: ${{ inputs.file }}
        ARGS: ${{ inputs.args }}
      run: |
        # relnotes would prefer these tokens of the job's to the input.
        unset GH_TOKEN
        case "$GITHUB_SERVER_URL" in
          https://github.com | https://*.ghe.com) ;;
          *) unset GH_ENTERPRISE_TOKEN GITHUB_ENTERPRISE_TOKEN ;;
        esac
        if [ -n "$RELNOTES_VERSION" ]; then
          echo "relnotes: RELNOTES_VERSION is ignored: the input version names the release, and the ref after uses: pins relnotes" >&2
          unset RELNOTES_VERSION
        fi
        export RELNOTES_CACHE_DIR="${RELNOTES_CACHE_DIR:-$RUNNER_TEMP/relnotes-cache}"
        args=("$COMMAND" ${FROM:+"--from=$FROM"} ${TO:+"--to=$TO"} ${VERSION:+"--version=$VERSION"})
        args+=(${SINCE:+"--since=$SINCE"} ${UNTIL:+"--until=$UNTIL"})
        while IFS= read -r line; do
          if [ -n "$line" ]; then args+=("$line"); fi
        done <<< "$ARGS"
        if [ "$COMMAND" = changelog ]; then
          export RELNOTES_FALLBACK_FILE="${RELNOTES_FALLBACK_FILE:-CHANGELOG.md}"
          args+=(${FILE:+-- "$FILE"})
        elif [ -n "$FILE" ]; then
          args+=("--output=$FILE")
        fi
        "$RUNNER_TEMP/relnotes-bin/relnotes" "${args[@]}"
