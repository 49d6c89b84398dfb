//! A crossword with undo. Three readers make a [`Crossword`], a [`Game`] plays it, and `view` shows
//! it. No I/O happens here.

mod board;
mod command;
mod game;
mod html;
mod ipuz;
mod json;
mod puz;
mod save;
#[cfg(test)]
mod tests;
mod text_form;
pub mod view;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

pub use command::{Command, HELP};
pub use game::{Game, Outcome};
pub use json::json;

use crate::saved::{self, Kind, SavedError};
use crate::text::{self, CaseRules};

/// The limit on a file, a saved game included.
pub const LARGEST_FILE: u64 = 64 << 20;
const DIAGRAMLESS: &str =
    "the puzzle is diagramless, and is played as an ordinary one, with its blocks shown";
const LARGEST_SIDE: usize = 255;
/// The limit on one answer, with all the words that it continues in.
const MOST_SQUARES: usize = 1000;

/// The fields of these three types are part of the saved game's format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Crossword {
    title: Option<String>,
    author: Option<String>,
    /// What the author wrote for the player to read, a paragraph a line.
    notes: Option<String>,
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
    /// Or shaded.
    circled: bool,
    /// What the puzzle prints in it, which the player cannot change.
    #[serde(skip_serializing_if = "Option::is_none")]
    given: Option<String>,
    /// The answer of the word down, where that is another than `answer`.
    #[serde(skip_serializing_if = "Option::is_none")]
    answer_down: Option<String>,
    /// Other answers that are as right.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    alternatives: Vec<String>,
}

/// One answer of the crossword.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Entry {
    label: String,
    direction: Direction,
    /// Indexes into the squares. An answer that continues in other words may cross itself.
    squares: Vec<usize>,
    /// `None` for a word that the file has no clue for.
    clue: Option<String>,
    /// The file's own word lengths, such as `4,5`.
    #[serde(skip_serializing_if = "Option::is_none")]
    lengths: Option<String>,
    /// The labels of the words in which the answer continues.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    continued: Vec<String>,
}

/// Two or more open squares in a line, with the number printed in the first.
struct Run {
    number: String,
    direction: Direction,
    squares: Vec<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    #[default]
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
    #[error("this looks like a .jpz, which this game cannot open; get the puzzle as .puz or .ipuz")]
    Jpz,
    #[error(transparent)]
    Saved(#[from] SavedError),
}

/// A crossword, and what the file had filled in: a string for each square.
type Started = (Crossword, Vec<String>);

/// `None` if the file is text.
pub fn from_bytes(bytes: &[u8], notes: &mut Vec<String>) -> Option<Result<Game, CrosswordError>> {
    if bytes.starts_with(b"PK\x03\x04") {
        return Some(Err(CrosswordError::Jpz));
    }
    puz::is_puz(bytes).then(|| from_puz(bytes, notes))
}

fn from_puz(bytes: &[u8], notes: &mut Vec<String>) -> Result<Game, CrosswordError> {
    Game::new(puz::read(bytes, notes)?)
}

/// A saved game, an `.ipuz` file or the text form.
pub fn from_text(text: &str, notes: &mut Vec<String>) -> Result<Game, CrosswordError> {
    let start = text.trim_start();
    if let Some(json) = saved::open(start, Kind::Crossword)? {
        Ok(Game::resume(json)?)
    } else if start.starts_with('{') || start.starts_with("ipuz(") {
        Game::new(ipuz::read(start, notes)?)
    } else if start.starts_with('<') {
        Err(CrosswordError::Jpz)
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
        let letters = answer
            .as_ref()
            .map_or(1, |answer| text::letters(answer).count());
        Self {
            answer,
            letters,
            ..Self::default()
        }
    }

    fn answer_towards(&self, direction: Direction) -> Option<&str> {
        let down = self
            .answer_down
            .as_deref()
            .filter(|_| direction == Direction::Down);
        down.or(self.answer.as_deref())
    }

    fn letters_towards(&self, direction: Direction) -> usize {
        let down = self
            .answer_down
            .as_deref()
            .filter(|_| direction == Direction::Down);
        down.map_or(self.letters, text::letter_count)
    }

    fn answers(&self) -> impl Iterator<Item = &String> {
        self.answer
            .iter()
            .chain(&self.answer_down)
            .chain(&self.alternatives)
    }
}

impl Run {
    fn entry(&self, clue: Option<String>) -> Entry {
        let (direction, squares) = (self.direction, self.squares.clone());
        Entry {
            label: direction.label(&self.number),
            direction,
            squares,
            clue,
            ..Entry::default()
        }
    }
}

impl Direction {
    const BOTH: [Self; 2] = [Self::Across, Self::Down];

    fn name(self) -> &'static str {
        ["across", "down"][self as usize]
    }

