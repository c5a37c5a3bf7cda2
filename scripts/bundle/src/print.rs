//! Tokens as text.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

/// The pairs of signs that would be read as one token.
const JOINED: &str = "&& || << >> <= >= == != += -= *= /= %= ^= &= |= -> => <- :: .. .= // /* */";

/// With each token on a line of its own, a message's line tells which token it means.
pub fn one_a_line(code: TokenStream) -> String {
    flattened(code).join("\n")
}

/// With only the blanks that Rust needs. Each function still starts a line.
pub fn squeezed(code: TokenStream) -> String {
    let is_wordy = |it: char| it.is_alphanumeric() || "_\"'#".contains(it);
    let mut text = String::new();
    for token in flattened(code) {
        let (last, first) =
            (text.chars().last().unwrap_or(' '), token.chars().next().unwrap_or(' '));
        let would_join = JOINED.split(' ').any(|pair| pair.chars().eq([last, first]));
        if token == "fn" {
            text.push('\n');
        } else if is_wordy(last) && is_wordy(first) || would_join {
            text.push(' ');
        } else if last == ',' && matches!(first, ']' | '}') {
            text.pop();
        }
        text += &token;
    }
    text
}

fn flattened(code: TokenStream) -> Vec<String> {
    let (mut tokens, mut pending) = (Vec::new(), String::new());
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
