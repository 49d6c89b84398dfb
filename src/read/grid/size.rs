//! Size lines. One is believed only when the rows confirm it, and nothing is allocated from it.

use std::ops::Range;

use super::survey::LineSurvey;

/// A size has at most rows, columns and a count of words or puzzles.
const MOST_NUMBERS: usize = 3;
/// A longer line, in bytes, is not split to see whether it is a size.
const LONGEST_LINE: usize = 100;
/// A larger number on the line before a lone size is the rows, not a count of puzzles.
const LIKELY_PUZZLE_COUNT: usize = 3;
/// How many lines a size may stand from the top, and its grid from it.
pub const FURTHEST: usize = 10_000;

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

/// The most telling first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Written {
    /// `7 9`
    Pair,
    /// `7 9 12`, with the number of words.
    PairAndCount(usize),
    /// `7` over `9`
    TwoLines,
    /// `7`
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
fn numbers(text: &str) -> Option<Vec<usize>> {
    let text = text.trim();
    if text.len() > LONGEST_LINE {
        return None;
    }
    if !text.starts_with(|c: char| c.is_ascii_digit()) || text.ends_with(['x', 'X']) {
        return None;
    }
    let parts = text
        .split([' ', '\t', ',', ';', 'x', 'X', '×'])
        .filter(|part| !part.is_empty());
    let numbers: Vec<usize> = parts.map(number).collect::<Option<_>>()?;
    (numbers.len() <= MOST_NUMBERS).then_some(numbers)
}

/// Too many digits are still a number, so that the size is refused as wrong.
fn number(text: &str) -> Option<usize> {
    text.bytes()
        .all(|byte| byte.is_ascii_digit())
        .then(|| text.parse().unwrap_or(usize::MAX))
}

/// The first few lines of numbers that stand together, each after its index.
fn first_lines_of_numbers(lines: &[String]) -> Vec<(usize, Vec<usize>)> {
    let filled = lines
        .iter()
        .take(FURTHEST)
        .enumerate()
        .filter(|(_, line)| !line.is_empty());
    let numbered = filled.map(|(index, line)| Some((index, numbers(line)?)));
    numbered
        .skip_while(Option::is_none)
        .map_while(|line| line)
        .take(MOST_NUMBERS)
        .collect()
}

/// The ways to read the first lines of numbers, the likeliest first.
pub fn readings(lines: &[String]) -> Vec<Size> {
    let group = first_lines_of_numbers(lines);
    let mut sizes = Vec::new();
    let mut number_above = None;
    for (index, numbers) in &group {
        let size = |rows, cols, written| Size {
            rows,
            cols,
            start: group[0].0,
            end: index + 1,
            written,
        };
        match numbers[..] {
            [rows, cols, count] => sizes.push(size(rows, cols, Written::PairAndCount(count))),
            [rows, cols] => sizes.push(size(rows, cols, Written::Pair)),
            [cols] => {
                if let Some(rows) = number_above {
                    sizes.push(size(rows, cols, Written::TwoLines));
                }
                if number_above.is_none_or(|count| count <= LIKELY_PUZZLE_COUNT) {
                    sizes.push(size(cols, cols, Written::Square));
                }
                number_above = Some(cols);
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
        Self {
            rows: self.cols,
            cols: self.rows,
            ..self
        }
    }

    /// The first line below that is not blank or a border.
    pub fn next_line(self, survey: &LineSurvey) -> usize {
        (self.end..)
            .find(|&index| !survey.is_blank(index) && !survey.is_border(index))
            .unwrap_or(self.end)
    }

    pub fn lines(self) -> Range<usize> {
        self.start..self.end
    }

    pub fn last_line(self) -> usize {
        self.end - 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_may_be_written_in_many_ways() {
        let sizes = |text: &str| readings(&text.lines().map(String::from).collect::<Vec<_>>());
        for text in [
            "7 9",
            "7,9",
            "7 x 9",
            "7×9",
            "7\n9",
            "7 9 12",
            "Title\n1\n\n7 9",
        ] {
            assert_eq!((sizes(text)[0].rows, sizes(text)[0].cols), (7, 9), "{text}");
        }
        for text in ["7 9 1 2", "x 7", "7x", "-7 9", "7 nine"] {
            assert_eq!(sizes(text), [], "{text}");
        }
    }
}
