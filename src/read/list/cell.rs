//! One cell of a list, and the quotes that keep one together.

use std::borrow::Cow;

use crate::read::line::{CELL_BREAK, Line};

#[derive(Clone, Debug)]
pub struct Cell<'a> {
    /// Without its quotes.
    pub piece: Line<'a>,
    /// The lines that it runs on into.
    pub more: Vec<Line<'a>>,
    /// Then nothing splits it, and nothing is taken off it.
    pub is_quoted: bool,
}

impl<'a> Cell<'a> {
    pub fn bare(piece: Line<'a>) -> Self {
        Self {
            piece: piece.trimmed(),
            more: Vec::new(),
            is_quoted: false,
        }
    }

    pub fn quoted(piece: Line<'a>) -> Self {
        Self {
            is_quoted: true,
            ..Self::bare(piece)
        }
    }

    /// A quoted cell if one pair of quotes holds all of `piece`.
    pub fn of(piece: Line<'a>) -> Self {
        match quoted(piece.text.trim()) {
            Some((inside, "")) => Self::quoted(piece.of(inside)),
            _ => Self::bare(piece),
        }
    }

    pub fn pieces(&self) -> impl Iterator<Item = Line<'a>> {
        [self.piece].into_iter().chain(self.more.iter().copied())
    }

    pub fn is_filled(&self) -> bool {
        self.pieces().any(|piece| !piece.is_gap())
    }

    /// What a person sees in it, on one line.
    pub fn text(&self) -> Cow<'a, str> {
        let is_as_written =
            self.more.is_empty() && !self.piece.text.contains(['"', '\'', CELL_BREAK]);
        if is_as_written {
            return self.piece.text.into();
        }
        let lines: Vec<&str> = self.pieces().map(|piece| piece.text).collect();
        let text = lines.join(" ").replace(CELL_BREAK, " ");
        let text = if self.is_quoted {
            text.replace("\"\"", "\"")
        } else {
            text
        };
        without_formula_guard(text.trim()).to_owned().into()
    }
}

/// Our CSV puts an apostrophe before what a spreadsheet would take for a formula.
fn without_formula_guard(text: &str) -> &str {
    text.strip_prefix('\'')
        .filter(|rest| rest.starts_with(['=', '+', '-', '@']))
        .unwrap_or(text)
}

/// The text inside the quotes that `text` starts with, and what follows them.
pub fn quoted(text: &str) -> Option<(&str, &str)> {
    up_to_closing_quote(text.strip_prefix('"')?)
}

/// The same for text that starts inside quotes. A doubled quote closes nothing.
pub fn up_to_closing_quote(text: &str) -> Option<(&str, &str)> {
    let mut at = 0;
    loop {
        at += text[at..].find('"')?;
        if !text[at + 1..].starts_with('"') {
            return Some((&text[..at], &text[at + 1..]));
        }
        at += 2;
    }
}
