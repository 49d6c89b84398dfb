//! The rules: what counts as a move, and when the crossword is done.

use super::{Crossword, CrosswordError, Entry, Started, lower, puz};
use crate::history::History;
use crate::text::{self, excerpt, plural};

pub struct Game {
    pub(super) crossword: Crossword,
    pub(super) start: Board,
    pub(super) history: History<Board>,
}

/// The whole board before a move, with that move's number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub number: usize,
    /// What each square holds, which may be nothing.
    pub letters: Vec<String>,
    /// Which words the player has put in. Only those bind a crossing guess.
    pub is_placed: Vec<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Unfinished,
    Complete,
    Wrong,
    /// Full, but the file has no solution to check it against.
    Unchecked,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("there is no word {0}; type help for the commands")]
    NoSuchWord(String),
    #[error("say which: {0}a or {0}d")]
    Ambiguous(String),
    #[error("word {label} has {}, and {guess} has {found}", plural(*.wanted, "letter"))]
    Length { label: String, wanted: usize, guess: String, found: usize },
    #[error("{0} cannot go in a square")]
    NotALetter(String),
    #[error(
        "word {other} ({letters}) has {theirs} at {square}, not {ours}; erase {other} to change that"
    )]
    Clash { other: String, letters: String, theirs: String, ours: String, square: String },
    #[error("word {0} has no letters of its own to erase")]
    NothingToErase(String),
    #[error("the file does not tell the answer to {0}")]
    NoAnswer(String),
}

impl Game {
    pub(super) fn new((crossword, mut letters): Started) -> Result<Self, CrosswordError> {
        crossword.validate()?;
        letters.resize(crossword.squares.len(), String::new());
        letters
            .iter_mut()
            .zip(&crossword.squares)
            .filter(|(_, square)| square.is_none())
            .for_each(|(held, _)| held.clear());
        let is_placed = crossword.entries.iter().map(|entry| is_filled(entry, &letters)).collect();
        Ok(Self {
            crossword,
            start: Board { number: 1, letters, is_placed },
            history: History::default(),
        })
    }

    pub(super) fn board(&self) -> &Board {
        self.history.done().last().unwrap_or(&self.start)
    }

