//! CSV for a spreadsheet: the matches of a solved puzzle, or a new puzzle and its words.

use std::borrow::Cow;
use std::io::{self, Write};

use super::Report;
use crate::base::progress::Progress;
use crate::puzzle::{Position, WordSearch};
use crate::read::{self, Reader};
use crate::text::printable;

pub fn write_matches(out: &mut dyn Write, report: Report) -> io::Result<()> {
    writeln!(out, "word,row,col,direction,end_row,end_col")?;
    for (word, finding) in report.findings() {
        let word = field(word);
        if !finding.is_found() {
            writeln!(out, "{word},,,,,")?;
        }
        for place in &finding.matches {
            writeln!(out, "{word},{},{},{}", place.start, place.direction, place.end())?;
        }
    }
    Ok(())
}

/// The grid, an empty row and the words. A hole is an empty field, unless empty fields would not
/// read back as part of the grid.
pub fn write_puzzle(out: &mut dyn Write, report: Report) -> io::Result<()> {
    let grid = report.grid;
    let starts = |row: usize| grid.row(row).position(|cell| cell.is_some());
    let is_used =
        |col: usize| (0..grid.rows).any(|row| grid.letter(Position { row, col }).is_some());
    let is_compact =
        (0..grid.rows).all(|row| starts(row).is_some()) && is_used(0) && is_used(grid.cols - 1);
    let mut table = String::new();
    for row in 0..grid.rows {
        let cells =
            grid.row(row).map(|cell| cell.map_or(if is_compact { "" } else { "." }.into(), field));
        table += &(cells.collect::<Vec<_>>().join(",") + "\n");
    }
    table.push('\n');
    for word in report.words.iter() {
        let cell = field(word);
        let is_bare = !cell.starts_with('"') && read::needs_quotes(word);
        table += &(if is_bare { quoted(&cell) } else { cell.into() } + "\n");
    }
    // One row, or digits that look like a size or a ruler, need a size line to read back.
    let reading = Reader::new(None, &Progress::default()).puzzle(table.as_bytes());
    let size = |grid: &WordSearch| (grid.rows, grid.cols);
    if !reading.is_ok_and(|reading| {
        size(&reading.puzzle.grid) == size(grid) && reading.puzzle.words.len() == report.words.len()
    }) {
        writeln!(out, "{},{}", grid.rows, grid.cols)?;
    }
    out.write_all(table.as_bytes())
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// `text` as a field that no spreadsheet takes for a formula.
fn field(text: &str) -> Cow<'_, str> {
    let mut field = printable(text);
    if field.trim_start().starts_with(['=', '+', '-', '@']) {
        field = format!("'{field}").into();
    }
    if field.contains([',', ';', '"']) {
        field = quoted(&field).into();
    }
    field
}

#[cfg(test)]
mod tests {
    use super::field;

    #[test]
    fn fields_stay_text() {
        assert_eq!(field("ice cream"), "ice cream");
        assert_eq!(field("=1,\"2\"\n"), "\"'=1,\"\"2\"\" \"");
        assert_eq!(field("\t@a"), "' @a");
        assert_eq!(field("a;=b"), "\"a;=b\"");
    }
}
