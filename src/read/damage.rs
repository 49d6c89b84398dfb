//! A damaged row must not split the grid or pass for a word: a wrong grid with no warning is the
//! worst that the reader can do.

use super::row::Style;
use super::runs::{Form, Run};
use super::size::{self, Size};
use super::{Line, ReadError, evidence};
use crate::puzzle::WordSearch;
use crate::text;

/// A line that touches the grid and is this close to its width is a damaged row.
pub const NEAR_WIDTH: usize = 2;
/// How many lines away more rows are looked for.
const REACH: usize = 4;

/// Checks the lines above and below `run`. A `size` that promises more rows makes any line suspect.
pub fn check(
    lines: &[Line],
    run: &Run,
    grid: &WordSearch,
    size: Option<Size>,
) -> Result<(), ReadError> {
    if run.form != Form::Rectangle {
        return Ok(());
    }
    let above = lines[size.map_or(0, |size| size.end)..run.lines.start].iter().rev();
    let side =
        Side { run, rows: &lines[run.lines.clone()], grid, rows_are_missing: size.is_some() };
    side.check(&above.take(REACH).collect::<Vec<_>>())?;
    side.check(&lines[run.lines.end..].iter().take(REACH).collect::<Vec<_>>())
}

struct Side<'a> {
    run: &'a Run,
    rows: &'a [Line],
    grid: &'a WordSearch,
    rows_are_missing: bool,
}

impl Side<'_> {
    /// `outward` starts with the line that touches the grid.
    fn check(&self, outward: &[&Line]) -> Result<(), ReadError> {
        let ends_grid = |line: &Line| {
            line.is_gap() && self.width(line).is_none_or(|_| !self.has_holes())
                || line.text.is_empty()
                || line.is_heading()
        };
        let outward: Vec<&Line> =
            outward.iter().copied().take_while(|line| !ends_grid(line)).collect();
        let Some((&line, beyond)) = outward.split_first() else { return Ok(()) };
        let is_word = |line: &Line| evidence::line_in(self.grid, line);
        let is_row = |line: &Line| {
            self.width(line) == Some(self.run.width) && !self.is_foreign(line) && !is_word(line)
        };
        let is_long_word = |line: &Line| line.letter_count() > 2 && is_word(line);
        let is_between_rows = !is_long_word(line)
            && beyond.iter().take_while(|line| !is_long_word(line)).any(|line| is_row(line));
        let is_damaged = is_between_rows
            || self.is_nearly_a_row(line) && !self.is_foreign(line) && !is_word(line);
        if !is_damaged {
            return Ok(());
        }
        let margin = self.run.width - self.grid.cols;
        let letters =
            || text::letters(&line.text).filter(|letter| text::has_letter(letter)).count();
        let found = self.width(line).map_or_else(letters, |width| width.saturating_sub(margin));
        let (line, wanted) = (line.number, self.grid.cols);
        Err(if found == wanted {
            ReadError::OddRow { line, width: found }
        } else {
            ReadError::DamagedRow {
                line,
                found,
                wanted,
                at_edge: !is_between_rows && !self.rows_are_missing,
            }
        })
    }

    fn width(&self, line: &Line) -> Option<usize> {
        self.run.style.row(&line.text).map(|row| row.filled)
    }

    fn has_holes(&self) -> bool {
        self.run.letters < self.grid.area()
    }

    fn is_nearly_a_row(&self, line: &Line) -> bool {
        self.width(line).is_some_and(|width| {
            let is_near = width.abs_diff(self.run.width) <= NEAR_WIDTH;
            // No word is anywhere near as long as the rows of a large grid.
            let is_too_long = width > 40 && !line.text.trim().contains(' ');
            let is_rule = line.is_gap()
                && !self.rows.iter().any(|row| {
                    row.text
                        .contains(line.text.trim().chars().take(1).collect::<Vec<_>>().as_slice())
                });
            !is_rule
                && (is_near
                    || is_too_long
                    || !line.is_gap()
                        && (self.rows_are_missing || self.run.style != Style::Packed && width > 1))
        })
    }

    fn is_foreign(&self, line: &Line) -> bool {
        is_foreign(line, self.rows)
    }
}

/// Whether `line` is written so unlike `rows` that it is a title, a count or a size line.
pub fn is_foreign(line: &Line, rows: &[Line]) -> bool {
    let rows = &rows[..rows.len().min(100)];
    let has_digits = || rows.iter().any(|row| row.text.contains(|c: char| c.is_ascii_digit()));
    line.is_stock_title()
        || line.is_capitalised() && !rows.iter().any(Line::is_mixed_case)
        || size::numbers(&line.text).is_some() && !has_digits()
}