    pub fn move_number(&self) -> usize {
        self.board().number
    }

    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.crossword.entries.iter().map(|entry| entry.label.as_str())
    }

    /// The word with this label. The `a` or `d` may be left off where only one fits.
    pub fn word(&self, label: &str) -> Result<usize, Refusal> {
        let label = lower(label);
        let find = |ending: &str| {
            self.labels().position(|known| known.strip_suffix(ending) == Some(&label))
        };
        match (find(""), find("a"), find("d")) {
            (Some(word), ..) | (_, Some(word), None) | (_, None, Some(word)) => Ok(word),
            (_, Some(_), Some(_)) => Err(Refusal::Ambiguous(label)),
            _ => Err(Refusal::NoSuchWord(excerpt(&label))),
        }
    }

    pub(super) fn is_filled(&self, word: usize) -> bool {
        is_filled(&self.crossword.entries[word], &self.board().letters)
    }

    /// The word's letters so far, with `_` for each one missing.
    pub(super) fn known_letters(&self, word: usize) -> String {
        let entry = &self.crossword.entries[word];
        let shown =
            entry.squares.iter().zip(self.crossword.squares_of(entry)).map(|(&index, square)| {
                let held = &self.board().letters[index];
                if held.is_empty() { "_".repeat(square.letters) } else { held.clone() }
            });
        shown.collect()
    }

    /// Another placed word that uses `square`.
    fn crossing(&self, word: usize, square: usize) -> Option<usize> {
        let entries = &self.crossword.entries;
        (0..entries.len()).find(|&other| {
            other != word
                && self.board().is_placed[other]
                && entries[other].squares.contains(&square)
        })
    }

    /// Makes a move, right or wrong, if the guess fits.
    pub fn guess(&mut self, word: usize, guess: &str) -> Result<(), Refusal> {
        let mut next = self.board().clone();
        for (&square, ours) in
            self.crossword.entries[word].squares.iter().zip(self.by_square(word, guess)?)
        {
            if let Some(other) =
                self.crossing(word, square).filter(|_| next.letters[square] != ours)
            {
                return Err(Refusal::Clash {
                    other: self.crossword.entries[other].label.clone(),
                    letters: self.known_letters(other),
                    theirs: excerpt(&next.letters[square]),
                    ours: excerpt(&ours),
                    square: self.crossword.name_of(square),
                });
            }
            next.letters[square] = ours;
        }
        next.is_placed[word] = true;
        self.make_move(next);
        Ok(())
    }

    /// A guess cut into what goes in each square.
    fn by_square(&self, word: usize, guess: &str) -> Result<Vec<String>, Refusal> {
        let (crossword, typed) = (&self.crossword, lower(guess));
        let entry = &crossword.entries[word];
        let wanted = crossword.length(entry);
        let is_used =
            |letter: &str| {
                crossword.squares.iter().flatten().any(|square| {
                    square.answer.as_ref().is_some_and(|answer| answer.contains(letter))
                })
            };
        // A hyphen or an apostrophe takes no square, unless this puzzle has it in one.
        let takes_a_square =
            |letter: &&str| text::word_letters(letter).next().is_some() || is_used(letter);
        let letters: Vec<&str> = text::letters(&typed).filter(takes_a_square).collect();
        if letters.len() != wanted {
            return Err(Refusal::Length {
                label: entry.label.clone(),
                wanted,
                guess: excerpt(guess),
                found: letters.len(),
            });
        }
        if let Some(letter) = letters
            .iter()
            .find(|letter| ["_", "*", "\u{FFFD}"].contains(letter) && !is_used(letter))
        {
            return Err(Refusal::NotALetter(excerpt(letter)));
        }
        let mut letters = letters.into_iter();
        Ok(crossword
            .squares_of(entry)
            .map(|square| letters.by_ref().take(square.letters).collect())
            .collect())
    }

    /// Takes a word out, but for the letters that other placed words hold.
    pub fn erase(&mut self, word: usize) -> Result<(), Refusal> {
        let (entry, mut next) = (&self.crossword.entries[word], self.board().clone());
        entry
            .squares
            .iter()
            .filter(|&&square| self.crossing(word, square).is_none())
            .for_each(|&square| next.letters[square].clear());
        next.is_placed[word] = false;
        if next == *self.board() {
            return Err(Refusal::NothingToErase(entry.label.clone()));
        }
        self.make_move(next);
        Ok(())
    }

    fn make_move(&mut self, next: Board) {
        self.history.push(Board { number: next.number + 1, ..next });
    }

    pub fn undo(&mut self) -> bool {
        self.history.undo().is_some()
    }

    pub fn redo(&mut self) -> bool {
        self.history.redo().is_some()
    }

    pub fn reveal(&self, word: usize) -> Result<String, Refusal> {
        let entry = &self.crossword.entries[word];
        let answer =
            self.crossword.answer(entry).ok_or_else(|| Refusal::NoAnswer(entry.label.clone()))?;
        Ok(format!("The answer to {} is {answer}.", entry.label))
    }

    pub fn check(&self, word: usize) -> Result<String, Refusal> {
        self.reveal(word)?;
        let Entry { label, squares, .. } = &self.crossword.entries[word];
        let wrong: Vec<String> = squares
            .iter()
            .filter(|&&square| self.is_wrong(square))
            .map(|&square| self.crossword.name_of(square))
            .collect();
        Ok(match &wrong[..] {
            [] if self.is_filled(word) => format!("Word {label} is right."),
            [] if squares.iter().all(|&square| self.board().letters[square].is_empty()) => {
                format!("Word {label} is still empty.")
            }
            [] => format!("Word {label} is not filled yet; its letters so far are right."),
            _ => format!("Word {label} is wrong at {}.", wrong.join(", ")),
        })
    }

    fn is_wrong(&self, square: usize) -> bool {
        let held = &self.board().letters[square];
        let answer =
            self.crossword.squares[square].as_ref().and_then(|square| square.answer.as_ref());
        !held.is_empty() && answer.is_some_and(|answer| answer != held)
    }

    pub fn outcome(&self) -> Outcome {
        let entries = &self.crossword.entries;
        if !(0..entries.len()).all(|word| self.is_filled(word)) {
            Outcome::Unfinished
        } else if entries
            .iter()
            .flat_map(|entry| &entry.squares)
            .any(|&square| self.is_wrong(square))
        {
            Outcome::Wrong
        } else if let Some(lock) = self.crossword.lock {
            if self.board_checksum() == lock { Outcome::Complete } else { Outcome::Wrong }
        } else if entries.iter().all(|entry| self.crossword.answer(entry).is_some()) {
            Outcome::Complete
        } else {
            Outcome::Unchecked
        }
    }

    /// As a locked file sums its solution: a capital for each square, column by column.
    fn board_checksum(&self) -> u16 {
        let Crossword { rows, cols, .. } = self.crossword;
        let squares = (0..cols).flat_map(|col| (0..rows).map(move |row| row * cols + col));
        puz::checksum(
            squares
                .filter_map(|square| self.board().letters[square].bytes().next())
                .map(|byte| byte.to_ascii_uppercase()),
        )
    }
}

fn is_filled(entry: &Entry, letters: &[String]) -> bool {
    entry.squares.iter().all(|&square| !letters[square].is_empty())
}
