// A naive relay solution. The tests plant bugs in it, line by line.
import java.util.Scanner;

public class Main {
    static final int DAYS = 300001;
    static int[] ahead = new int[DAYS], place = new int[DAYS], lastOn = new int[DAYS];
    static long[] strength = new long[DAYS];
    static long p;

    // Multiplies the ranks from l to r that end at `runner`, and returns their sum.
    static long walk(int runner, int l, int r, long y) {
        if (place[runner] < l) return 0;
        long rest = walk(ahead[runner], l, r, y);
        if (place[runner] > r) return rest;
        strength[runner] = strength[runner] * y % p;
        return (rest + strength[runner]) % p;
    }

    static void solve() {
        Scanner in = new Scanner(System.in);
        int days = in.nextInt();
        p = in.nextLong();
        long encrypted = in.nextLong(), key = 0;
        for (int today = 1; today <= days; today++) {
            int kind = in.nextInt(), last = lastOn[today] = lastOn[today - 1];
            if (kind == 1) {
                long x = in.nextLong() ^ key;
                ahead[today] = last;
                place[today] = place[last] + 1;
                strength[today] = x % p;
                lastOn[today] = x == 0 ? ahead[last] : today;
                continue;
            }
            int s = in.nextInt(), l = in.nextInt(), r = in.nextInt();
            long sum = walk(lastOn[s], l, r, kind == 2 ? in.nextLong() ^ key : 1);
            if (kind == 3) {
                System.out.println(sum);
                key = sum * encrypted;
            }
        }
    }

    public static void main(String[] args) {
        solve();
    }
}
