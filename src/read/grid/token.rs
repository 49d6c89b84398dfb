//! The one tokeniser: splits a line at everything that may stand between cells.

use std::ops::Range;

use crate::text;

/// Markdown's mark on both sides of bold text.
pub const BOLD: &str = "**";

/// Text between separators.
pub struct Token {
    pub span: Range<usize>,
    pub letters: usize,
}

impl Token {
    pub fn is_single(&self) -> bool {
        self.letters == 1
    }
}

#[inline]
pub fn is_separator(byte: u8) -> bool {
    matches!(
        byte,
        b' ' | b'\t' | b',' | b';' | b'|' | b'"' | b'\'' | b'[' | b']' | b'{' | b'}'
    )
}

pub fn tokens(line: &str) -> impl Iterator<Item = Token> + Clone {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end
            + line.as_bytes()[end..]
                .iter()
                .position(|&byte| !is_separator(byte))?;
        end = start
            + line.as_bytes()[start..]
                .iter()
                .take_while(|&&b| !is_separator(b))
                .count();
        let text = &line[start..end];
        if text.len() < line.len() && is_a_bold_letter(text) {
            return Some(Token {
                span: start + BOLD.len()..end - BOLD.len(),
                letters: 1,
            });
        }
        Some(Token {
            span: start..end,
            letters: text::letter_count(text),
        })
    })
}

/// `**C**`, as a key marks its answers.
fn is_a_bold_letter(text: &str) -> bool {
    let inside = text
        .strip_prefix(BOLD)
        .and_then(|rest| rest.strip_suffix(BOLD));
    inside.is_some_and(text::is_one_letter)
}

/// The first token of `line`, or nothing.
pub fn first(line: &str) -> &str {
    tokens(line).next().map_or("", |token| &line[token.span])
}

pub fn count(delimiter: u8, text: &str) -> usize {
    text.bytes().filter(|&byte| byte == delimiter).count()
}
