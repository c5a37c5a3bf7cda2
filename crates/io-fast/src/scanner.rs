//! Splits characters into tokens, one character at a time. This slow path defines which input we
//! accept, and the faster [`skim`](crate::skim) must agree with it.

use std::io::Read;
use std::mem::take;

use crate::error::{Fault, Position, ReadError};
use crate::limits::{LONGEST_GAP, LONGEST_TOKEN};
use crate::source::{Source, Symbol};

/// How many characters of a token a message shows.
const LONGEST_QUOTE: usize = 24;
/// DOS programs end a text file with this.
const CTRL_Z: Symbol = Symbol::Char('\x1a');
const BYTE_ORDER_MARK: char = '\u{feff}';

/// A run of characters between blanks. The strings are fit to be shown.
pub(crate) enum Token {
    Number(u64),
    /// Digits, but too great a number for a `u64`.
    Huge(String),
    /// More than [`LONGEST_TOKEN`] digits.
    Endless(String),
    Text(String),
}

pub(crate) struct Scanner<R> {
    pub(crate) source: Source<R>,
    /// The place of the next character.
    pub(crate) position: Position,
    is_at_start: bool,
    after_carriage_return: bool,
    /// The token that is being read. It is kept to spare an allocation for each.
    symbols: Vec<Symbol>,
}

impl<R: Read> Scanner<R> {
    pub(crate) fn new(input: R) -> Self {
        Self {
            source: Source::new(input),
            position: Position { line: 1, column: 1 },
            is_at_start: true,
            after_carriage_return: false,
            symbols: Vec::new(),
        }
    }

    /// Moves on by `bytes` that were read elsewhere, `to` the start or the end of a number.
    pub(crate) fn jump(&mut self, bytes: usize, to: Position) {
        self.source.consume(bytes);
        self.position = to;
        self.after_carriage_return = false;
    }

    /// Moves to the next token or to the end of the line.
    pub(crate) fn skip_spaces(&mut self) -> Result<(), ReadError> {
        self.skip_while(is_space)
    }

    /// Moves to the next token or to the end of the input.
    pub(crate) fn skip_blanks(&mut self) -> Result<(), ReadError> {
        self.skip_while(is_blank)
    }

    /// Reads the token that starts here, if one does.
    pub(crate) fn token(&mut self) -> Result<Option<Token>, ReadError> {
        if let Some(value) = self.short_number() {
            return Ok(Some(Token::Number(value)));
        }
        self.symbols.clear();
        while self.symbols.len() <= LONGEST_TOKEN {
            let (symbol, bytes) = self.source.peek()?;
            if symbol == Symbol::End || is_blank(symbol) {
                break;
            }
            self.advance(symbol, bytes);
            // It ends the input if only blanks follow. Anywhere else it is a stray character.
            if symbol == CTRL_Z {
                self.skip_blanks()?;
                if self.source.peek()?.0 != Symbol::End {
                    self.symbols.push(symbol);
                }
                break;
            }
            self.symbols.push(symbol);
        }
        Ok((!self.symbols.is_empty()).then(|| classify(&self.symbols)))
    }

    /// Reads the token in one go if it is a number of at most 19 digits that the buffer holds whole,
    /// as nearly every token is.
    fn short_number(&mut self) -> Option<u64> {
        let mut value = 0_u64;
        for (length, &byte) in self.source.buffered().iter().take(20).enumerate() {
            if length > 0 && matches!(byte, b' ' | b'\t' | b'\r' | b'\n') {
                let column = self.position.column + length as u64;
                self.jump(length, Position { column, ..self.position });
                return Some(value);
            }
            let digit = char::from(byte).to_digit(10)?;
            value = value.wrapping_mul(10).wrapping_add(u64::from(digit));
        }
        None
    }

    fn skip_while(&mut self, skipped: impl Fn(Symbol) -> bool) -> Result<(), ReadError> {
        // The mark that Notepad may put before the text takes up no column.
        if take(&mut self.is_at_start) && self.source.peek()?.0 == Symbol::Char(BYTE_ORDER_MARK) {
            self.source.consume(BYTE_ORDER_MARK.len_utf8());
        }
        let start = self.position;
        for _ in 0..=LONGEST_GAP {
            let (symbol, bytes) = self.source.peek()?;
            if !skipped(symbol) {
                return Ok(());
            }
            self.advance(symbol, bytes);
        }
        Err(ReadError::Format(start, Fault::TooManyBlanks))
    }

    #[inline]
    fn advance(&mut self, symbol: Symbol, bytes: usize) {
        self.source.consume(bytes);
        match symbol {
            Symbol::Char('\n') if self.after_carriage_return => {}
            Symbol::Char('\n' | '\r') => {
                self.position = Position { line: self.position.line + 1, column: 1 };
            }
            _ => self.position.column += 1,
        }
        self.after_carriage_return = symbol == Symbol::Char('\r');
    }
}

/// Beside space and tab, the three that text copied from a web page brings along.
#[inline]
fn is_space(symbol: Symbol) -> bool {
    matches!(symbol, Symbol::Char(' ' | '\t' | '\u{a0}' | '\u{3000}' | '\u{200b}'))
}

#[inline]
fn is_blank(symbol: Symbol) -> bool {
    is_space(symbol) || matches!(symbol, Symbol::Char('\n' | '\r'))
}

fn classify(symbols: &[Symbol]) -> Token {
    let mut value = Some(0_u64);
    for &symbol in symbols {
        let Symbol::Char(digit @ '0'..='9') = symbol else { return Token::Text(quote(symbols)) };
        let digit = u64::from(digit) - u64::from('0');
        value = value.and_then(|value| value.checked_mul(10)?.checked_add(digit));
    }
    match value {
        _ if symbols.len() > LONGEST_TOKEN => Token::Endless(quote(symbols)),
        Some(value) => Token::Number(value),
        None => Token::Huge(quote(symbols)),
    }
}

#[cold]
fn quote(symbols: &[Symbol]) -> String {
    let mut text = String::new();
    for &symbol in symbols.iter().take(LONGEST_QUOTE) {
        match symbol {
            Symbol::Char(shown) => text.extend(shown.escape_debug()),
            Symbol::Byte(byte) => text.push_str(&format!("\\x{byte:02x}")),
            Symbol::End => {}
        }
    }
    if symbols.len() > LONGEST_QUOTE {
        text.push_str("...");
    }
    text
}
