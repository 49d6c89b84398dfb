//! Putting one cell of a grid right.

use std::str::FromStr;

use super::WordSearch;
use super::builder::{GridBuilder, GridError};
use super::geometry::Position;
use crate::text::{self, HOLE};

/// What a cell is to hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Correction {
    pub at: Position,
    /// `.` for a hole.
    pub letter: String,
    pub is_doubtful: bool,
}

impl Correction {
    pub fn new(at: Position, letter: &str) -> Option<Self> {
        let is_fit =
            text::is_cell(letter) && (text::has_letter(letter) || GridBuilder::is_hole(letter));
        is_fit.then(|| Self {
            at,
            letter: letter.into(),
            is_doubtful: false,
        })
    }
}

impl FromStr for Correction {
    type Err = &'static str;

    /// `3,4=e` or `3,4 e`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.trim().rsplit_once(['=', ' ']);
        let correction = parts.and_then(|(at, letter)| {
            Self::new(Position::parse(at.trim_end_matches([' ', '=']))?, letter)
        });
        correction.ok_or("a correction is ROW,COL=LETTER, such as 3,4=e; the letter . makes a hole")
    }
}

impl WordSearch {
    /// Makes a correction inside the grid, and gives the one that takes it back.
    pub fn correct(
        &mut self,
        Correction {
            at,
            letter,
            is_doubtful,
        }: &Correction,
    ) -> Result<Correction, GridError> {
        let before = Correction {
            at: *at,
            letter: self.letter(*at).unwrap_or(".").into(),
            is_doubtful: self.is_doubtful(*at),
        };
        let code = if GridBuilder::is_hole(letter) {
            HOLE
        } else {
            self.alphabet.add(letter)?
        };
        if code == HOLE
            && self
                .positions()
                .all(|other| other == *at || self.letter(other).is_none())
        {
            return Err(GridError::NoLetters);
        }
        let [high, low] = code.to_be_bytes();
        if high > 0 && !self.has_wide_codes() {
            self.high_bytes = vec![vec![0; self.cols]; self.rows];
        }
        self.cells[at.row][at.col] = low;
        self.high_bytes
            .get_mut(at.row)
            .into_iter()
            .for_each(|row| row[at.col] = high);
        if let Some(doubts) = &mut self.doubtful {
            doubts.retain(|doubt| doubt != at);
            doubts.extend(is_doubtful.then_some(at));
            doubts.sort_unstable();
        }
        Ok(before)
    }
}
