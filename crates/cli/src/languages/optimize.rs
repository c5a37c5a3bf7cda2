//! Finds the pragma and the attribute `optimize`, which Luogu's compiler refuses.

/// The first line of the source that has one, by the output of `g++ -E`. In that, comments and the
/// dead branches of `#if` are gone, macros are expanded, and a line such as `# 7 "main.cpp"` tells
/// where the next one came from. `copy` is the source's name there.
pub fn first_use(preprocessed: &str, copy: &str) -> Option<usize> {
    let (mut number, mut is_the_source) = (1, false);
    for line in preprocessed.lines() {
        if let Some((start, file)) = line.strip_prefix("# ").and_then(|it| it.split_once(" \"")) {
            (number, is_the_source) = (start.parse().unwrap_or(number), file.starts_with(copy));
        } else if is_the_source && uses_it(line) {
            return Some(number);
        } else {
            number += 1;
        }
    }
    None
}

fn uses_it(line: &str) -> bool {
    let outside_strings = line.split('"').step_by(2).flat_map(str::split_whitespace);
    let code = outside_strings.collect::<String>().replace("__", "");
    let attributes = code.split_once("attribute(").map_or("", |(_, rest)| rest);
    code.starts_with("#pragmaGCCoptimize")
        || ["(optimize(", ",optimize("].iter().any(|it| attributes.contains(it))
        || code.split_once("[[").is_some_and(|(_, rest)| rest.contains("gnu::optimize("))
}
