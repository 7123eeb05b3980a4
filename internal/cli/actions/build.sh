#!/usr/bin/env bash
# Builds relnotes for action.yml. The job's settings for Go do not reach the build, and it writes only under RUNNER_TEMP.
set -euo pipefail

release=go1.26.8 # is downloaded if the runner has no Go that go.mod accepts; go.sha256 has its checksums
here="$GITHUB_ACTION_PATH/internal/cli/actions"
source "$here/sha256.sh"
own="$RUNNER_TEMP/relnotes-go"
mkdir -p "$own"

# Of the job's settings, only the way to a module mirror stays.
proxy=$(cd "$own" && GOTOOLCHAIN=local go env GOPROXY 2>/dev/null) || proxy=${GOPROXY:-}
for name in "${!GO@}"; do
  case "$name" in
    GOAUTH | *_*) ;; # names such as GOOGLE_PROJECT are not Go's
    *) unset "$name" ;;
  esac
done
if [ "$proxy" != off ]; then
  export GOPROXY="$proxy"
fi
export GOENV=off GOWORK=off GOTOOLCHAIN=local CGO_ENABLED=0 GOPATH="$own/path" GOCACHE="$own/cache"

download() {
  local os arch=amd64
  case "$RUNNER_OS" in
    Linux) os=linux ;;
    macOS) os=darwin ;;
    Windows) os=windows ;;
  esac
  case "$RUNNER_ARCH" in
    X86) arch=386 ;;
    ARM) arch=armv6l ;;
    ARM64) arch=arm64 ;;
  esac
  local name="$release.$os-$arch.tar.gz"
  if [ "$os" = windows ]; then
    name="$release.$os-$arch.zip"
  fi
  local want got
  if ! want=$(grep -F "  $name" "$here/go.sha256"); then
    echo "relnotes: no SHA-256 is known for $name" >&2
    return 1
  fi
  curl -fsSL --retry 3 -o "$own/archive" "${GO_DOWNLOAD_BASE_URL:-https://go.dev/dl}/$name" || return
  got=$("${sha256[@]}" <"$own/archive") || return
  if [ "${got%% *}" != "${want%% *}" ]; then
    echo "relnotes: $name has the SHA-256 ${got%% *}, not ${want%% *}" >&2
    return 1
  fi
  if [ "$os" = windows ]; then
    unzip -qo "$own/archive" -d "$own"
  else
    tar -xzf "$own/archive" -C "$own"
  fi
}

cd "$GITHUB_ACTION_PATH"
for go in go "${RUNNER_TOOL_CACHE:-}"/go/*/*/bin/go "$own/go/bin/go"; do
  if "$go" list -m >/dev/null 2>&1; then
    break
  fi
  go=
done
if [ -z "$go" ]; then
  if ! download; then
    echo "relnotes: cannot download $release; install it in an earlier step, as with actions/setup-go" >&2
    exit 1
  fi
  go="$own/go/bin/go"
fi
# Without -modcacherw, the runner could not clear the folder.
"$go" build -trimpath -buildvcs=false -modcacherw -o "$RUNNER_TEMP/relnotes-bin/" ./cmd/relnotes
