//! Holds a size line against the rows. It is believed only when they confirm it, and nothing is
//! allocated from it.

use super::row::{Row, Style};
use super::runs::{Form, Run};
use super::size::{Size, Written};
use super::{Line, ReadError, damage, evidence};
use crate::text::plural;

pub struct Rows<'a> {
    pub lines: &'a [Line],
    /// With the most letters first.
    pub runs: &'a [Run],
    /// What the grid would be if there were no size line.
    pub best: Option<&'a Run>,
}

impl Rows<'_> {
    /// The run that has this size, rows first if it can be, and the size as it was read.
    pub fn confirm(&self, size: Size, notes: &mut Vec<String>) -> Option<(Run, Size)> {
        // Part of a damaged grid can fit a swapped size, or a lone number, by chance.
        let sound = |size: Size, is_weak: bool| {
            let run = self.run_of(size).filter(|run| self.is_believable(size, run))?;
            (run.form != Form::Rectangle || !damage::goes_on(self.lines, &run, size, is_weak))
                .then_some(run)
        };
        let is_best = |run: &Run| self.best.is_some_and(|best| best.overlaps(run));
        let straight = sound(size, size.written == Written::Square);
        let swapped = || sound(size.swapped(), true).filter(|_| size.rows != size.cols);
        let swapped = match &straight {
            Some(run) if is_best(run) => None,
            // Listed words may happen to confirm the one, while the grid confirms the other.
            Some(run) => {
                swapped().filter(|other| is_best(other) && other.lines.start != run.lines.start)
            }
            None => swapped(),
        };
        let Some(swapped) = swapped else { return Some((straight?, size)) };
        let (number, rows) = (self.lines[size.end - 1].number, plural(size.cols, "row"));
        notes.push(format!(
            "line {number}: the size gives columns first; read as {rows} of {}",
            size.rows
        ));
        Some((swapped, size.swapped()))
    }

    fn runs_after(&self, size: Size) -> impl Iterator<Item = &Run> {
        self.runs.iter().filter(move |run| run.lines.start >= size.end)
    }

    /// The run of exactly this size: straight after the size line, or else after a list.
    fn run_of(&self, size: Size) -> Option<Run> {
        if size.rows == 0 || size.cols == 0 {
            return None;
        }
        let is_fitting_shape = |run: &&Run| {
            run.form == Form::Shape
                && run.height() == size.rows
                && run.build(self.lines).is_ok_and(|grid| grid.cols == size.cols)
        };
        let blanks = self.lines[size.end..].iter().take_while(|line| line.text.is_empty()).count();
        let later = |run: &Run| match run.height() {
            1 if size.rows > 1 && Some(run.width) == size.rows.checked_mul(size.cols) => {
                Some(Run { form: Form::Folded, width: size.cols, ..run.clone() })
            }
            height if run.form == Form::Rectangle && height >= size.rows => {
                self.rows_at(size, run.lines.start)
            }
            _ => None,
        };
        let shape = self.runs_after(size).next().filter(is_fitting_shape).cloned();
        shape
            .or_else(|| self.rows_at(size, size.end + blanks))
            .or_else(|| self.runs_after(size).find_map(later))
    }

    /// The rows that start at `first`, whatever symbols, holes and stray spaces they hold.
    fn rows_at(&self, size: Size, first: usize) -> Option<Run> {
        let range = first..first.checked_add(size.rows)?;
        let lines = self.lines.get(range.clone())?;
        Style::ALL.into_iter().find_map(|style| {
            let top = style.measure(&lines[0].text).filter(|top| top.width >= size.cols)?;
            let rows: Vec<Row> =
                lines.iter().map(|line| style.measure(&line.text)).collect::<Option<_>>()?;
            let is_delimited = matches!(style, Style::Delimited(_));
            let left = rows.iter().map(|row| row.start).min().filter(|_| is_delimited).unwrap_or(0);
            let right = rows.iter().map(|row| row.filled).max()?;
            let is_even = rows.iter().all(|row| row.width == top.width)
                || rows.iter().all(|row| row.filled == top.filled);
            // Empty edge columns may be counted in the size, but a trailing separator is no column.
            let is_as_wide =
                right - left == size.cols || top.width == size.cols && right + 1 != top.width;
            let letters = rows.iter().map(|row| row.letters).sum();
            (is_even && is_as_wide).then(|| Run {
                style,
                form: Form::Rectangle,
                lines: range.clone(),
                width: right,
                letters,
            })
        })
    }

    /// A count before a list, or the first row of a grid of digits, can look confirmed too.
    fn is_believable(&self, size: Size, run: &Run) -> bool {
        let (lines, Some(best)) = (self.lines, self.best) else { return true };
        if run.letters > best.letters {
            return true;
        }
        if best.lines.end <= size.start {
            return false;
        }
        if best.lines.contains(&(size.end - 1)) {
            let listed = lines[run.lines.end..].iter().filter(|line| !line.is_gap()).count();
            return match size.written {
                Written::Pair => best.lines.end <= run.lines.end,
                Written::PairAndCount(count) => count == listed,
                _ => false,
            };
        }
        if best.overlaps(run) || best.letters == run.letters {
            return true;
        }
        let is_list = || {
            best.build(lines)
                .is_ok_and(|grid| evidence::is_list_for(&grid, &lines[run.lines.clone()]))
        };
        let has_own_size = lines
            .get(run.lines.end..best.lines.start)
            .is_some_and(|between| between.iter().any(Line::is_numeric));
        has_own_size || size.written < Written::TwoLines && !is_list()
    }

    /// Refuses the file if these numbers are meant as a size, which the rows did not confirm.
    pub fn refute(&self, size: Size) -> Result<(), ReadError> {
        if self.best.is_some_and(|best| best.lines.start < size.end) {
            return Ok(());
        }
        let line = self.lines[size.end - 1].number;
        let as_wide =
            self.runs_after(size).find(|run| run.width == size.cols || run.width == size.rows);
        let largest =
            self.best.filter(|best| best.form != Form::Folded).or(self.runs_after(size).next());
        let run = as_wide
            .filter(|run| largest.is_none_or(|other| other.letters <= run.letters * 2))
            .or(largest);
        let is_next = |run: &Run| self.lines[size.end..run.lines.start].iter().all(Line::is_gap);
        match (size.written, run) {
            (Written::Pair, _) if size.rows.min(size.cols) == 0 => {
                Err(ReadError::ZeroSize { line })
            }
            (Written::Pair, None) => {
                Err(ReadError::TooFewRows { line, promised: size.rows, found: 0 })
            }
            (Written::Pair, Some(run)) => self.contradict(size, run),
            (_, Some(run)) if self.best.is_some_and(|best| !best.overlaps(run)) => Ok(()),
            (Written::Square, Some(run)) if !is_next(run) => Ok(()),
            (_, Some(run)) if [size.rows, size.cols].contains(&run.width) => {
                self.contradict(size, run)
            }
            _ => Ok(()),
        }
    }

    /// Says how `run`, the likeliest grid, differs from `size`.
    fn contradict(&self, size: Size, run: &Run) -> Result<(), ReadError> {
        let (line, grid) = (self.lines[size.end - 1].number, run.build(self.lines)?);
        let meant = if grid.cols == size.cols { size } else { size.swapped() };
        let is_short = grid.cols == meant.cols && grid.rows < meant.rows;
        damage::check(self.lines, run, &grid, is_short.then_some(size))?;
        Err(if is_short {
            ReadError::TooFewRows { line, promised: meant.rows, found: grid.rows }
        } else {
            ReadError::WrongSize {
                line,
                promised: (size.rows, size.cols),
                found: (grid.rows, grid.cols),
            }
        })
    }
}
