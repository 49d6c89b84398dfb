//! The cells of a table's rows, in a spreadsheet or between delimiters.

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::context::Context;
use super::entry;
use crate::read::line::Line;
use crate::read::sheet::Kind;

const DELIMITERS: [u8; 4] = *b"\t;|,";
/// A quote that is not closed within this many lines is only a quote.
const MOST_LINES_IN_A_ROW: usize = 20;
/// How many rows are looked at to tell what the columns are.
pub const SAMPLE: usize = 200;

/// A cell's text, in as many pieces as it has lines.
pub type Cell<'a> = Vec<Line<'a>>;

/// The cells of the row that `lines` start with, and how many lines it takes.
pub fn record<'a>(lines: &[Line<'a>], delimiter: Option<u8>) -> (Vec<Cell<'a>>, usize) {
    let split = |delimiter: u8| {
        let cells = lines[0].text.split(char::from(delimiter));
        (cells.map(|cell| vec![lines[0].of(cell.trim())]).collect(), 1)
    };
    match delimiter {
        Some(delimiter) if lines[0].text.contains('"') => {
            quoted_record(lines, delimiter).unwrap_or_else(|| split(delimiter))
        }
        _ => split(delimiter.unwrap_or(b'\t')),
    }
}

fn quoted_record<'a>(lines: &[Line<'a>], delimiter: u8) -> Option<(Vec<Cell<'a>>, usize)> {
    let mut parser = ReaderBuilder::new().delimiter(delimiter).build();
    let (mut cells, mut cell) = (Vec::new(), Cell::new());
    for (line, count) in lines.iter().zip(1..=MOST_LINES_IN_A_ROW) {
        let (mut rest, mut unquoted) = (line.text, vec![0; line.text.len() + 1]);
        loop {
            rest = if cell.is_empty() { rest.trim_start_matches(' ') } else { rest };
            let is_last = rest.is_empty();
            let input = if is_last { b"\n" } else { rest.as_bytes() };
            let (result, length, _) = parser.read_field(input, &mut unquoted);
            let is_ended = matches!(result, ReadFieldResult::Field { .. });
            if !is_last {
                cell.push(line.of(rest.get(..length - usize::from(is_ended))?));
                rest = rest.get(length..)?;
            }
            if is_ended {
                cells.push(without_quotes(std::mem::take(&mut cell)));
            }
            match (is_last, is_ended) {
                (true, true) => return Some((cells, count)),
                (true, false) => break,
                (false, _) => {}
            }
        }
    }
    None
}

fn without_quotes(mut cell: Cell) -> Cell {
    if let Some(inside) =
        cell.first().and_then(|first| Some(first.of(first.text.strip_prefix('"')?)))
        && cell.last().is_some_and(|last| last.text.trim_end().ends_with('"'))
    {
        cell[0] = inside;
        if let Some(last) = cell.last_mut() {
            *last = last.of(last.text.trim_end().strip_suffix('"').unwrap_or(last.text));
        }
    }
    cell.iter().map(|piece| piece.of(piece.text.trim())).collect()
}

pub fn text(cell: &Cell) -> String {
    cell.iter().map(|piece| entry::unescaped(piece.text)).collect::<Vec<_>>().join(" ")
}

pub fn is_filled(cell: &Cell) -> bool {
    cell.iter().any(|piece| !piece.is_gap())
}

/// The ways in which `line` may end its cells.
pub fn delimiters(context: Context, line: Line) -> Vec<Option<u8>> {
    match context.sheet.kind(line.index) {
        Kind::Table => vec![None],
        _ => DELIMITERS
            .into_iter()
            .filter(|byte| line.text.as_bytes().contains(byte))
            .map(Some)
            .collect(),
    }
}

/// The cells of every row, parted by the delimiter that most lines have.
pub fn rows<'a>(context: Context, mut lines: &[Line<'a>]) -> Vec<Vec<Cell<'a>>> {
    let count = |byte: &u8| {
        lines.iter().take(SAMPLE).filter(|line| line.text.as_bytes().contains(byte)).count()
    };
    let (delimiter, mut rows) = (DELIMITERS.into_iter().rev().max_by_key(count), Vec::new());
    while let Some(line) = lines.first() {
        let (cells, count) =
            record(lines, delimiter.filter(|_| context.sheet.kind(line.index) != Kind::Table));
        rows.extend((!line.is_gap()).then_some(cells));
        lines = &lines[count..];
    }
    rows
}

/// The text of a line that has only one cell.
pub fn lone_cell<'a>(context: Context, line: Line<'a>) -> Option<Line<'a>> {
    let delimiter = delimiters(context, line).first().copied().unwrap_or(Some(b'\t'));
    let mut cells = record(&[line], delimiter).0.into_iter().filter(is_filled);
    cells.next().filter(|_| cells.next().is_none()).map(|cell| cell[0])
}
