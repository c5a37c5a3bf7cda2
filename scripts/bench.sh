#!/usr/bin/env bash
# Races the release build against the C++ baselines on inputs from `cli gen`, and prints a table.
#
# Usage: scripts/bench.sh [relay|banana [SHAPE...]]    (default: both problems, every shape)
# RUNS (default 11) sets how often each program runs, and SEED (default 1) picks the inputs.
#
# Times are CPU times, user and system. The two programs take turns, and a speed-up is the median
# of the ratios of such pairs, so that a noisy machine slows both sides alike.
set -euo pipefail
export LC_ALL=C

scripts=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=scripts/common.sh
source "$scripts/common.sh"
runs=${RUNS:-11}
seed=${SEED:-1}

[[ ${1:-relay} =~ ^(relay|banana)$ ]] || fail 2 "usage: $0 [relay|banana [SHAPE...]]"
[[ $runs =~ ^[1-9][0-9]*$ ]] || fail 2 "RUNS is '$runs', but must be a positive number"
type -P g++ >/dev/null || fail 2 'g++ is missing: install it to build the baselines'
type -P hyperfine >/dev/null || fail 2 'hyperfine is missing: install it to measure CPU time'
gnu_time=$(type -P gtime || type -P time) || true
[[ $("$gnu_time" --version 2>&1) == *GNU* ]] ||
    fail 2 'GNU time is missing: install the package "time" to measure memory'

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp "${CLI:-$(build_cli release)}" "$scratch/cli"
cd "$scratch"

median() {
    sort -g | awk '{ v[NR] = $1 } END { print (v[int((NR + 1) / 2)] + v[int(NR / 2) + 1]) / 2 }'
}

# Runs a command on the input with its answers in the file $1, and prints its peak memory in KiB.
peak_memory() {
    "$gnu_time" -f %M -o memory "${@:2}" <input >"$1" && cat memory
}

# Prints a line for each pair of runs: the baseline's milliseconds, ours, and their ratio.
time_pairs() {
    local commands=() run
    for ((run = 0; run < runs; run++)); do
        commands+=('./baseline <input >output' "./cli $1 <input >output")
    done
    hyperfine --style none --runs 1 --export-csv times.csv "${commands[@]}" 2>hyperfine.log ||
        fail 2 "hyperfine failed: $(cat hyperfine.log)"
    awk -F, '
        NR > 1 { ms = 1000 * ($5 + $6) }
        NR % 2 == 0 { baseline = ms }
        NR % 2 == 1 && NR > 1 { print baseline, ms, baseline / (ms > 0 ? ms : 0.001) }
    ' times.csv
}

# Prints, for the problem $1 and the shape $2: its name, both times, the ratio and both peaks.
measure() {
    local theirs ours column row=$2
    ./cli gen "$1" --shape "$2" --seed "$seed" >input
    theirs=$(peak_memory expected ./baseline) || fail 1 "the baseline failed on $1 $2"
    ours=$(peak_memory actual ./cli "$1") || fail 1 "the solver failed on $1 $2"
    cmp -s expected actual || fail 1 "the answers differ from the baseline's on $1 $2"
    time_pairs "$1" >pairs
    for column in 1 2 3; do
        row+=" $(cut -d' ' -f"$column" pairs | median)"
    done
    echo "$row $theirs $ours"
}

race() {
    local problem=$1 shapes=("${@:2}") shape
    if (($# == 1)); then
        read -ra shapes <<<"$(./cli gen "$problem" --list | cut -d' ' -f1 | xargs)"
    fi
    g++ -O2 -o baseline "$scripts/baselines/$problem.cpp"
    for shape in "${shapes[@]}"; do
        measure "$problem" "$shape"
    done >rows
    awk -v problem="$problem" '
        BEGIN {
            print "| " problem " | baseline ms | our ms | speed-up | baseline MiB | our MiB |"
            print "| --- | ---: | ---: | ---: | ---: | ---: |"
        }
        {
            printf "| %s | %.1f | %.1f | %.1fx | %.1f | %.1f |\n", $1, $2, $3, $4, $5 / 1024, $6 / 1024
            logs += log($4)
            if (NR == 1 || $4 < worst) worst = $4
            if ($6 > peak) peak = $6
        }
        END {
            printf "\n%s: geometric mean %.1fx, worst %.1fx, ", problem, exp(logs / NR), worst
            printf "peak %.1f MiB\n\n", peak / 1024
        }
    ' rows
}

if (($# > 0)); then
    race "$@"
else
    race relay
    race banana
fi
