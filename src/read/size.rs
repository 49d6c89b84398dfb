//! Size lines. One is believed only when the rows confirm it, and nothing is allocated from it.

use super::row::{Row, Style};
use super::runs::{Form, Run};
use super::{Line, ReadError, damage};

/// A larger number on the line before a lone size is the rows, not a count of puzzles.
const LIKELY_PUZZLE_COUNT: usize = 3;

/// One way to read the numbers at the top of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub rows: usize,
    pub cols: usize,
    /// The first line of the numbers, and the line after them.
    pub start: usize,
    pub end: usize,
    pub written: Written,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Written {
    Pair,
    PairAndCount,
    TwoLines,
    Square,
}

/// `7 9`, `7,9` or `7x9`.
pub fn rows_and_cols(text: &str) -> Option<(usize, usize)> {
    match numbers(text)?[..] {
        [rows, cols] => Some((rows, cols)),
        _ => None,
    }
}

/// The one to three numbers that are all of `text`.
pub fn numbers(text: &str) -> Option<Vec<usize>> {
    let number = |field: &str| {
        field.bytes().all(|byte| byte.is_ascii_digit()).then(|| field.parse().unwrap_or(usize::MAX))
    };
    let text = text.trim();
    let fields = text.split([' ', '\t', ',', ';', 'x', 'X', '×']).filter(|field| !field.is_empty());
    let numbers: Vec<usize> = fields.take(4).map(number).collect::<Option<_>>()?;
    let is_bare = text.starts_with(|c: char| c.is_ascii_digit()) && !text.ends_with(['x', 'X']);
    (is_bare && numbers.len() <= 3).then_some(numbers)
}

/// The ways to read the first lines of numbers, the likeliest first.
pub fn candidates(lines: &[Line]) -> Vec<Size> {
    let filled = lines.iter().enumerate().filter(|(_, line)| !line.text.is_empty());
    let numbered = filled.map(|(index, line)| Some((index, numbers(&line.text)?)));
    let group: Vec<_> =
        numbered.skip_while(Option::is_none).map_while(|line| line).take(3).collect();
    let mut sizes = Vec::new();
    for (place, (index, numbers)) in group.iter().enumerate() {
        let mut add = |rows: usize, cols: usize, written: Written| {
            sizes.push(Size { rows, cols, start: group[0].0, end: index + 1, written });
        };
        match numbers[..] {
            [rows, cols] => add(rows, cols, Written::Pair),
            [rows, cols, _] => add(rows, cols, Written::PairAndCount),
            [side] => {
                let before = group[..place].last().map(|(_, before)| before[0]);
                if let Some(rows) = before {
                    add(rows, side, Written::TwoLines);
                }
                if before.is_none_or(|count| count <= LIKELY_PUZZLE_COUNT) {
                    add(side, side, Written::Square);
                }
            }
            _ => {}
        }
        // What follows a pair is the grid or the list, even if it is digits.
        if numbers.len() > 1 {
            break;
        }
    }
    sizes.sort_by_key(|size| size.written);
    sizes
}

impl Size {
    pub fn swapped(self) -> Self {
        Self { rows: self.cols, cols: self.rows, ..self }
    }

    /// Whether the third number of the size line is the number of lines in `list`.
    pub fn counts(self, lines: &[Line], list: &[Line]) -> bool {
        let count = numbers(&lines[self.end - 1].text).and_then(|numbers| numbers.get(2).copied());
        count == Some(list.iter().filter(|line| !line.is_gap()).count())
    }

    /// The run of exactly this size: straight after the size line, or else after a list.
    pub fn confirm(self, lines: &[Line], runs: &[Run]) -> Option<Run> {
        if self.rows == 0 || self.cols == 0 {
            return None;
        }
        let blanks = lines[self.end..].iter().take_while(|line| line.text.is_empty()).count();
        let next = self.end + blanks;
        let mut later = runs.iter().filter(|run| run.lines.start >= self.end);
        let shape = later.clone().take(1).find(|run| self.fits_shape(lines, run));
        shape
            .cloned()
            .or_else(|| self.rows_at(lines, next))
            .or_else(|| later.find_map(|run| self.fits(lines, run)))
    }

    fn fits_shape(self, lines: &[Line], run: &Run) -> bool {
        run.form == Form::Shape
            && run.height() == self.rows
            && run.build(lines).is_ok_and(|grid| grid.cols == self.cols)
    }

    /// The rows that start at `first`, whatever symbols and holes they hold.
    fn rows_at(self, lines: &[Line], first: usize) -> Option<Run> {
        let range = first..first.checked_add(self.rows)?;
        let rows = lines.get(range.clone())?;
        Style::ALL.into_iter().find_map(|style| {
            // Under a size, `a b c` may be a packed row with stray spaces.
            let row = |line: &Line| style.measure(&line.text);
            let first = row(&rows[0]).filter(|first| first.width >= self.cols)?;
            let found: Vec<Row> = rows.iter().map(row).collect::<Option<_>>()?;
            let is_delimited = matches!(style, Style::Delimited(_));
            let left =
                found.iter().map(|row| row.start).min().filter(|_| is_delimited).unwrap_or(0);
            let is_even = found.iter().all(|row| row.width == first.width)
                || found.iter().all(|row| row.filled == first.filled);
            let right = found.iter().map(|row| row.filled).max()?;
            if !is_even
                || right - left != self.cols
                    && (first.width != self.cols || right == first.width - 1)
            {
                return None;
            }
            let letters = found.iter().map(|row| row.letters).sum();
            Some(Run { style, form: Form::Rectangle, lines: range.clone(), width: right, letters })
        })
    }

    fn fits(self, lines: &[Line], run: &Run) -> Option<Run> {
        if run.height() == 1 && self.rows > 1 && Some(run.width) == self.rows.checked_mul(self.cols)
        {
            return Some(Run { form: Form::Folded, width: self.cols, ..run.clone() });
        }
        let is_whole = run.form == Form::Rectangle && run.height() >= self.rows;
        is_whole.then(|| self.rows_at(lines, run.lines.start))?
    }

    /// Why the rows of `run`, the likeliest grid, do not confirm this size.
    pub fn contradiction(self, lines: &[Line], run: &Run) -> ReadError {
        let line = lines[self.end - 1].number;
        let grid = match run.build(lines) {
            Ok(grid) => grid,
            Err(error) => return error,
        };
        let size = if grid.cols == self.cols { self } else { self.swapped() };
        let is_short = grid.cols == size.cols && grid.rows < size.rows;
        match damage::check(lines, run, &grid, is_short.then_some(self)) {
            Err(damaged) => damaged,
            Ok(()) if is_short => {
                ReadError::TooFewRows { line, promised: size.rows, found: grid.rows }
            }
            Ok(()) => ReadError::WrongSize {
                line,
                promised: (self.rows, self.cols),
                found: (grid.rows, grid.cols),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::line::lines_of;
    use super::*;

    #[test]
    fn a_size_may_be_written_in_many_ways() {
        for text in ["7 9", "7,9", "7 x 9", "7×9", "7\n9", "7 9 12", "Title\n1\n\n7 9"] {
            let size = candidates(&lines_of(text))[0];
            assert_eq!((size.rows, size.cols), (7, 9), "{text}");
        }
        for text in ["7 9 1 2", "x 7", "7x", "-7 9", "7 nine"] {
            assert_eq!(candidates(&lines_of(text)), [], "{text}");
        }
    }
}
