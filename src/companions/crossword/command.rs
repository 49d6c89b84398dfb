//! What a line typed at the crossword's prompt asks for.

use super::Direction;

/// It fits a window of 50 columns.
pub const HELP: &str = "  LABEL [GUESS]  guess a word; ? skips a square
  u, r           undo, redo
  erase LABEL    take a word out
  check [LABEL]  is it right? Alone: every word
  reveal LABEL   tell its answer
  clues [a|d]    all the clues, or across or down
  board, notes   the board; the author's notes
  restart        empty the board; u brings it back
  save [FILE]    save the game; save! insists
  x              exit";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command<'a> {
    Guess {
        label: &'a str,
        guess: Option<&'a str>,
    },
    Erase(&'a str),
    Check(Option<&'a str>),
    Reveal(&'a str),
    Save {
        name: Option<&'a str>,
        insists: bool,
    },
    Restart,
    Undo,
    Redo,
    Clues(Option<Direction>),
    Board,
    Notes,
    Help,
    Exit,
}

impl<'a> Command<'a> {
    pub const NAMES: [&'static str; 9] = [
        "erase", "check", "reveal", "clues", "board", "notes", "restart", "save", "help",
    ];

    /// The error says what to type.
    pub fn parse(line: &'a str) -> Result<Self, String> {
        let line = line.trim();
        let (first, rest) = line
            .split_once(char::is_whitespace)
            .map_or((line, None), |(first, rest)| (first, Some(rest.trim())));
        Ok(match (first.to_lowercase().as_str(), rest) {
            ("", _) => return Err("type a word's number, or help".into()),
            ("x" | "exit" | "quit", None) => Self::Exit,
            ("u" | "undo", None) => Self::Undo,
            ("r" | "redo", None) => Self::Redo,
            ("clues", way) => {
                let is_meant = |direction: &Direction| {
                    way.is_some_and(|way| direction.name().starts_with(&way.to_lowercase()))
                };
                Self::Clues(Direction::BOTH.into_iter().find(is_meant))
            }
            ("help" | "?", _) => Self::Help,
            ("erase", Some(label)) => Self::Erase(label),
            ("board", None) => Self::Board,
            ("notes" | "note", None) => Self::Notes,
            ("check", label) => Self::Check(label),
            ("reveal", Some(label)) => Self::Reveal(label),
            ("restart", None) => Self::Restart,
            (save @ ("save" | "save!"), name) => Self::Save {
                name,
                insists: save == "save!",
            },
            ("hint", _) => {
                return Err("reveal LABEL tells an answer, and check names the wrong ones".into());
            }
            (name @ ("erase" | "reveal"), None) => {
                return Err(format!("{name} needs a word's number"));
            }
            (_, guess) => Self::Guess {
                label: first,
                guess,
            },
        })
    }
}
