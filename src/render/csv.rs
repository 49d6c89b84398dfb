//! CSV for a spreadsheet: the matches of a solved puzzle, or a new puzzle and its words.

use std::borrow::Cow;
use std::io::{self, Write};

use super::Report;
use crate::puzzle::{Position, WordSearch};
use crate::text::{self, printable};

pub fn write_matches(out: &mut dyn Write, report: Report) -> io::Result<()> {
    let has_steps = report.grid.rule != crate::puzzle::Rule::Straight;
    let last = |text: &str| {
        if has_steps {
            format!(",{text}")
        } else {
            String::new()
        }
    };
    writeln!(
        out,
        "word,row,col,direction,end_row,end_col{}",
        last("steps")
    )?;
    for (word, finding) in report.findings() {
        let word = field(word);
        if !finding.is_found() {
            writeln!(out, "{word},,,,,{}", last(""))?;
        }
        for path in &finding.matches {
            let steps: Vec<&str> = path
                .steps()
                .take_while(|_| has_steps)
                .map(|step| step.name())
                .collect();
            writeln!(
                out,
                "{word},{},{},{}{}",
                path.start(),
                path.direction(),
                path.end(),
                last(&steps.join(" "))
            )?;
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
        let cells = grid
            .row(row)
            .map(|cell| cell.map_or(if is_compact { "" } else { "." }.into(), field));
        table += &(cells.collect::<Vec<_>>().join(",") + "\n");
    }
    table.push('\n');
    for word in report.words.iter() {
        let cell = field(word);
        let is_bare = !cell.starts_with('"') && text::needs_quotes(word);
        table += &(if is_bare { quoted(&cell) } else { cell.into() } + "\n");
    }
    if needs_a_size_line(grid) {
        writeln!(out, "{},{}", grid.rows, grid.cols)?;
    }
    out.write_all(table.as_bytes())
}

/// A thin or sparse grid is not told from a list without one, nor digits from a size or a ruler.
fn needs_a_size_line(grid: &WordSearch) -> bool {
    let is_sparse = || {
        (0..grid.rows)
            .filter(|&row| grid.row(row).flatten().count() < 2)
            .count()
            * 2
            >= grid.rows
    };
    let starts_counting = |cells: [Position; 2]| {
        let letters = cells.map(|at| grid.letter(at).unwrap_or(""));
        [["0", "1"], ["1", "2"]].contains(&letters)
    };
    let at = |row, col| Position { row, col };
    grid.rows.min(grid.cols) < 3
        || is_sparse()
        || grid.has_digits()
            && (grid.cols == 3
                || grid.row(0).flatten().count() <= 3
                || starts_counting([at(0, 0), at(1, 0)])
                || starts_counting([at(1, 0), at(2, 0)])
                || grid.positions().any(|at| {
                    grid.letter(at)
                        .is_some_and(|letter| letter.contains(char::is_alphabetic))
                }))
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
