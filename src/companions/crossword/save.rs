//! The saved crossword: the puzzle, and for each move what it changed. Version 1 has each move's
//! whole board instead.

use anyhow::ensure;
use serde::{Deserialize, Serialize};

use super::board::Board;
use super::{Crossword, Game, LARGEST_FILE, lower};
use crate::saved::{self, Kind, SavedError, Work};

const MOST_MOVES: usize = 100_000;

#[derive(Serialize, Deserialize)]
struct SavedGame {
    crossword: Crossword,
    /// The first leads from an empty board to the one before any move.
    #[serde(default)]
    changes: Vec<Change>,
    #[serde(default, skip_serializing)]
    boards: Vec<WholeBoard>,
    /// The number of the board in play. Those after it were undone.
    current: usize,
}

/// The items of a [`Board`] that differ from the board before, by index.
#[derive(Serialize, Deserialize)]
struct Change {
    letters: Vec<(usize, String)>,
    placed: Vec<(usize, Vec<usize>)>,
}

#[derive(Deserialize)]
struct WholeBoard {
    letters: Vec<String>,
    /// The labels of the words that the player has put in.
    placed: Vec<String>,
}

impl Game {
    /// The text of the saved game, unless it would be too large to open again.
    pub fn save(&self) -> anyhow::Result<String> {
        let steps = self.history.steps();
        ensure!(
            steps.len() <= MOST_MOVES,
            "a save holds at most {MOST_MOVES} moves"
        );
        let empty = Self::new((self.crossword.clone(), Vec::new()))?.start;
        let boards: Vec<&Board> = [&empty, &self.start].into_iter().chain(steps).collect();
        let change = |pair: &[&Board]| Change {
            letters: pair[1].letters.changes(&pair[0].letters),
            placed: pair[1].placed.changes(&pair[0].placed),
        };
        let game = SavedGame {
            crossword: self.crossword.clone(),
            changes: boards.windows(2).map(change).collect(),
            boards: Vec::new(),
            current: self.move_number(),
        };
        let text = saved::seal(Kind::Crossword, &game)?;
        ensure!(
            text.len() as u64 <= LARGEST_FILE,
            "the save would be over the limit of {} MiB",
            LARGEST_FILE >> 20
        );
        Ok(text)
    }

    /// The puzzle, and the letters that stand on the board.
    pub fn work(&self) -> Work {
        let mut work = Work::default();
        let answers = self
            .crossword
            .entries
            .iter()
            .map(|entry| self.crossword.answer(entry));
        let places = self
            .crossword
            .entries
            .iter()
            .map(|entry| (&entry.squares, &entry.clue));
        work.add_all("crossword", places.zip(answers));
        for (square, letters) in self.board().letters.iter().enumerate() {
            if !letters.is_empty() {
                work.add((square, letters));
            }
        }
        work
    }

    pub fn has_the_puzzle_of(&self, other: &Self) -> bool {
        self.crossword == other.crossword
    }

    pub(super) fn resume(json: &str) -> Result<Self, SavedError> {
        let SavedGame {
            crossword,
            mut changes,
            boards,
            current,
        } = serde_json::from_str(json).map_err(SavedError::damaged)?;
        if changes.len() > MOST_MOVES + 1 {
            return Err(SavedError::damaged(format!(
                "it has over {MOST_MOVES} moves"
            )));
        }
        let mut game = Self::new((crossword, Vec::new())).map_err(SavedError::damaged)?;
        changes.extend(boards.into_iter().map(|board| game.change_to(board)));
        if !(1..=changes.len()).contains(&current) {
            return Err(SavedError::damaged("moves are missing"));
        }
        for (number, change) in (1..).zip(changes) {
            let board = game.after(change, number).ok_or_else(|| {
                SavedError::damaged(format!("move {number} does not fit the board"))
            })?;
            if number == 1 {
                game.start = board;
            } else {
                game.history.push(board);
            }
        }
        while game.move_number() > current {
            game.undo();
        }
        Ok(game)
    }

    fn change_to(&self, board: WholeBoard) -> Change {
        let labels = std::collections::BTreeSet::from_iter(board.placed);
        let placed = self.crossword.entries.iter().map(|entry| {
            if labels.contains(&entry.label) {
                entry.squares.clone()
            } else {
                Vec::new()
            }
        });
        Change {
            letters: (0..).zip(board.letters).collect(),
            placed: (0..).zip(placed).collect(),
        }
    }

    /// The board in play with this change made, if it fits.
    fn after(&self, change: Change, number: usize) -> Option<Board> {
        let mut board = Board {
            number,
            ..self.board().clone()
        };
        for (index, letters) in change.letters {
            let square = self.crossword.squares.get(index)?;
            let is_free = square.as_ref().is_some_and(|square| square.given.is_none());
            if is_free && board.letters[index] != letters {
                board.letters[index] = lower(&letters);
            }
        }
        for (word, squares) in change.placed {
            let own = &self.crossword.entries.get(word)?.squares;
            if board.placed[word] != squares {
                squares
                    .iter()
                    .all(|square| own.contains(square))
                    .then_some(())?;
                board.placed[word] = squares;
            }
        }
        Some(board)
    }
}
