#!/usr/bin/env bash
# Races the release build against the C++ baselines on inputs from `cli gen`, and prints a table.
#
# Usage: scripts/bench.sh [relay|banana [SHAPE...]]    (default: both problems, every shape)
# RUNS (default 11) sets how often each program runs, and SEED (default 1) picks the inputs.
#
# Times are CPU times, user and system. The programs take turns, and a speed-up is the median of the
# rounds' ratios, so that a noisy machine slows both sides alike. Relay has two peers in C++, and
# the baseline of a shape is the one that is faster on it.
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

# Prints a line for each round of the commands in "$@", with the milliseconds of each.
time_rounds() {
    local commands=() run
    for ((run = 0; run < runs; run++)); do
        commands+=("${@/%/ <input >output}")
    done
    hyperfine --style none --runs 1 --export-csv times.csv "${commands[@]}" 2>hyperfine.log ||
        fail 2 "hyperfine failed: $(cat hyperfine.log)"
    awk -F, 'NR > 1 { print 1000 * ($5 + $6) }' times.csv | xargs -n $#
}

# Races the problem $1 on the shape $2 against the programs that follow. Prints the shape, the
# baseline's time, ours, the ratio, both peaks, and then each peer's time.
measure() {
    local peers=("${@:3}") peaks=() times=() ours peer best ratio
    ./cli gen "$1" --shape "$2" --seed "$seed" >input
    ours=$(peak_memory actual ./cli "$1") || fail 1 "the solver failed on $1 $2"
    for peer in "${peers[@]}"; do
        peaks+=("$(peak_memory expected "$peer")") || fail 1 "$peer failed on $1 $2"
        cmp -s expected actual || fail 1 "the answers differ from those of $peer on $1 $2"
    done
    time_rounds "${peers[@]}" "./cli $1" >rounds
    for peer in "${!peers[@]}"; do
        times+=("$(cut -d' ' -f$((peer + 1)) rounds | median)")
    done
    best=$(printf '%s\n' "${times[@]}" | awk 'NR == 1 || $1 < least { least = $1; best = NR - 1 } END { print best }')
    ratio=$(awk -v column=$((best + 1)) '{ print $column / ($NF > 0 ? $NF : 0.001) }' rounds | median)
    echo "$2 ${times[best]} $(awk '{ print $NF }' rounds | median) $ratio ${peaks[best]} $ours ${times[*]}"
}

race() {
    local problem=$1 shapes=("${@:2}") shape peers=(./baseline) names=
    if (($# == 1)); then
        read -ra shapes <<<"$(./cli gen "$problem" --list | cut -d' ' -f1 | xargs)"
    fi
    g++ -O2 -o baseline "$scripts/baselines/$problem.cpp"
    if [[ $problem == relay ]]; then
        g++ -O2 -o online_chains "$scripts/../fixtures/solutions/relay/online_chains.cpp"
        peers+=(./online_chains) names=' link-cut ms | online chains ms |'
    fi
    for shape in "${shapes[@]}"; do
        measure "$problem" "$shape" "${peers[@]}"
    done >rows
    awk -v problem="$problem" -v names="$names" '
        BEGIN {
            print "| " problem " | baseline ms | our ms | speed-up | baseline MiB | our MiB |" names
            print "| --- | ---: | ---: | ---: | ---: | ---: |" (names ? " ---: | ---: |" : "")
        }
        {
            printf "| %s | %.1f | %.1f | %.1fx | %.1f | %.1f |", $1, $2, $3, $4, $5 / 1024, $6 / 1024
            print names ? sprintf(" %.1f | %.1f |", $7, $8) : ""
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
