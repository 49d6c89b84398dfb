//! The saved crossword: the puzzle, and every move with its number and whole board.

use serde::{Deserialize, Serialize};

use super::game::Board;
use super::{Crossword, Game, lower};
use crate::saved::{self, Kind, SavedError};

#[derive(Serialize, Deserialize)]
struct SavedGame {
    crossword: Crossword,
    /// The first is the board before any move.
    boards: Vec<SavedBoard>,
    /// The number of the board in play. Those after it were undone.
    current: usize,
}

#[derive(Serialize, Deserialize)]
struct SavedBoard {
    number: usize,
    letters: Vec<String>,
    /// The labels of the words that the player has put in.
    placed: Vec<String>,
}

impl Game {
    pub fn save(&self) -> serde_json::Result<String> {
        let board = |board: &Board| SavedBoard {
            number: board.number,
            letters: board.letters.clone(),
            placed: self
                .labels()
                .zip(&board.is_placed)
                .filter(|(_, is_placed)| **is_placed)
                .map(|(label, _)| label.into())
                .collect(),
        };
        let boards = [&self.start].into_iter().chain(self.history.steps()).map(board).collect();
        saved::seal(
            Kind::Crossword,
            &SavedGame { crossword: self.crossword.clone(), boards, current: self.move_number() },
        )
    }

    pub(super) fn resume(json: &str) -> Result<Self, SavedError> {
        let SavedGame { crossword, boards, current } =
            serde_json::from_str(json).map_err(SavedError::damaged)?;
        let mut game = Self::new((crossword, Vec::new())).map_err(SavedError::damaged)?;
        if !(1..=boards.len()).contains(&current) {
            return Err(SavedError::damaged("moves are missing"));
        }
        for (number, saved) in (1..).zip(boards) {
            if saved.number != number || saved.letters.len() != game.crossword.squares.len() {
                return Err(SavedError::damaged(format!("move {number} does not fit the board")));
            }
            let is_placed = game
                .labels()
                .map(|label| saved.placed.iter().any(|placed| placed == label))
                .collect();
            let board = Board {
                number,
                letters: saved.letters.iter().map(|letters| lower(letters)).collect(),
                is_placed,
            };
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
}
