//! The rules: what counts as a move, and when the crossword is done.

use super::board::{Board, Shared};
use super::{Crossword, CrosswordError, Entry, Square, Started, lower, puz};
use crate::history::History;
use crate::text::{self, excerpt, plural};

pub struct Game {
    pub(super) crossword: Crossword,
    pub(super) start: Board,
    pub(super) history: History<Board>,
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
    #[error("there is no word {0}; type the label that its clue starts with, or help")]
    NoSuchWord(String),
    #[error("type {0}a for across or {0}d for down")]
    Ambiguous(String),
    #[error("word {label} has {}, and {guess} has {found}", plural(*.wanted, "letter"))]
    Length {
        label: String,
        wanted: usize,
        guess: String,
        found: usize,
    },
    #[error("{0} cannot go in a square")]
    NotALetter(String),
    #[error(
        "word {other} ({letters}) has {theirs} at {square}, not {ours}; erase {other} to change that"
    )]
    Clash {
        other: String,
        letters: String,
        theirs: String,
        ours: String,
        square: String,
    },
    #[error("the puzzle gives {given} at {square}, not {ours}")]
    Given {
        given: String,
        ours: String,
        square: String,
    },
    #[error("this answer crosses itself at {0}, and the guess has two different letters there")]
    CrossesItself(String),
    #[error("that guess has no letter to put in")]
    NoLetters,
    #[error("word {0} has no letters of its own to erase")]
    NothingToErase(String),
    #[error("the file does not tell the answer to {0}")]
    NoAnswer(String),
}

