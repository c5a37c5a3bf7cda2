#!/usr/bin/env bash
# Checks that every program in fixtures/solutions, and each baseline, gets the score it deserves,
# and that `stress` finds fault with all that deserve less than 100.
#
# Usage: scripts/ladder.sh [--untimed] [PROGRAM...]    (default: every .cpp and .patch)
# With --untimed, no program is held to the time limit. A program whose score depends on time must
# then only answer a small log of every shape correctly, and the others get ample time. A right program
# is not scored on the first seed, because `stress` ends by running that same set.
# SEEDS (default "1 2 3") picks the sets. CLI names the binary; by default the script builds one.
#
# A score must hold with a margin: programs get three times the time limit, and a subtask counts
# as safely won only if it took under half the limit. A program that no legal input takes so far
# past the limit says "Score: at most N". It gets the limit itself, and must still win something.
set -euo pipefail
export LC_ALL=C

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/common.sh
source "$root/scripts/common.sh"
read -ra seeds <<<"${SEEDS:-1 2 3}"
untimed=false
# Seconds: several times what any untimed program needs, yet few enough to wait out a hang.
ample=5
# The events of a small log. There are enough for the programs that rebuild now and then to do so.
small=20000
if [[ ${1:-} == --untimed ]]; then
    untimed=true
    shift
fi
(($# > 0)) || set -- "$root"/scripts/baselines/*.cpp "$root"/fixtures/solutions/*/{*.cpp,wrong/*.patch}
type -P g++ >/dev/null || fail 2 'g++ is missing: install it to build the programs'
cli=${CLI:-$(build_cli release)}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Prints what follows "$2: " in the heading of the program $1.
heading() {
    sed -n "s|^\(// \)\{0,1\}$2: ||p" "$1"
}

# Prints the points that the built program wins safely, then those it wins at all, on the problem $1
# with the seed $2, given $3 times the limit.
points() {
    local limit=1 given
    [[ $1 == banana ]] || limit=2
    given=$(($3 * limit))
    $untimed && given=$ample limit=$((2 * ample))
    "$cli" score "$1" --lang en --seed "$2" --time-limit $given -- "$scratch/program" >"$scratch/report" ||
        (($? == 1)) || return
    awk -v limit="$limit" '
        / accepted / && $(NF - 4) < limit / 2 { safe += $NF }
        /^score: / { print safe + 0, $2 }
    ' "$scratch/report"
}

# Runs the built program on a small log of each shape of the problem $1 that fits the subtask $2, which
# may be empty. Prints how many those are, and fails at the first that it answers wrongly.
answer_small_logs() {
    local options=("$1" ${2:+--subtask "$2"}) shape count=0
    for shape in $("$cli" gen "${options[@]}" --list | cut -d' ' -f1); do
        "$cli" gen "${options[@]}" --shape "$shape" --size $small --seed "${seeds[0]}" >"$scratch/log"
        "$cli" "$1" "$scratch/log" >"$scratch/answers"
        if ! "$scratch/program" <"$scratch/log" | cmp -s - "$scratch/answers"; then
            echo "wrong on a small log of the shape $shape"
            return 1
        fi
        count=$((count + 1))
    done
    echo "right on $count small logs"
    ((count > 0))
}

# Prints a line on the program $1, and fails if it is not graded as it deserves.
check() {
    local problem=banana deserved least most margin=3 seed scores safe won found=0 status=0 line=
    [[ $1 =~ /relay(\.cpp|/(wrong/)?[^/]*)$ ]] && problem=relay
    deserved=$(heading "$1" Score)
    [[ $1 == */baselines/* ]] && deserved=100
    [[ $deserved =~ ^(at most )?[0-9]+$ ]] || fail 2 "$1 has no line \"Score: N\""
    least=$deserved most=${deserved##* }
    [[ $deserved == "$most" ]] || least=1 margin=1
    compile_solution "$1" "$scratch/program" || return
    if $untimed && [[ $(heading "$1" Timed) == yes ]]; then
        line=$(answer_small_logs "$problem" "$(heading "$1" 'Right within subtask')") || status=1
        echo "$problem ${1##*/}: $line"
        return $status
    fi
    for seed in "${seeds[@]}"; do
        if $untimed && ((least == 100 && seed == seeds[0])); then
            line+=" the verdict of stress"
            continue
        fi
        scores=$(points "$problem" "$seed" $margin) || fail 2 "$1 could not be scored"
        read -r safe won <<<"$scores"
        line+=" $won"
        ((safe == won)) || line+=" ($safe safely)"
        if ((safe < least || won > most)); then
            status=1
            cat "$scratch/report"
        fi
    done
    "$cli" stress "$problem" --seed "${seeds[0]}" --shrink-time 0 --out "$scratch" \
        "${stress_limit[@]}" "$scratch/program" >"$scratch/report" || found=$?
    if ((found != (most < 100))); then
        status=1
        line+="; stress exits with $found"
    fi
    echo "$problem ${1##*/}: deserves $deserved, gets$line"
    return $status
}

stress_limit=()
$untimed && stress_limit=(--time-limit "$ample")
passed=0 failed=0
for program; do
    [[ -f $program ]] || fail 2 "there is no program $program"
    if check "$(cd "$(dirname "$program")" && pwd)/${program##*/}"; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        echo "FAILED $program"
    fi
done
echo "$passed passed, $failed failed"
((failed == 0))
