//! Size lines: the ways in which the numbers at the top of a file may give its rows and columns.

use super::{Line, entries};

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
    /// With the number of words.
    PairAndCount(usize),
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
    let number =
        |field: &str| entries::is_number(field).then(|| field.parse().unwrap_or(usize::MAX));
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
            [rows, cols, count] => add(rows, cols, Written::PairAndCount(count)),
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
