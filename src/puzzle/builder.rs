//! Turns rows of letters into a [`WordSearch`], and refuses what no cell can hold.

use super::WordSearch;
use crate::memory::{self, OutOfMemory};
use crate::text::{self, Alphabet, CaseRules, HOLE, TooManyLetters};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum GridError {
    #[error("a cell holds a control character, or bytes that are not text")]
    Unprintable,
    #[error("the grid has no letters")]
    NoLetters,
    #[error(transparent)]
    TooManyLetters(#[from] TooManyLetters),
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

pub struct GridBuilder {
    grid: WordSearch,
    has_letter: bool,
}

impl GridBuilder {
    pub fn new(rules: CaseRules) -> Self {
        let empty = WordSearch::from_ascii(Vec::new(), 0);
        Self { grid: WordSearch { alphabet: Alphabet::new(rules), ..empty }, has_letter: false }
    }

    /// Adds a row. Each cell is one letter in any case; an empty cell or a filler is a hole.
    pub fn push_row<'a>(&mut self, cells: impl Iterator<Item = &'a str>) -> Result<(), GridError> {
        let grid = &mut self.grid;
        let mut low: Vec<u8> = memory::with_capacity(grid.cols)?;
        let mut high = Vec::new();
        let known = grid.alphabet.letters().len();
        for cell in cells {
            let code = if Self::is_hole(cell) { HOLE } else { grid.alphabet.add(cell)? };
            if code < 0x20 || code == 0x7F {
                return Err(GridError::Unprintable);
            }
            self.has_letter |= code != HOLE;
            let [high_byte, low_byte] = code.to_be_bytes();
            if high_byte != 0 {
                resize(&mut high, low.len(), 0)?;
                memory::push(&mut high, high_byte)?;
            }
            memory::push(&mut low, low_byte)?;
        }
        let damaged = |letter: &String| text::printable(letter).contains('\u{FFFD}');
        if grid.alphabet.letters()[known..].iter().any(damaged) {
            return Err(GridError::Unprintable);
        }
        if !high.is_empty() {
            resize(&mut grid.high_bytes, grid.rows, Vec::new())?;
            memory::push(&mut grid.high_bytes, high)?;
        }
        grid.cols = grid.cols.max(low.len());
        grid.rows += 1;
        Ok(memory::push(&mut grid.cells, low)?)
    }

    /// Whether a cell's text stands for no letter.
    #[inline]
    pub fn is_hole(cell: &str) -> bool {
        matches!(cell, "" | " " | "." | "-" | "*" | "+" | "_" | "#" | "·" | "•" | "█" | "■")
    }

    /// The grid, with short rows padded by holes.
    pub fn finish(self) -> Result<WordSearch, GridError> {
        let Self { mut grid, has_letter: true } = self else { return Err(GridError::NoLetters) };
        if grid.has_wide_codes() {
            resize(&mut grid.high_bytes, grid.rows, Vec::new())?;
        }
        grid.cells.iter_mut().try_for_each(|row| resize(row, grid.cols, HOLE as u8))?;
        grid.high_bytes.iter_mut().try_for_each(|row| resize(row, grid.cols, 0))?;
        Ok(grid)
    }
}

fn resize<T: Clone>(items: &mut Vec<T>, len: usize, filler: T) -> Result<(), OutOfMemory> {
    items.try_reserve(len.saturating_sub(items.len()))?;
    items.resize(len, filler);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn english_is_stored_as_its_own_lower_case_bytes() {
        assert_eq!(WordSearch::of("Ab #d e").cells, [b"ab", b".d", b"e."]);
    }

    #[test]
    fn six_hundred_letters_stay_apart() {
        let letters: Vec<char> = ('\u{4E00}'..).take(600).collect();
        let rows: Vec<String> = letters.chunks(30).map(String::from_iter).collect();
        let grid = WordSearch::of(&rows.join(" "));
        assert!(grid.has_wide_codes());
        assert_eq!(grid.packed(), rows.join(" "));
    }

    #[test]
    fn control_characters_are_refused() {
        for cell in ["\x1b", "\u{9b}", "\u{FFFD}"] {
            let pushed = GridBuilder::new(CaseRules::Standard).push_row([cell].into_iter());
            assert_eq!(pushed, Err(GridError::Unprintable));
        }
    }
}
