//! The ways in which a line could be a row, and where the cells of each stand.
//!
//! A line cannot tell by itself whether `1 C A T` has a row number, or whether `C A TS` ends in a
//! lost space or a word. It offers each reading, and its neighbours choose. A new way of writing a
//! row is one more reading, here or in [`Split`].

use std::ops::Range;

use super::labels;
use super::split::Split;
use super::token::{Token, count, tokens};
use crate::base::memory::{self, OutOfMemory};
use crate::puzzle::Coding;
use crate::text;

/// How many rows are looked at to tell how a candidate is written.
pub const SAMPLE: usize = 50;

/// What stands between the cells of a row. The most telling first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Spacing {
    /// `C,A,T`
    Delimited(u8),
    /// `C A T`
    Spaced,
    /// `CAT`
    Packed,
}

/// What the rows of one grid have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RowForm {
    pub spacing: Spacing,
    /// Whether each starts with its number.
    pub is_labelled: bool,
    /// From the first cell to the last.
    pub width: usize,
}

/// One way to read a line as a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RowReading {
    pub form: RowForm,
    /// The bytes that hold the cells.
    pub span: Range<usize>,
    /// The delimiters before the first cell, or else its column on a screen.
    pub start: usize,
    /// Whether nothing but a label or decoration lies outside the span.
    pub is_whole: bool,
    pub coding: Coding,
    /// Whether each token is one cell, even one of two letters.
    pub has_pairs: bool,
}

/// The only reading of a line that is nothing but cells: `CAT`.
#[inline]
pub fn unbroken(line: &str, coding: Coding) -> RowReading {
    let width = if coding == Coding::Other {
        text::letter_count(line)
    } else {
        line.len()
    };
    let form = RowForm {
        spacing: Spacing::Packed,
        is_labelled: false,
        width,
    };
    RowReading {
        form,
        span: 0..line.len(),
        start: 0,
        is_whole: true,
        coding,
        has_pairs: false,
    }
}

/// Every way to read `line` as a row, the plainest first.
pub fn readings(line: &str) -> Result<Vec<RowReading>, OutOfMemory> {
    if is_a_quoted_word_and_clue(line) {
        return Ok(Vec::new());
    }
    let mut all = Vec::new();
    tokens(line).try_for_each(|token| memory::push(&mut all, token))?;
    let mut rows = Split {
        line,
        tokens: &all,
        is_labelled: false,
    }
    .readings();
    let labelled = labelled_readings(line, &all);
    // A row's number is no list at its side.
    if line.trim_start().starts_with(|c: char| c.is_ascii_digit()) {
        rows.retain(|row| labelled.iter().all(|other| other.span != row.span));
    }
    rows.extend(labelled);
    rows.dedup();
    Ok(rows)
}

/// `"2": a pair`, but not `"grid": ["a", "b"]`.
fn is_a_quoted_word_and_clue(line: &str) -> bool {
    let clue = line
        .strip_prefix('"')
        .and_then(|rest| rest.split_once('"')?.1.strip_prefix(": "));
    clue.is_some_and(|clue| !clue.starts_with('['))
}

/// The readings in which the line starts with its label, `1 C A T`, and may end with it too.
fn labelled_readings(line: &str, tokens: &[Token]) -> Vec<RowReading> {
    let [label, rest @ ..] = tokens else {
        return Vec::new();
    };
    let label = &line[label.span.clone()];
    if labels::rank(label).is_none() {
        return Vec::new();
    }
    let mut rows = Split {
        line,
        tokens: rest,
        is_labelled: true,
    }
    .readings();
    if let [inside @ .., last] = rest
        && line[last.span.clone()] == *label
        && label.parse::<u32>().is_ok()
    {
        rows.extend(
            Split {
                line,
                tokens: inside,
                is_labelled: true,
            }
            .readings(),
        );
    }
    rows
}

/// Each cell, after its offset: the delimiters before it, or else its column on a screen.
pub fn cells<'a>(
    line: &'a str,
    row: &RowReading,
    spacing: Spacing,
) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
    let span = row.span.clone();
    let has_pairs = row.has_pairs;
    let mut offset = row.start;
    let mut measured = span.start;
    let inside = tokens(line).filter(move |token| span.contains(&token.span.start));
    let cells = inside.flat_map(move |token| cells_of(line, token, has_pairs));
    cells.map(move |(at, cell)| {
        let passed = &line[measured..at];
        offset += match spacing {
            Spacing::Delimited(byte) => count(byte, passed).max(usize::from(!passed.is_empty())),
            _ => text::width(passed),
        };
        measured = at;
        (offset, cell)
    })
}

/// Each letter of `token`, or all of it if it `is_one_cell`, after its first byte in the line.
fn cells_of(line: &str, token: Token, is_one_cell: bool) -> impl Iterator<Item = (usize, &str)> {
    let mut next = token.span.start;
    let text = &line[token.span];
    let letters = text::letters(if is_one_cell { "" } else { text });
    letters.chain(is_one_cell.then_some(text)).map(move |cell| {
        let at = next;
        next += cell.len();
        (at, cell)
    })
}

/// How far it is from one column of a shape to the next.
pub fn pitch<'a>(rows: impl Iterator<Item = (&'a str, &'a RowReading)>, spacing: Spacing) -> usize {
    let steps = rows.take(SAMPLE).flat_map(|(line, row)| {
        let offsets = || cells(line, row, spacing).map(|(offset, _)| offset);
        offsets()
            .zip(offsets().skip(1))
            .take(SAMPLE)
            .map(|(left, right)| right - left)
    });
    steps.min().unwrap_or(1).max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spans(line: &str) -> Vec<(Spacing, &str, usize)> {
        let rows = readings(line)
            .unwrap()
            .into_iter()
            .filter(|row| !row.form.is_labelled);
        rows.map(|row| (row.form.spacing, &line[row.span], row.form.width))
            .collect()
    }

    #[test]
    fn each_separator_has_its_style() {
        assert_eq!(spans("ab cd"), [(Spacing::Packed, "ab cd", 4)]);
        assert_eq!(spans("| a b c |"), [(Spacing::Spaced, "a b c", 3)]);
        assert_eq!(
            spans(";;a;;b;;cat"),
            [(Spacing::Delimited(b';'), "a;;b", 3)]
        );
    }

    #[test]
    fn lines_of_a_list_are_no_rows() {
        for line in ["cat,dog", "- cat", "1. cat", "Words:", ";;;", "\"2\": a b"] {
            assert_eq!(spans(line), [], "{line}");
        }
    }
}
