# shellcheck shell=bash
# What every script starts with: the project's root as the working folder, and a few helpers.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source scripts/lib/packages.sh

step() { printf '\n== %s\n' "$*" >&2; }

# Prints the comment at the top of a script.
usage() { sed -n '1d; /^# shellcheck/q; s/^# //p' "scripts/$(basename "$0")"; }

# One for each core, but no more than fit in memory: the largest files take 1.5 GB to compile.
parallel_jobs() {
  local cores room
  cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
  room=$(awk '/^MemTotal/ { print int($2 / 1500000) }' /proc/meminfo 2>/dev/null || echo "$cores")
  echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$((room < 1 ? 1 : room < cores ? room : cores))}"
}

configure() { cmake --preset "$@" --log-level=WARNING >/dev/null; }

# Installs a folder's npm packages, unless they are already those of its lock file.
npm_packages() {
  cmp -s "$1/package-lock.json" "$1/node_modules/.installed-lock" && return
  (cd "$1" && npm ci --no-audit --no-fund --loglevel=error && cp package-lock.json node_modules/.installed-lock)
}

# run_parts "PART..." [PART [ARGUMENT...]]: calls part_PART, or each in turn, and names all that failed.
run_parts() {
  local parts=$1 part failed=()
  shift
  if (($# > 0)); then
    if [[ " $parts " == *" $1 "* ]]; then "part_$1" "${@:2}"; else usage && [[ $1 == --help || $1 == -h ]]; fi
    return
  fi
  for part in $parts; do
    step "$part"
    # A process of its own, because bash ignores `set -e` in a function whose status is tested.
    "scripts/$(basename "$0")" "$part" || failed+=("$part")
  done
  if ((${#failed[@]} > 0)); then
    step "Failed: ${failed[*]}"
    return 1
  fi
  step "Passed: $parts"
}
