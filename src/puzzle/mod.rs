//! The puzzle itself: the grid, places and directions in it, and which cells are marked.

mod builder;
mod correction;
mod geometry;
mod handout;
mod marks;
mod path;
mod photo;

pub use builder::{Coding, GridBuilder, GridError};
pub use correction::Correction;
pub use geometry::{Direction, FOUR_DIRECTIONS, Place, Position};
pub use handout::{Handout, Listing, Message};
pub use marks::{MarkChange, Marks};
pub use path::{Path, RULE_KEYWORD, Rule};
pub use photo::{Photo, Spot};

use crate::text::{Alphabet, Code, HOLE, WordList};

/// A grid of lower-case letters. A find never changes it: what is found is kept beside it, in
/// [`Marks`].
#[derive(Clone, Debug)]
pub struct WordSearch {
    pub rows: usize,
    pub cols: usize,
    /// Each cell is its letter's code in the alphabet, so an English grid is plain ASCII. A code
    /// means nothing without that alphabet, which is why this is private.
    cells: Vec<Vec<u8>>,
    /// The codes' high bytes. Empty unless the grid has over 128 different letters beyond ASCII.
    high_bytes: Vec<Vec<u8>>,
    pub alphabet: Alphabet,
    /// If it was read from a picture, the cells that may be wrong.
    pub doubtful: Option<Vec<Position>>,
    /// How its words may run.
    pub rule: Rule,
}

/// A grid with what its file says about it.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub title: Option<String>,
    pub grid: WordSearch,
    pub words: WordList,
    pub handout: Handout,
}

/// The low bytes of a grid's codes, for the search's filters. Two letters may share one, and two
/// grids number their letters differently, so it cannot be compared.
#[derive(Clone, Copy)]
pub struct LowBytes<'a>(&'a [Vec<u8>]);

impl<'a> LowBytes<'a> {
    #[inline]
    pub fn row(self, row: usize) -> &'a [u8] {
        &self.0[row]
    }
}

/// Grids are equal if their letters are.
impl PartialEq for WordSearch {
    fn eq(&self, other: &Self) -> bool {
        (self.rows, self.cols) == (other.rows, other.cols)
            && self
                .positions()
                .all(|at| self.letter(at) == other.letter(at))
    }
}

impl WordSearch {
    #[inline]
    pub fn low_bytes(&self) -> LowBytes<'_> {
        LowBytes(&self.cells)
    }

    pub fn has_digits(&self) -> bool {
        let holds_digit = |(row, low): (usize, &Vec<u8>)| match self.high_bytes.get(row) {
            Some(high) => low
                .iter()
                .zip(high)
                .any(|(low, &high)| low.is_ascii_digit() && high == 0),
            None => low
                .iter()
                .fold(false, |any, low| any | low.is_ascii_digit()),
        };
        self.cells.iter().enumerate().any(holds_digit)
    }

    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    pub fn area(&self) -> usize {
        self.rows * self.cols
    }

    pub fn contains(&self, at: Position) -> bool {
        at.row < self.rows && at.col < self.cols
    }

    #[inline]
    pub fn is_doubtful(&self, at: Position) -> bool {
        self.doubtful
            .as_ref()
            .is_some_and(|cells| cells.contains(&at))
    }

    /// Whether a byte of `cells` may stand for several letters.
    pub fn has_wide_codes(&self) -> bool {
        !self.high_bytes.is_empty()
    }

    #[inline]
    pub fn code(&self, at: Position) -> Code {
        let high = self.high_bytes.get(at.row).map_or(0, |row| row[at.col]);
        Code::from_be_bytes([high, self.cells[at.row][at.col]])
    }

    /// The letter in a cell, or `None` for a hole.
    pub fn letter(&self, at: Position) -> Option<&str> {
        let code = self.code(at);
        (code != HOLE).then(|| self.alphabet.letter(code))
    }

    /// The cells of a row, from the left.
    pub fn row(&self, row: usize) -> impl Iterator<Item = Option<&str>> + Clone {
        (0..self.cols).map(move |col| self.letter(Position { row, col }))
    }

    /// Every position, in reading order.
    pub fn positions(&self) -> impl Iterator<Item = Position> + use<> {
        Position::all(self.rows, self.cols)
    }

    /// A copy with each letter changed.
    pub fn respelled(&self, change: impl Fn(&str) -> String) -> Result<Self, GridError> {
        let letters: Vec<String> = self.alphabet.letters().map(change).collect();
        let row = |row| {
            (0..self.cols)
                .map(move |col| self.code(Position { row, col }))
                .map(|code| letters[usize::from(code)].as_str())
        };
        Ok(GridBuilder::new(self.alphabet.rules())
            .grid((0..self.rows).map(row))?
            .with_rule(self.rule))
    }

    /// The letters that are not marked, in the order that their script is read.
    pub fn leftover(&self, marks: &Marks) -> impl Iterator<Item = &str> {
        Position::as_read(self.rows, self.cols, self.alphabet.is_right_to_left())
            .filter(|&at| !marks.contains(at))
            .filter_map(|at| self.letter(at))
    }
}

#[cfg(test)]
impl WordSearch {
    /// A grid from packed rows with spaces between them.
    pub fn of(rows: &str) -> Self {
        let builder = GridBuilder::new(crate::text::CaseRules::of([rows]));
        builder
            .grid(rows.split(' ').map(crate::text::letters))
            .unwrap()
    }

    /// The reverse of [`Self::of`].
    pub fn packed(&self) -> String {
        let row = |row| {
            self.row(row)
                .map(|cell| cell.unwrap_or("."))
                .collect::<String>()
        };
        (0..self.rows).map(row).collect::<Vec<_>>().join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grids_are_compared_by_their_letters() {
        assert!(WordSearch::of("кот дым") != WordSearch::of("лес шар"));
        assert!(WordSearch::of("кот дым") == WordSearch::of("КОТ ДЫМ"));
    }

    #[test]
    fn a_wide_code_is_no_digit() {
        let han: String = ('\u{4E00}'..).take(300).collect();
        assert!(!WordSearch::of(&han).has_digits());
        assert!(WordSearch::of(&(han + "7")).has_digits());
    }
}
