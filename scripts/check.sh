#!/usr/bin/env bash
# Runs every fixture through the solver and compares its answers, message and exit code.
#
# Usage: scripts/check.sh [FOLDER]
# FOLDER (default: fixtures) holds PROBLEM/NAME.in and NAME.out, and NAME.err if the input must be
# refused. CLI names the binary to check; by default the script builds one.
set -euo pipefail
shopt -s nullglob

scripts=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=scripts/common.sh
source "$scripts/common.sh"
fixtures=${1:-$scripts/../fixtures}
cli=${CLI:-$(build_cli dev)}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Prints how the solver's behaviour on the fixture $1 differs from what is expected.
differences() {
    local name=${1%.in} message=/dev/null expected=0 status=0 problem
    problem=$(basename "$(dirname "$1")")
    if [[ -e $name.err ]]; then
        message=$name.err expected=1
    fi
    "$cli" "$problem" <"$1" >"$scratch/out" 2>"$scratch/err" || status=$?
    diff -u -L 'expected answers' -L 'actual answers' "$name.out" "$scratch/out" 2>&1 || true
    diff -u -L 'expected message' -L 'actual message' "$message" "$scratch/err" 2>&1 || true
    ((status == expected)) || echo "exit code $status, expected $expected"
}

passed=0 failed=0
for input in "$fixtures"/*/*.in; do
    differences "$input" >"$scratch/report"
    if [[ -s $scratch/report ]]; then
        failed=$((failed + 1))
        echo "FAILED ${input#"$fixtures"/}"
        sed -n '1,12s/^/    /p' "$scratch/report"
    else
        passed=$((passed + 1))
    fi
done

((passed + failed > 0)) || echo "error: no fixtures in $fixtures" >&2
echo "$passed passed, $failed failed"
((passed > 0 && failed == 0))
