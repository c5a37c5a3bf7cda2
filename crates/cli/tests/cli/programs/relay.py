"""A naive relay solution that keeps every day's roster. The tests plant bugs in it."""

import os
import sys


def main() -> None:
    assert os.environ.get("ONLINE_JUDGE")
    (_, p, encrypted), *events = [list(map(int, line.split())) for line in sys.stdin]
    rosters: list[list[int]] = [[]]
    strength: dict[int, int] = {}
    key = 0
    for today, (kind, *operands) in enumerate(events, 1):
        rosters.append(rosters[-1])
        if kind == 1:
            strength[today] = operands[0] ^ key
            rosters[-1] = rosters[-1] + [today] if strength[today] else rosters[-1][:-1]
            continue
        runners = rosters[operands[0]][operands[1] - 1 : operands[2]]
        if kind == 2:
            for runner in runners:
                strength[runner] = strength[runner] * (operands[3] ^ key) % p
        else:
            answer = sum(strength[runner] for runner in runners) % p
            print(answer)
            key = answer * encrypted


main()
