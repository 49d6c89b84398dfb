//! A crossword with undo. Three readers make a [`Crossword`], a [`Game`] plays it, and `view` shows
//! it. No I/O happens here.

mod command;
mod game;
mod html;
mod ipuz;
mod puz;
mod save;
#[cfg(test)]
mod tests;
mod text_form;
pub mod view;

use serde::{Deserialize, Serialize};

pub use command::{Command, HELP};
pub use game::{Game, Outcome};
pub use puz::is_puz;

use crate::saved::{self, Kind, SavedError};
use crate::text::{self, CaseRules};

const LARGEST_SIDE: usize = 255;

/// The fields of these three types are part of the saved game's format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Crossword {
    title: Option<String>,
    rows: usize,
    cols: usize,
    /// In reading order. `None` is a block.
    squares: Vec<Option<Square>>,
    entries: Vec<Entry>,
    /// The checksum of a solution that the file keeps scrambled.
    lock: Option<u16>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Square {
    /// Lower case. `None` if the file does not tell.
    answer: Option<String>,
    /// How many letters it takes: more than one in a rebus.
    letters: usize,
    circled: bool,
}

/// One word of the crossword.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Entry {
    label: String,
    direction: Direction,
    /// Indexes into the squares.
    squares: Vec<usize>,
    clue: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Across,
    Down,
}

#[derive(Debug, thiserror::Error)]
pub enum CrosswordError {
    #[error("line {0}: {1}")]
    Line(usize, String),
    #[error("the file is cut short in {0}")]
    Cut(&'static str),
    #[error("the JSON is cut short or damaged: {0}")]
    Json(serde_json::Error),
    #[error("{0}")]
    Inconsistent(String),
    #[error("this game cannot play {0}")]
    Unplayable(String),
    #[error(transparent)]
    Saved(#[from] SavedError),
}

/// A crossword, and what the file had filled in: a string for each square.
type Started = (Crossword, Vec<String>);

pub fn from_puz(bytes: &[u8], notes: &mut Vec<String>) -> Result<Game, CrosswordError> {
    Game::new(puz::read(bytes, notes)?)
}

/// A saved game, an `.ipuz` file or the text form.
pub fn from_text(text: &str) -> Result<Game, CrosswordError> {
    let start = text.trim_start();
    if let Some(json) = saved::open(start, Kind::Crossword)? {
        Ok(Game::resume(json)?)
    } else if start.starts_with('{') || start.starts_with("ipuz(") {
        Game::new(ipuz::read(start)?)
    } else {
        Game::new((text_form::read(text)?, Vec::new()))
    }
}

fn inconsistent<T>(problem: impl Into<String>) -> Result<T, CrosswordError> {
    Err(CrosswordError::Inconsistent(problem.into()))
}

/// What a square holds, in the one form that all its cases share.
fn lower(letters: &str) -> String {
    let letters = text::printable(letters);
    letters
        .split_whitespace()
        .flat_map(text::letters)
        .map(|letter| CaseRules::Standard.lower(letter))
        .collect()
}

impl Square {
    fn new(answer: Option<&str>) -> Self {
        let answer = answer.map(lower).filter(|answer| !answer.is_empty());
        let letters = answer.as_ref().map_or(1, |answer| text::letters(answer).count());
        Self { answer, letters, circled: false }
    }
}

impl Direction {
    const BOTH: [Self; 2] = [Self::Across, Self::Down];

    fn name(self) -> &'static str {
        ["across", "down"][self as usize]
    }

    fn named(name: &str) -> Option<Self> {
        Self::BOTH.into_iter().find(|direction| direction.name().eq_ignore_ascii_case(name))
    }

    /// `17a` or `17d`.
    fn label(self, number: &str) -> String {
        format!("{}{}", lower(number), &self.name()[..1])
    }
}

impl Crossword {
    /// What passes this can never make later code fail.
    fn validate(&self) -> Result<(), CrosswordError> {
        let (rows, cols) = (self.rows, self.cols);
        if rows.min(cols) == 0 || rows.max(cols) > LARGEST_SIDE || self.squares.len() != rows * cols
        {
            return inconsistent(format!(
                "a board is from 1x1 to {LARGEST_SIDE}x{LARGEST_SIDE}, not {rows}x{cols}"
            ));
        }
        if self.entries.is_empty() {
            return inconsistent("the crossword has no words");
        }
        if self.squares.iter().flatten().any(|square| !(1..=100).contains(&square.letters)) {
            return inconsistent("a square holds from 1 to 100 letters");
        }
        let mut labels = std::collections::BTreeSet::new();
        for Entry { label, squares, .. } in &self.entries {
            let is_open = |&square: &usize| matches!(self.squares.get(square), Some(Some(_)));
            let distinct = std::collections::BTreeSet::from_iter(squares).len();
            if squares.is_empty() || distinct < squares.len() || !squares.iter().all(is_open) {
                return inconsistent(format!(
                    "word {} is not on open squares",
                    text::excerpt(label)
                ));
            }
            if !labels.insert(label) {
                return inconsistent(format!("two words are labelled {}", text::excerpt(label)));
            }
        }
        Ok(())
    }

    fn squares_of<'a>(&'a self, entry: &'a Entry) -> impl Iterator<Item = &'a Square> {
        entry.squares.iter().filter_map(|&square| self.squares[square].as_ref())
    }

    fn length(&self, entry: &Entry) -> usize {
        self.squares_of(entry).map(|square| square.letters).sum()
    }

    fn answer(&self, entry: &Entry) -> Option<String> {
        self.squares_of(entry).map(|square| square.answer.as_deref()).collect()
    }

    /// The open square after `square`, if there is one.
    fn next(&self, square: usize, direction: Direction) -> Option<usize> {
        let next = match direction {
            Direction::Across => Some(square + 1).filter(|next| next % self.cols != 0)?,
            Direction::Down => square + self.cols,
        };
        self.squares.get(next)?.as_ref().map(|_| next)
    }

    /// Every run of two or more open squares with its printed number: in number order, across
    /// before down. A run stops where `is_barred` says so after a square.
    fn numbered_runs(
        &self,
        is_barred: impl Fn(usize, Direction) -> bool,
    ) -> Vec<(usize, Direction, Vec<usize>)> {
        let mut is_taken = vec![[false; 2]; self.squares.len()];
        let mut runs: Vec<(usize, Direction, Vec<usize>)> = Vec::new();
        for start in (0..self.squares.len()).filter(|&start| self.squares[start].is_some()) {
            let number = runs.last().map_or(1, |run| run.0 + 1);
            for direction in Direction::BOTH {
                if is_taken[start][direction as usize] {
                    continue;
                }
                let next = |&square: &usize| {
                    self.next(square, direction).filter(|_| !is_barred(square, direction))
                };
                let run: Vec<usize> = std::iter::successors(Some(start), next).collect();
                run.iter().for_each(|&square| is_taken[square][direction as usize] = true);
                if run.len() > 1 {
                    runs.push((number, direction, run));
                }
            }
        }
        runs
    }

    /// `g4`: a square's row letter and column number.
    fn name_of(&self, square: usize) -> String {
        format!("{}{}", row_name(square / self.cols), square % self.cols)
    }
}

/// `a` to `z`, then `aa`.
fn row_name(row: usize) -> String {
    let letter = char::from(b'a' + (row % 26) as u8);
    if row < 26 { letter.into() } else { format!("{}{letter}", row_name(row / 26 - 1)) }
}
