#!/usr/bin/env bash
# Measures how long a contestant or a coach waits for an answer, by the clock.
#
# Usage: scripts/waits.sh [WAIT...]    (default: all of them)
# CLI names the binary; by default the script builds one. If OLD names another binary, the two take
# turns, and the table has the ratio too. Each figure is the median of RUNS (default 3) rounds.
set -euo pipefail
export LC_ALL=C LANGUAGE=en

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/common.sh
source "$root/scripts/common.sh"
type -P g++ >/dev/null || fail 2 'g++ is missing: install it to build the programs'
binaries=("$(realpath "${CLI:-$(build_cli release)}")" ${OLD:+"$(realpath "$OLD")"})
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Each wait: its name, the text that ends it if that is not the command's end, the text that the
# report must have, and the command. The programs are those of `write_programs`.
waits=(
    'wrong-relay|actual:|wrong answer|stress relay relay/multiple_drops.cpp'
    'wrong-banana|actual:|wrong answer|stress banana banana/left_standing.cpp'
    'compile-error||compile error|stress relay broken.cpp'
    'slow-relay||time limit|stress relay relay/walk_parents.cpp'
    'slow-banana||time limit|stress banana banana/scan_steps.cpp'
    'short-array-relay||found:|stress relay short_relay.cpp'
    'short-array-banana||found:|stress banana short_banana.cpp'
    'score-relay||score: 100|score relay relay/online_chains.cpp'
    'score-banana||score: 100|score banana banana/sorted_depths.cpp'
    'right-relay||passed|stress relay relay/online_chains.cpp'
    'right-banana||passed|stress banana banana/sorted_depths.cpp'
    'class||accepted|score banana class --judge lemon --out marks'
)

# Writes the ladder's programs as a contestant would, with <bits/stdc++.h>.
write_programs() {
    local program name
    mkdir relay banana class
    for program in "$root"/fixtures/solutions/*/{*.cpp,wrong/*.patch}; do
        name=${program#"$root"/fixtures/solutions/}
        name=${name/wrong\//}
        { echo '#include <bits/stdc++.h>' && source_of "$program"; } >"${name%.*}.cpp"
    done
    sed 's/bool encrypted = number();/bool encrypted = number()/' relay/online_chains.cpp >broken.cpp
    sed 's/DAYS = 300001/DAYS = 200001/' relay/online_chains.cpp >short_relay.cpp
    { echo '#include <bits/stdc++.h>' && cat "$root/scripts/baselines/banana.cpp"; } |
        sed 's/std::vector<i64> first{1};/static i64 first[50000] = {1};/
             s/first.begin(), first.end(), x) - first.begin()/first, first + bunches.size(), x) - first/
             s/first.push_back(\([^;,]*\))/first[bunches.size() - 1] = \1/' >short_banana.cpp
    # A class: a third are right, and the others are the first twenty of the ladder.
    for name in {01..10}; do cp banana/sorted_depths.cpp "class/right-$name.cpp"; done
    find banana -name '*.cpp' | sort | sed -n 1,20p | xargs cp -t class
}

# Prints the seconds that the binary $1 takes with the arguments $4, up to its end or to the line
# that has the text $2. Fails unless its report has the text $3.
seconds() {
    local start=$EPOCHREALTIME end='' line arguments report=''
    read -ra arguments <<<"$4"
    rm -rf marks counterexample*
    while IFS= read -r line; do
        report+=$line$'\n'
        [[ -z $end && -n $2 && $line == *"$2"* ]] && end=$EPOCHREALTIME
    done < <("$1" "${arguments[@]}" --seed 1 2>&1)
    [[ $report == *"$3"* ]] || fail 1 "$1 $4 did not report \"$3\": $report"
    awk -v start="$start" -v end="${end:-$EPOCHREALTIME}" 'BEGIN { print end - start }'
}

median() {
    sort -g | awk '{ all[NR] = $1 } END { printf "%.2f", all[int((NR + 1) / 2)] }'
}

write_programs
echo "| wait | seconds |${OLD:+ old seconds | ratio |}"
echo "| --- | ---: |${OLD:+ ---: | ---: |}"
for wait in "${waits[@]}"; do
    IFS='|' read -r name until expected command <<<"$wait"
    (($# == 0)) || [[ " $* " == *" $name "* ]] || continue
    rm -f times-*
    for ((round = 0; round < ${RUNS:-3}; round++)); do
        for index in "${!binaries[@]}"; do
            seconds "${binaries[index]}" "$until" "$expected" "$command" >>"times-$index"
        done
    done
    row="| $name | $(median <times-0) |"
    [[ -z ${OLD:-} ]] || row+=" $(median <times-1) | $(paste times-{0,1} | awk '{ print $1 / $2 }' | median) |"
    echo "$row"
done
