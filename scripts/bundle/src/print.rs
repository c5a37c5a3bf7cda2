//! Tokens as text.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

/// The pairs of signs that would be read as one token.
const JOINED: &str = "&& || << >> <= >= == != += -= *= /= %= ^= &= |= -> => <- :: .. .= // /* */";

/// The code with each token on a line of its own.
pub fn one_a_line(code: TokenStream) -> String {
    flattened(code).join("\n")
}

/// The code with only the blanks that Rust needs. Each function still starts a line.
pub fn squeezed(code: TokenStream) -> String {
    let mut text = String::new();
    for token in flattened(code) {
        let last = text.chars().last().unwrap_or(' ');
        let first = token.chars().next().unwrap_or(' ');
        if token == "fn" {
            text.push('\n');
        } else if would_join(last, first) {
            text.push(' ');
        } else if last == ',' && matches!(first, ']' | '}') {
            // A trailing comma can go. Before `)` it stays, since it may make a tuple of one.
            text.pop();
        }
        text += &token;
    }
    text
}

/// Whether a token that ends with `last` would run into one that starts with `first`.
fn would_join(last: char, first: char) -> bool {
    let is_wordy = |it: char| it.is_alphanumeric() || "_\"'#".contains(it);
    let are_one_sign = JOINED.split(' ').any(|pair| pair.chars().eq([last, first]));
    is_wordy(last) && is_wordy(first) || are_one_sign
}

/// The text of each token in order, brackets included.
fn flattened(code: TokenStream) -> Vec<String> {
    let mut tokens = Vec::new();
    // A sign such as `=>` comes as single characters, which are gathered here.
    let mut pending = String::new();
    for token in code {
        match token {
            TokenTree::Punct(sign) if sign.spacing() == Spacing::Joint => {
                pending.push(sign.as_char())
            }
            TokenTree::Group(group) => {
                let [open, close] = match group.delimiter() {
                    Delimiter::Brace => ["{", "}"],
                    Delimiter::Bracket => ["[", "]"],
                    Delimiter::Parenthesis | Delimiter::None => ["(", ")"],
                };
                tokens.push(std::mem::take(&mut pending) + open);
                tokens.extend(flattened(group.stream()));
                tokens.push(close.to_owned());
            }
            _ => tokens.push(std::mem::take(&mut pending) + &token.to_string()),
        }
    }
    tokens.extend(Some(pending).filter(|signs| !signs.is_empty()));
    tokens
}
