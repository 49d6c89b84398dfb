//! What a puzzle's sheet says beside its title, its grid and its words.

use serde::{Deserialize, Serialize};

use super::{Direction, Marks, Position, WordSearch};
use crate::text::{self, Language};

/// In JSON it stands under the key `handout`, without the fields that are as usual.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Handout {
    /// Of the sheet's own words, such as Name and Date.
    #[serde(skip_serializing_if = "is_usual")]
    pub language: Language,
    /// `None` for the clues if there are any.
    #[serde(rename = "list", skip_serializing_if = "is_usual")]
    pub listing: Option<Listing>,
    /// Instead of the built-in sentence.
    #[serde(skip_serializing_if = "is_usual")]
    pub instructions: Option<String>,
    /// Those that the built-in sentence names. Empty if they are not known.
    #[serde(skip_serializing_if = "is_usual")]
    pub directions: Vec<Direction>,
    #[serde(skip_serializing_if = "is_usual")]
    pub message: Option<Message>,
    /// A fun fact, under the list.
    #[serde(skip_serializing_if = "is_usual")]
    pub note: Option<String>,
}

/// What stands under the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Listing {
    Words,
    Clues,
    /// The clues, and a bank of the words in another order.
    Both,
    Scrambled,
    None,
}

/// What the leftover letters say.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    /// As it was written: `Schön!`.
    pub text: String,
    /// As the grid has it: `schoen`.
    pub letters: String,
    /// Whether no filler follows it.
    #[serde(rename = "exact", default)]
    pub is_exact: bool,
}

fn is_usual<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Handout {
    /// Whether it says nothing that a plain sheet would not.
    pub fn is_empty(&self) -> bool {
        is_usual(self)
    }

    /// Takes out the message if the leftover letters do not spell it, as with another list.
    pub fn take_stale_message(&mut self, grid: &WordSearch, marks: &Marks) -> Option<Message> {
        self.message
            .take_if(|message| !message.is_left_over(grid, marks))
    }

    /// With no character that could steer a terminal or break a page.
    pub fn printable(mut self) -> Self {
        let message = self.message.as_mut().map(|message| &mut message.text);
        for line in [self.instructions.as_mut(), self.note.as_mut(), message]
            .into_iter()
            .flatten()
        {
            *line = text::printable(line).into();
        }
        self
    }
}

impl Listing {
    pub fn name(self) -> &'static str {
        ["words", "clues", "both", "scrambled", "none"][self as usize]
    }

    pub fn needs_clues(self) -> bool {
        matches!(self, Self::Clues | Self::Both)
    }

    /// Whether the words must be worked out, and so are numbered and have a line for the answer.
    pub fn asks(self) -> bool {
        self.needs_clues() || self == Self::Scrambled
    }
}

impl Message {
    /// How many cells it takes.
    pub fn length(&self) -> usize {
        text::word_letters(&self.letters).count()
    }

    /// The first leftover cells, if they spell it. Older puzzles have it from the left in any
    /// script.
    pub fn cells(&self, grid: &WordSearch, marks: &Marks) -> Option<Vec<Position>> {
        let is_left_over = |&at: &Position| grid.letter(at).is_some() && !marks.contains(at);
        let first_cells = |is_right_to_left| {
            let cells = Position::as_read(grid.rows, grid.cols, is_right_to_left);
            cells.filter(is_left_over).take(self.length()).collect()
        };
        let spell_it = |cells: &Vec<Position>| {
            cells
                .iter()
                .map(|&at| grid.code(at))
                .eq(grid.alphabet.encode(&self.letters))
        };
        [grid.alphabet.is_right_to_left(), false]
            .into_iter()
            .map(first_cells)
            .find(spell_it)
    }

    fn is_left_over(&self, grid: &WordSearch, marks: &Marks) -> bool {
        let is_followed = self.is_exact && grid.leftover(marks).count() != self.length();
        !is_followed && self.cells(grid, marks).is_some()
    }
}
