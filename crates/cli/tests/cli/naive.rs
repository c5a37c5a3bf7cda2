//! Answers from the cores' naive models, which follow the statements word for word.

#[allow(dead_code, reason = "the core's own tests use the rest")]
#[path = "../../../relay-core/src/relay/model.rs"]
mod relay;

#[path = "../../../banana-core/tests/banana/model.rs"]
mod banana;

/// The answers to a strict log, unless it is too large for the model.
pub fn answers(problem: &str, log: &str) -> Option<String> {
    let numbers = |line: &str| line.split(' ').map(|word| word.parse().unwrap()).collect();
    let rows: Vec<Vec<u64>> = log.lines().map(numbers).collect();
    let answers = if problem == "relay" { relay_answers(&rows) } else { banana_answers(&rows)? };
    Some(answers.iter().map(|answer| format!("{answer}\n")).collect())
}

fn relay_answers(rows: &[Vec<u64>]) -> Vec<u64> {
    let (mut model, mut answers) = (relay::Model::new(rows[0][1] as u32), Vec::new());
    for row in &rows[1..] {
        let key = (answers.last().unwrap_or(&0) * rows[0][2]) as u32;
        match row.iter().map(|&number| number as u32).collect::<Vec<_>>()[..] {
            [1, x] => model.change(x ^ key),
            [2, s, l, r, y] => model.scale(s, l, r, y ^ key),
            [3, s, l, r] => answers.push(u64::from(model.sum(s, l, r))),
            _ => panic!("{row:?} is no event"),
        }
    }
    answers
}

fn banana_answers(rows: &[Vec<u64>]) -> Option<Vec<u64>> {
    let (mut model, mut answers) = (banana::Model::new(), Vec::new());
    for row in &rows[1..] {
        match row[..] {
            [1, _, l, k] if model.nodes.len() as u64 + l * k > 30_000 => return None,
            [1, x, l, k] => model.grow(x, l, k),
            [2, x] => model.cut(x),
            [3] => answers.push(model.counts().into_iter().max().unwrap()),
            _ => panic!("{row:?} is no event"),
        }
    }
    Some(answers)
}