    fn named(name: &str) -> Option<Self> {
        Self::BOTH
            .into_iter()
            .find(|direction| direction.name().eq_ignore_ascii_case(name))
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
        let is_odd = |square: &Square| {
            Direction::BOTH
                .iter()
                .any(|&way| !(1..=100).contains(&square.letters_towards(way)))
        };
        if self.squares.iter().flatten().any(is_odd) {
            return inconsistent("a square holds from 1 to 100 letters");
        }
        let mut labels = BTreeSet::new();
        for Entry { label, squares, .. } in &self.entries {
            let is_open = |&square: &usize| matches!(self.squares.get(square), Some(Some(_)));
            if !(1..=MOST_SQUARES).contains(&squares.len()) || !squares.iter().all(is_open) {
                return inconsistent(format!(
                    "word {} is not on 1 to {MOST_SQUARES} open squares",
                    text::excerpt(label)
                ));
            }
            if !labels.insert(label) {
                return inconsistent(format!("two words are labelled {}", text::excerpt(label)));
            }
        }
        Ok(())
    }

    /// Leaves no square that cannot be filled. A run that has a square of no entry becomes an entry
    /// with no clue, and a square that stands alone is given.
    fn cover(&mut self, runs: &[Run]) {
        let mut is_covered: Vec<bool> = self.squares.iter().map(Option::is_none).collect();
        self.entries
            .iter()
            .flat_map(|entry| &entry.squares)
            .for_each(|&at| is_covered[at] = true);
        let is_missing = |run: &&Run| run.squares.iter().any(|&at| !is_covered[at]);
        let mut unclued: Vec<Entry> = runs
            .iter()
            .filter(is_missing)
            .map(|run| run.entry(None))
            .collect();
        unclued
            .iter()
            .flat_map(|entry| &entry.squares)
            .for_each(|&at| is_covered[at] = true);
        for (at, square) in self
            .squares
            .iter_mut()
            .enumerate()
            .filter(|(at, _)| !is_covered[*at])
        {
            match square {
                Some(Square { given: Some(_), .. }) | None => {}
                Some(Square {
                    given,
                    answer: Some(answer),
                    ..
                }) => *given = Some(answer.clone()),
                Some(_) => unclued.push(Entry {
                    squares: vec![at],
                    ..Entry::default()
                }),
            }
        }
        let mut labels: BTreeSet<String> = self
            .entries
            .iter()
            .map(|entry| entry.label.clone())
            .collect();
        for mut entry in unclued {
            if entry.label.len() < 2 || !labels.insert(entry.label.clone()) {
                entry.label = entry.direction.label(&self.name_of(entry.squares[0]));
            }
            self.entries.push(entry);
        }
    }

    fn squares_of<'a>(&'a self, entry: &'a Entry) -> impl Iterator<Item = &'a Square> {
        entry
            .squares
            .iter()
            .filter_map(|&square| self.squares[square].as_ref())
    }

    fn length(&self, entry: &Entry) -> usize {
        self.squares_of(entry)
            .map(|square| square.letters_towards(entry.direction))
            .sum()
    }

    fn answer(&self, entry: &Entry) -> Option<String> {
        self.squares_of(entry)
            .map(|square| square.answer_towards(entry.direction))
            .collect()
    }

    /// The open square after `square`, if there is one.
    fn next(&self, square: usize, direction: Direction) -> Option<usize> {
        let next = match direction {
            Direction::Across => Some(square + 1).filter(|next| next % self.cols != 0)?,
            Direction::Down => square + self.cols,
        };
        self.squares.get(next)?.as_ref().map(|_| next)
    }

    /// The runs in number order, across before down. One stops where `is_barred` says so after a
    /// square.
    fn numbered_runs(&self, is_barred: impl Fn(usize, Direction) -> bool) -> Vec<Run> {
        let mut is_taken = vec![[false; 2]; self.squares.len()];
        let (mut runs, mut number) = (Vec::new(), 1);
        for start in (0..self.squares.len()).filter(|&start| self.squares[start].is_some()) {
            let before = runs.len();
            for direction in Direction::BOTH {
                if is_taken[start][direction as usize] {
                    continue;
                }
                let next = |&square: &usize| {
                    self.next(square, direction)
                        .filter(|_| !is_barred(square, direction))
                };
                let squares: Vec<usize> = std::iter::successors(Some(start), next).collect();
                squares
                    .iter()
                    .for_each(|&square| is_taken[square][direction as usize] = true);
                if squares.len() > 1 {
                    runs.push(Run {
                        number: number.to_string(),
                        direction,
                        squares,
                    });
                }
            }
            number += usize::from(runs.len() > before);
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
    if row < 26 {
        letter.into()
    } else {
        format!("{}{letter}", row_name(row / 26 - 1))
    }
}
