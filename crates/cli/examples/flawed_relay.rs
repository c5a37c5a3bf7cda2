//! A naive relay solution with one common bug, named by its argument. Without one it is correct.
//! It is there to try `cli stress` and the test data on, and assumes legal input.

use std::io::{self, BufWriter, Write};

fn main() -> io::Result<()> {
    let bug = std::env::args().nth(1).unwrap_or_default();
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input.split_whitespace().map_while(|word| word.parse::<u64>().ok());
    let mut next = || numbers.next().expect("the input is legal");
    let mut output = BufWriter::new(io::stdout());

    let (days, p, encrypted) = (next() as usize, next(), next() == 1);
    // Runners are named by the day they joined, and 0 is nobody.
    let (mut ahead, mut rank) = (vec![0; days + 1], vec![0; days + 1]);
    let (mut strength, mut last_on) = (vec![0; days + 1], vec![0; days + 1]);
    let (mut last, mut key) = (0, 0);
    for today in 1..=days {
        if bug != "same-day" {
            last_on[today] = last;
        }
        let kind = next();
        if kind == 1 {
            let x = next() ^ key;
            if x == 0 || (bug == "multiple-drops" && x % p == 0) {
                last = ahead[last];
            } else {
                strength[today] = if bug == "unreduced" { x } else { x % p };
                (ahead[today], rank[today], last) = (last, rank[last] + 1, today);
            }
        } else {
            let (s, l, r) = (next() as usize, next(), next());
            let roster = std::iter::successors(Some(last_on[s]), |&runner| Some(ahead[runner]));
            let range = roster.take_while(|&it| rank[it] >= l).filter(|&it| rank[it] <= r);
            if kind == 2 {
                let y = next() ^ if bug == "unkeyed-factor" { 0 } else { key };
                let mask = if bug == "overflow" { u64::from(u32::MAX) } else { u64::MAX };
                range.for_each(|runner| strength[runner] = ((strength[runner] * y) & mask) % p);
            } else {
                let sum =
                    range.map(|runner| strength[runner]).reduce(|a, b| (a + b) % p).unwrap_or(0);
                writeln!(output, "{sum}")?;
                key = if encrypted { sum } else { 0 };
            }
        }
        last_on[today] = last;
    }
    output.flush()
}
