//! The message takes the first empty cells. Words run through it, so it cannot be read unsolved.

use super::Obstacle;
use super::board::{Board, EMPTY};
use super::stock::Stock;
use crate::puzzle::{Position, Rule, WordSearch};
use crate::search;
use crate::text::{Code, HOLE};

/// This many of its letters side by side would catch the eye.
const LEGIBLE: usize = 4;

/// Each with how many cells are read before it.
fn cells(board: &Board) -> Vec<(usize, Position)> {
    Position::as_read(board.rows, board.cols, board.stock.is_right_to_left)
        .filter(|&at| board.get(at) != HOLE)
        .enumerate()
        .filter(|&(_, at)| board.get(at) == EMPTY)
        .take(board.stock.message.len())
        .collect()
}

/// The first cells in which too much of the message would be read in a run. A word should cross
/// them.
pub fn legible_stretch(board: &Board) -> Option<Vec<Position>> {
    let (cells, length) = (cells(board), LEGIBLE.min(board.stock.message.len()).max(3));
    let stretch = cells
        .chunk_by(|a, b| a.0 + 1 == b.0)
        .find(|run| run.len() >= length)?;
    Some(stretch[1..length].iter().map(|&(_, at)| at).collect())
}

pub fn write(board: &mut Board) -> Result<(), Obstacle> {
    let stock = board.stock;
    board.message_cells = cells(board).into_iter().map(|(_, at)| at).collect();
    for (at, &code) in board.message_cells.clone().into_iter().zip(&stock.message) {
        board.set(at, code);
        if let Some(word) = board.stray_word(at) {
            return Err(Obstacle::Message(stock.watched(word)));
        }
    }
    Ok(())
}

/// Whether a piece of the message can be read in the finished grid, with the help of other letters.
pub fn shows_in(grid: &WordSearch, stock: &Stock) -> bool {
    let piece = |codes: &[Code]| {
        codes
            .iter()
            .map(|&code| stock.alphabet.letter(code))
            .collect::<String>()
    };
    let is_listed = |codes: &[Code]| {
        stock
            .codes
            .iter()
            .any(|word| word.windows(codes.len()).any(|own| own == codes))
    };
    let pieces = stock
        .message
        .windows(LEGIBLE + 1)
        .take(1000)
        .filter(|codes| !is_listed(codes))
        .map(piece);
    search::occurring(&grid.clone().with_rule(Rule::Straight), &pieces.collect()).contains(&true)
}
