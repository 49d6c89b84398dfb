//! A row of cells between delimiters, as a spreadsheet saves it. Each cell stays a piece of its
//! line, so that the ledger can say where it was.

use super::cell::{Cell, up_to_closing_quote};
use crate::read::line::Line;

/// A quote that is not closed within this many lines is only a quote.
const MOST_LINES_IN_A_CELL: usize = 20;

/// The cells of `line`, and how many of the lines `below` its quoted cells take too.
pub fn record<'a>(line: Line<'a>, below: &[Line<'a>], delimiter: char) -> (Vec<Cell<'a>>, usize) {
    let (mut cells, mut taken, mut rest) = (Vec::new(), 0, line);
    loop {
        let (cell, after) = quoted_cell(rest, &below[taken..], delimiter)
            .unwrap_or_else(|| bare_cell(rest, delimiter));
        taken += cell.more.len();
        cells.push(cell);
        match after.text.strip_prefix(delimiter) {
            Some(next) => rest = after.of(next),
            None => return (cells, taken),
        }
    }
}

fn bare_cell(rest: Line<'_>, delimiter: char) -> (Cell<'_>, Line<'_>) {
    let (text, after) = rest
        .text
        .split_at(rest.text.find(delimiter).unwrap_or(rest.text.len()));
    (Cell::bare(rest.of(text)), rest.of(after))
}

/// `None` unless its closing quote ends the cell: `"Hello" he said` is bare text.
fn quoted_cell<'a>(
    rest: Line<'a>,
    below: &[Line<'a>],
    delimiter: char,
) -> Option<(Cell<'a>, Line<'a>)> {
    let opening = rest.of(rest.text.trim_start_matches(' ').strip_prefix('"')?);
    let mut pieces = Vec::new();
    for line in [opening].iter().chain(below).take(MOST_LINES_IN_A_CELL) {
        let Some((inside, after)) = up_to_closing_quote(line.text) else {
            pieces.push(line.trimmed());
            continue;
        };
        let after = after.trim_start_matches(' ');
        if !after.is_empty() && !after.starts_with(delimiter) {
            return None;
        }
        pieces.push(line.of(inside).trimmed());
        let piece = pieces.remove(0);
        return Some((
            Cell {
                piece,
                more: pieces,
                is_quoted: true,
            },
            line.of(after),
        ));
    }
    None
}
