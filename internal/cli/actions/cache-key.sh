#!/usr/bin/env bash
# Sets the output "key", under which action.yml caches the binary. A checksum of the action's files stands for its
# commit: the runner gives only the ref after uses:, which may be a branch that has moved, or nothing at all.
set -euo pipefail
cd "$GITHUB_ACTION_PATH"
source internal/cli/actions/sha256.sh

sum=$(find . -name .git -prune -o -type f -print0 | LC_ALL=C sort -z | xargs -0 "${sha256[@]}" | "${sha256[@]}")
echo "key=binary-of-relnotes-$RUNNER_OS-$RUNNER_ARCH-${sum%% *}" >>"$GITHUB_OUTPUT"
