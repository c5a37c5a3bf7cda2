/* A naive relay solution that is both C and C++. The tests plant bugs in it, line by line. */
#include <stdio.h>

#define DAYS 300001
int ahead[DAYS], place[DAYS], last_on[DAYS];
long long strength[DAYS], p;

/* Multiplies the ranks from l to r that end at `runner`, and returns their sum. */
long long walk(int runner, int l, int r, long long y) {
    if (place[runner] < l) return 0;
    long long rest = walk(ahead[runner], l, r, y);
    if (place[runner] > r) return rest;
    strength[runner] = strength[runner] * y % p;
    return (rest + strength[runner]) % p;
}

int main(void) {
#ifndef ONLINE_JUDGE
    if (!freopen("relay.in", "r", stdin)) return 1;
#endif
    int days, encrypted, kind, s, l, r;
    long long key = 0, x;
    if (scanf("%d %lld %d", &days, &p, &encrypted) != 3) return 0;
    for (int today = 1; today <= days && scanf("%d", &kind) == 1; today++) {
        int last = last_on[today] = last_on[today - 1];
        if (kind == 1 && scanf("%lld", &x) == 1) {
            x ^= key;
            ahead[today] = last;
            place[today] = place[last] + 1;
            strength[today] = x % p;
            last_on[today] = x == 0 ? ahead[last] : today;
        } else if (kind == 2 && scanf("%d %d %d %lld", &s, &l, &r, &x) == 4) {
            walk(last_on[s], l, r, x ^ key);
        } else if (scanf("%d %d %d", &s, &l, &r) == 3) {
            long long sum = walk(last_on[s], l, r, 1);
            printf("%lld\n", sum);
            key = sum * encrypted;
        }
    }
    return 0;
}
