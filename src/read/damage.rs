//! A damaged row must not split the grid or pass for a word: a wrong grid with no warning is the
//! worst that the reader can do.

use super::row::Style;
use super::runs::{Form, Run};
use super::size::{self, Size};
use super::{Line, ReadError, evidence};
use crate::puzzle::WordSearch;

/// A line that touches the grid and is this close to its width is a damaged row.
pub const NEAR_WIDTH: usize = 2;
/// A longer string of letters is a row, not a word.
pub const LONGEST_WORD: usize = 64;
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

/// Whether more rows touch `run` than `size` allows. Below a size that is not weak, any line is
/// part of the list; and in a packed grid, one such line may be a word that is missing.
pub fn goes_on(lines: &[Line], run: &Run, size: Size, is_weak: bool) -> bool {
    if !is_weak && run.lines.start == size.end {
        return false;
    }
    let Ok(grid) = run.build(lines) else { return false };
    let side = Side { run, rows: &lines[run.lines.clone()], grid: &grid, rows_are_missing: false };
    let rows_among = |outward: &mut dyn Iterator<Item = &Line>| {
        let touching = outward.take(REACH).take_while(|line| line.is_content());
        touching
            .take_while(|line| {
                side.is_nearly_a_row(line)
                    && !side.is_foreign(line)
                    && !evidence::line_in(&grid, line)
            })
            .count()
    };
    let above = rows_among(&mut lines[size.end..run.lines.start].iter().rev());
    let below = rows_among(&mut lines[run.lines.end..].iter());
    let may_be_words = usize::from(run.style == Style::Packed);
    if is_weak { above > 0 || below > may_be_words } else { above > may_be_words }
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
        let ends_grid = |line: &Line| line.is_gap() && !self.is_of_holes(line) || line.is_heading();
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
        let found = self
            .width(line)
            .map_or_else(|| line.letter_count(), |width| width.saturating_sub(margin));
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

    /// Whether a line with no letters is made of a filler that the rows use, and is about as wide.
    fn is_of_holes(&self, line: &Line) -> bool {
        let is_used = |filler: char| self.rows.iter().any(|row| row.text.contains(filler));
        self.width(line).is_some_and(|width| width.abs_diff(self.run.width) <= NEAR_WIDTH)
            && line.text.trim().chars().next().is_some_and(is_used)
    }

    fn is_nearly_a_row(&self, line: &Line) -> bool {
        self.width(line).is_some_and(|width| {
            self.rows_are_missing
                || width.abs_diff(self.run.width) <= NEAR_WIDTH
                || self.run.style != Style::Packed && width > 1
                || width > LONGEST_WORD && !line.text.trim().contains(' ')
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
    // Under rows of capitals, a lower-case line of their width is a word.
    let is_upper = |line: &Line| line.text.contains(char::is_uppercase);
    let is_in_other_case = || {
        rows.len() > 2
            && rows.iter().take(3).all(|row| is_upper(row) && !row.is_mixed_case())
            && line.text.trim().chars().all(char::is_lowercase)
            && line.letter_count() == rows[0].letter_count()
    };
    line.is_stock_title()
        || is_in_other_case()
        || line.is_capitalised() && !rows.iter().any(Line::is_mixed_case)
        || size::numbers(&line.text).is_some() && !has_digits()
}
