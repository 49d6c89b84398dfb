//! Size lines. One is believed only when the rows confirm it, and nothing is allocated from it.

use super::block::{Block, Layout};
use super::row::Style;
use super::survey::Survey;
use super::{cells, role};

/// A larger number on the line before a lone size is the rows, not a count of puzzles.
const LIKELY_PUZZLE_COUNT: usize = 3;
/// How many lines a size may stand from the top, and its grid from it.
const FURTHEST: usize = 10_000;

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
fn numbers(text: &str) -> Option<Vec<usize>> {
    let text = text.trim();
    if text.len() > 100
        || !text.starts_with(|c: char| c.is_ascii_digit())
        || text.ends_with(['x', 'X'])
    {
        return None;
    }
    let fields = text.split([' ', '\t', ',', ';', 'x', 'X', '×']).filter(|field| !field.is_empty());
    let number = |field: &str| {
        field.bytes().all(|b| b.is_ascii_digit()).then(|| field.parse().unwrap_or(usize::MAX))
    };
    fields.map(number).collect::<Option<Vec<usize>>>().filter(|numbers| numbers.len() <= 3)
}

/// The ways to read the first lines of numbers, the likeliest first.
pub fn candidates(lines: &[String]) -> Vec<Size> {
    let filled = lines.iter().take(FURTHEST).enumerate().filter(|(_, line)| !line.is_empty());
    let numbered = filled.map(|(index, line)| Some((index, numbers(line)?)));
    let group: Vec<_> =
        numbered.skip_while(Option::is_none).map_while(|line| line).take(3).collect();
    let mut sizes = Vec::new();
    for (rank, (index, numbers)) in group.iter().enumerate() {
        let mut add = |rows: usize, cols: usize, written: Written| {
            sizes.push(Size { rows, cols, start: group[0].0, end: index + 1, written });
        };
        let before = group[..rank].last().map(|(_, before)| before[0]);
        match numbers[..] {
            [rows, cols] => add(rows, cols, Written::Pair),
            [rows, cols, count] => add(rows, cols, Written::PairAndCount(count)),
            _ => {
                before.into_iter().for_each(|rows| add(rows, numbers[0], Written::TwoLines));
                if before.is_none_or(|count| count <= LIKELY_PUZZLE_COUNT) {
                    add(numbers[0], numbers[0], Written::Square);
                }
                continue;
            }
        }
        // What follows a pair is the grid or the list, even if it is digits.
        break;
    }
    sizes.sort_by_key(|size| size.written);
    sizes
}

impl Size {
    pub fn swapped(self) -> Self {
        Self { rows: self.cols, cols: self.rows, ..self }
    }

    /// The first line below that is not blank or a border.
    pub fn next_line(self, survey: &Survey) -> usize {
        (self.end..)
            .find(|&index| !survey.is_blank(index) && !survey.is_border(index))
            .unwrap_or(self.end)
    }

    /// The blocks of exactly this size: one that starts on the next line, then any of `likely`.
    /// Only a size that `is_firm` may take the first rows of a taller block.
    pub fn blocks(self, survey: &Survey, likely: &[Block], is_firm: bool) -> Vec<Block> {
        let first = self.next_line(survey);
        let mut blocks = Vec::new();
        for layout in [Layout::Shape, Layout::Rectangle] {
            for row in survey
                .readings(first)
                .iter()
                .filter(|row| layout == Layout::Shape || row.form.width == self.cols)
            {
                let block = Block::grow(survey, first, row, layout);
                let last = self.rows.checked_sub(1).and_then(|row| match block.is_dense {
                    true => block.lines.clone().nth(row),
                    false => block.rows(survey).nth(row).map(|(last, _)| last),
                });
                let exact = last.map(|last| block.on(first..last + 1));
                let is_all = |exact: &Block| {
                    exact.lines.end + usize::from(block.form.style == Style::Packed)
                        >= block.lines.end
                        || role::trimmed(survey, block.clone()).lines == exact.lines
                };
                blocks.extend(
                    exact.filter(|exact| exact.is_sound(survey) && (is_firm || is_all(exact))),
                );
            }
        }
        blocks.extend(likely.iter().filter(|block| block.lines.start >= self.end).cloned());
        blocks.retain(|block| self.measures(survey, block));
        let later = (first..survey.lines.len()).take(if blocks.is_empty() { FURTHEST } else { 0 });
        blocks.extend(
            later
                .into_iter()
                .find_map(|index| self.folded(survey, index, index == first && is_firm)),
        );
        blocks
    }

    fn measures(self, survey: &Survey, block: &Block) -> bool {
        block.height(survey) == self.rows
            && match block.layout {
                Layout::Rectangle => block.form.width == self.cols,
                Layout::Shape => {
                    cells::copy(survey, block).is_ok_and(|grid| grid.cols == self.cols)
                }
                Layout::Folded(_) => false,
            }
    }

    /// The lines from `first` on, if their cells add up to this size. Rows that are merely too few,
    /// or damaged, could do so by chance: hardly any of these lines may be as wide as a row.
    fn folded(self, survey: &Survey, first: usize, may_wrap: bool) -> Option<Block> {
        let area = self.rows.checked_mul(self.cols).filter(|_| self.rows > 1)?;
        survey.readings(first).iter().filter(|row| row.is_whole && !row.form.is_labelled).find_map(
            |row| {
                let layout = Layout::Folded(self.cols);
                let block = Block {
                    lines: first..first + 1,
                    step: 1,
                    form: row.form,
                    layout,
                    start: 0,
                    is_dense: true,
                };
                let (mut cells, mut like_rows, mut end) = (0, 0, first);
                while cells < area && (end == first || may_wrap) {
                    let width =
                        block.row(survey, end).filter(|_| block.takes(survey, end))?.form.width;
                    like_rows += usize::from(
                        width > 1 && (width.abs_diff(self.cols) <= 1 || width == self.rows),
                    );
                    (cells, end) = (cells + width, end + 1);
                }
                (cells == area && like_rows * 2 < end - first).then(|| block.on(first..end))
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_may_be_written_in_many_ways() {
        let sizes = |text: &str| candidates(&text.lines().map(String::from).collect::<Vec<_>>());
        for text in ["7 9", "7,9", "7 x 9", "7×9", "7\n9", "7 9 12", "Title\n1\n\n7 9"] {
            assert_eq!((sizes(text)[0].rows, sizes(text)[0].cols), (7, 9), "{text}");
        }
        for text in ["7 9 1 2", "x 7", "7x", "-7 9", "7 nine"] {
            assert_eq!(sizes(text), [], "{text}");
        }
    }
}
