//! Why no puzzle was made.

use crate::puzzle::GridError;
use crate::text::{self, WordList};

/// A request that makes no sense.
#[derive(Debug, thiserror::Error)]
pub enum BadRequest {
    #[error("{word} holds {symbol}, which is not a letter and would give it away in the grid")]
    Symbol { word: String, symbol: String },
    #[error("{0} and {1} would be the same in the grid; leave one out")]
    Twins(String, String),
    #[error("the word {0} has no letters")]
    NoLetters(String),
    #[error("a grid with no filler has at most {0} cells; give fewer words, or a smaller --size")]
    TooLargeToCover(usize),
    #[error("the message has no letters")]
    EmptyMessage,
    #[error(transparent)]
    TooManyLetters(#[from] text::TooManyLetters),
}

/// Why a sensible request has no puzzle.
#[derive(Debug, thiserror::Error)]
pub enum Obstacle {
    #[error("there is no room for {}", name_some(.0))]
    NoRoom(WordList),
    #[error("there is no room for the message, which has {0} letters")]
    NoRoomForMessage(usize),
    #[error("the message is too short to fill the leftover cells: add about {}", text::plural(*.0, "letter"))]
    MessageTooShort(usize),
    #[error("the words and the message are too long for the grid: remove about {}", text::plural(*.0, "letter"))]
    MessageTooLong(usize),
    #[error("the words have too few letters to cover the grid: add {}", text::plural(*.0, "letter"))]
    TooFewLetters(usize),
    #[error("the words have more letters than the grid has cells: remove {}", text::plural(*.0, "letter"))]
    TooManyLetters(usize),
    #[error(
        "no way was found for these words to cover the grid, each in one way only; try another --seed, or words that are less alike"
    )]
    NoCover,
    #[error("the message spells {0}, which is listed, rude or avoided; reword it")]
    Message(String),
    #[error("no filler avoids spelling {0} by chance; list or avoid fewer words that are so short")]
    Filler(String),
    #[error("these words make only {}", text::plural(*.0, "different puzzle"))]
    TooFewPuzzles(usize),
    #[error("the finished grid failed its check at {0}; try another --seed")]
    Unverified(String),
    #[error(transparent)]
    Grid(#[from] GridError),
}

#[derive(Debug, thiserror::Error)]
#[error("at {}x{}, {obstacle}", size.0, size.1)]
pub struct Failure {
    pub obstacle: Obstacle,
    pub size: (usize, usize),
    /// A size with which the same request succeeds.
    pub better_size: Option<(usize, usize)>,
}

/// The words, up to a screenful.
pub fn name_some(words: &WordList) -> String {
    const MOST: usize = 60;
    let mut names: Vec<String> = words.iter().take(MOST).map(String::from).collect();
    if words.len() > MOST {
        names.push(format!("and {} more", words.len() - MOST));
    }
    names.join(", ")
}