impl Game {
    pub(super) fn new((mut crossword, mut typed): Started) -> Result<Self, CrosswordError> {
        crossword.validate()?;
        crossword.cover(&crossword.numbered_runs(|_, _| false));
        typed.resize(crossword.squares.len(), String::new());
        let held = |(square, typed): (&Option<Square>, String)| match square {
            Some(square) => square.given.as_deref().map_or(typed, lower),
            None => String::new(),
        };
        let letters = Shared::new(
            &crossword
                .squares
                .iter()
                .zip(typed)
                .map(held)
                .collect::<Vec<_>>(),
        );
        let placed = crossword.entries.iter().map(|entry| {
            if is_filled(entry, &letters) {
                entry.squares.clone()
            } else {
                Vec::new()
            }
        });
        let placed = Shared::new(&placed.collect::<Vec<_>>());
        Ok(Self {
            crossword,
            start: Board {
                number: 1,
                letters,
                placed,
            },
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
        self.crossword
            .entries
            .iter()
            .map(|entry| entry.label.as_str())
    }

    /// The word with this label, or the one that continues there. The `a` or `d` may be left off
    /// where only one fits.
    pub fn word(&self, label: &str) -> Result<usize, Refusal> {
        let label = lower(label);
        let find = |ending: &str| {
            let is_meant = |known: &str| known.strip_suffix(ending) == Some(&label);
            let mut entries = self.crossword.entries.iter();
            self.labels().position(is_meant).or_else(|| {
                entries.position(|entry| entry.continued.iter().any(|part| is_meant(part)))
            })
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
        let shown = entry
            .squares
            .iter()
            .zip(self.crossword.squares_of(entry))
            .map(|(&index, square)| {
                let held = &self.board().letters[index];
                if held.is_empty() {
                    "_".repeat(square.letters_towards(entry.direction))
                } else {
                    held.clone()
                }
            });
        shown.collect()
    }

    /// Another word through which the player has filled `square`.
    fn crossing(&self, word: usize, square: usize) -> Option<usize> {
        let mut placed = self.board().placed.iter().enumerate();
        placed.position(|(other, squares)| other != word && squares.contains(&square))
    }

    /// Makes a move, right or wrong, if the guess fits.
    pub fn guess(&mut self, word: usize, guess: &str) -> Result<(), Refusal> {
        let (mut next, mut filled) = (self.board().clone(), Vec::new());
        for (square, ours) in self.by_square(word, guess)? {
            let theirs = &next.letters[square];
            if is_spelling_of(&ours, theirs) && self.is_settled_by_another(word, square) {
                filled.push(square);
                continue;
            }
            let differs_by_accents = is_spelling_of(&ours, theirs) || is_spelling_of(theirs, &ours);
            if !differs_by_accents || self.is_given(square) {
                if filled.contains(&square) {
                    return Err(Refusal::CrossesItself(self.crossword.name_of(square)));
                }
                self.may_change(word, square, &ours)?;
            }
            next.letters[square] = ours;
            filled.push(square);
        }
        if filled.is_empty() {
            return Err(Refusal::NoLetters);
        }
        let placed = &mut next.placed[word];
        placed.retain(|square| !filled.contains(square));
        placed.append(&mut filled);
        self.make_move(next);
        Ok(())
    }

    fn is_given(&self, index: usize) -> bool {
        self.crossword.squares[index]
            .as_ref()
            .is_some_and(|square| square.given.is_some())
    }

    /// Whether a guess with no accent leaves the square's accent. Guessing the word again takes it
    /// off.
    fn is_settled_by_another(&self, word: usize, square: usize) -> bool {
        let is_first_guess = !self.board().placed[word].contains(&square);
        self.is_given(square) || is_first_guess && self.crossing(word, square).is_some()
    }

    fn may_change(&self, word: usize, index: usize, ours: &str) -> Result<(), Refusal> {
        let (theirs, ours) = (excerpt(&self.board().letters[index]), excerpt(ours));
        let square = self.crossword.name_of(index);
        match (&self.crossword.squares[index], self.crossing(word, index)) {
            (Some(Square { given: Some(_), .. }), _) => Err(Refusal::Given {
                given: theirs,
                ours,
                square,
            }),
            // The author means its two words to disagree.
            (
                Some(Square {
                    answer_down: Some(_),
                    ..
                }),
                _,
            )
            | (_, None) => Ok(()),
            (_, Some(other)) => Err(Refusal::Clash {
                other: self.crossword.entries[other].label.clone(),
                letters: self.known_letters(other),
                theirs,
                ours,
                square,
            }),
        }
    }

    /// A guess cut into what goes in each square, less the squares that `?` or `_` leave as they
    /// are.
    fn by_square(&self, word: usize, guess: &str) -> Result<Vec<(usize, String)>, Refusal> {
        let (crossword, typed) = (&self.crossword, lower(guess));
        let entry = &crossword.entries[word];
        let wanted = crossword.length(entry);
        let is_used = |letter: &str| {
            let mut answers = crossword.squares.iter().flatten().flat_map(Square::answers);
            answers.any(|answer| answer.contains(letter))
        };
        // A hyphen or an apostrophe takes no square, unless this puzzle has it in one.
        let takes_a_square =
            |letter: &&str| text::written_letters(letter).next().is_some() || is_used(letter);
        let letters: Vec<&str> = text::letters(&typed).filter(takes_a_square).collect();
        if letters.len() != wanted {
            return Err(Refusal::Length {
                label: entry.label.clone(),
                wanted,
                guess: excerpt(guess),
                found: letters.len(),
            });
        }
        if let Some(sign) = ["*", "\u{FFFD}"]
            .iter()
            .find(|sign| letters.contains(sign) && !is_used(sign))
        {
            return Err(Refusal::NotALetter(excerpt(sign)));
        }
        let blanks: Vec<char> = "?_"
            .chars()
            .filter(|blank| !is_used(&blank.to_string()))
            .collect();
        let mut letters = letters.into_iter();
        let cut = crossword.squares_of(entry).map(|square| {
            letters
                .by_ref()
                .take(square.letters_towards(entry.direction))
                .collect::<String>()
        });
        Ok(entry
            .squares
            .iter()
            .copied()
            .zip(cut)
            .filter(|(_, ours)| !ours.contains(&blanks[..]))
            .collect())
    }

    /// Takes a word out, but for the letters that the puzzle gives or other words hold.
    pub fn erase(&mut self, word: usize) -> Result<(), Refusal> {
        let (entry, mut next) = (&self.crossword.entries[word], self.board().clone());
        for (&index, square) in entry.squares.iter().zip(self.crossword.squares_of(entry)) {
            if square.given.is_none() && self.crossing(word, index).is_none() {
                next.letters[index].clear();
            }
        }
        next.placed[word].clear();
        if next == *self.board() {
            return Err(Refusal::NothingToErase(entry.label.clone()));
        }
        self.make_move(next);
        Ok(())
    }

    /// Back to the puzzle with nothing filled in, as one move.
    pub fn restart(&mut self) -> Result<(), CrosswordError> {
        self.make_move(Self::new((self.crossword.clone(), Vec::new()))?.start);
        Ok(())
    }

    fn make_move(&mut self, next: Board) {
        self.history.push(Board {
            number: next.number + 1,
            ..next
        });
    }

    pub fn undo(&mut self) -> bool {
        self.history.undo().is_some()
    }

    pub fn redo(&mut self) -> bool {
        self.history.redo().is_some()
    }

    pub fn reveal(&self, word: usize) -> Result<String, Refusal> {
        let entry = &self.crossword.entries[word];
        let answer = self
            .crossword
            .answer(entry)
            .ok_or_else(|| Refusal::NoAnswer(entry.label.clone()))?;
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
            [] if squares
                .iter()
                .all(|&square| self.board().letters[square].is_empty()) =>
            {
                format!("Word {label} is still empty.")
            }
            [] => format!("Word {label} is not filled yet; its letters so far are right."),
            _ => format!("Word {label} is wrong at {}.", wrong.join(", ")),
        })
    }

    /// Names the words that are full and wrong, or through which a wrong letter was put in.
    pub fn check_all(&self) -> Result<String, Refusal> {
        let entries = &self.crossword.entries;
        if self
            .crossword
            .squares
            .iter()
            .flatten()
            .all(|square| square.answer.is_none())
        {
            return Err(Refusal::NoAnswer("any word".into()));
        }
        let is_wrong = |&word: &usize| {
            let own = if self.is_filled(word) {
                &entries[word].squares
            } else {
                &self.board().placed[word]
            };
            own.iter().any(|&square| self.is_wrong(square))
        };
        let wrong: Vec<&str> = (0..entries.len())
            .filter(is_wrong)
            .map(|word| entries[word].label.as_str())
            .collect();
        Ok(match &wrong[..] {
            [] => "No word is wrong so far.".into(),
            [word] => format!("Word {word} is wrong."),
            words => format!("Words {} are wrong.", words.join(", ")),
        })
    }

    fn is_wrong(&self, index: usize) -> bool {
        let held = &self.board().letters[index];
        self.crossword.squares[index]
            .as_ref()
            .is_some_and(|square| {
                let can_be_judged =
                    square.answer.is_some() && square.given.is_none() && !held.is_empty();
                can_be_judged && square.answers().all(|answer| !is_spelling_of(held, answer))
            })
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
            if self.board_checksum() == lock {
                Outcome::Complete
            } else {
                Outcome::Wrong
            }
        } else if entries
            .iter()
            .all(|entry| self.crossword.answer(entry).is_some())
        {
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

fn is_filled(entry: &Entry, letters: &Shared<String>) -> bool {
    entry
        .squares
        .iter()
        .all(|&square| !letters[square].is_empty())
}

/// Whether `typed` is `letters`, less any of their accents: `n` for `ñ`, but not `ñ` for `n`.
fn is_spelling_of(typed: &str, letters: &str) -> bool {
    text::letter_count(typed) == text::letter_count(letters)
        && text::letters(typed)
            .zip(text::letters(letters))
            .all(|(typed, letter)| typed == letter || typed == text::without_accents(letter))
}
