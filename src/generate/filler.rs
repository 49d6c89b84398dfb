//! Fills the empty cells from the bag, so that no watched word forms.

use std::collections::BTreeSet;

use super::Obstacle;
use super::board::{Board, EMPTY};
use crate::base::random::Random;
use crate::puzzle::{Direction, Position};
use crate::text::Code;

/// A cell tries this many letters from the bag before it tries every letter that there is.
const DRAWS: usize = 8;

pub fn fill(board: &mut Board, random: &mut Random) -> Result<(), Obstacle> {
    let stock = board.stock;
    let mut empty: Vec<Position> = board
        .positions()
        .filter(|&at| board.get(at) == EMPTY)
        .collect();
    let is_free: BTreeSet<Position> = empty.iter().copied().collect();
    random.shuffle(&mut empty);
    let mut letters: Vec<Code> = BTreeSet::from_iter(stock.bag.iter().copied())
        .into_iter()
        .collect();
    // The words' rare letters are drawn first, so each turns up outside its word.
    let mut bag: Vec<Code> = rare_letters(board);
    let mut repairs = empty.len() + 100;
    while let Some(at) = empty.pop() {
        let mut draw = || {
            if bag.is_empty() {
                bag.clone_from(&stock.bag);
                random.shuffle(&mut bag);
            }
            bag.pop()
        };
        if first_allowed(board, at, std::iter::from_fn(&mut draw).take(DRAWS)).is_ok() {
            continue;
        }
        random.shuffle(&mut letters);
        if let Err(word) = first_allowed(board, at, letters.iter().copied()) {
            // Its neighbours leave this cell no letter, so it goes first and they follow.
            let around = Direction::ALL.map(|direction| at.step(direction, 1));
            let filled: Vec<Position> = around
                .into_iter()
                .filter(|near| is_free.contains(near) && board.get(*near) != EMPTY)
                .collect();
            if filled.is_empty() || repairs == 0 {
                return Err(Obstacle::Filler(stock.watched(word)));
            }
            repairs -= 1;
            filled.iter().for_each(|&near| board.set(near, EMPTY));
            empty.extend(filled.into_iter().chain([at]));
        }
    }
    Ok(())
}

/// Writes the first of `letters` that spells no watched word, or else names one that was spelled.
fn first_allowed(
    board: &mut Board,
    at: Position,
    letters: impl Iterator<Item = Code>,
) -> Result<(), usize> {
    let mut spelled = 0;
    for code in letters {
        board.set(at, code);
        match board.stray_word(at) {
            None => return Ok(()),
            Some(word) => spelled = word,
        }
    }
    board.set(at, EMPTY);
    Err(spelled)
}

/// Two of each letter beyond ASCII that only a word or two has, if the filler has room for them.
fn rare_letters(board: &Board) -> Vec<Code> {
    let mut codes = board.stock.codes.concat();
    codes.sort_unstable();
    let rare = codes
        .chunk_by(|a, b| a == b)
        .filter(|same| same.len() <= 2 && same[0] > 0x7F);
    let rare: Vec<Code> = rare.map(|same| same[0]).collect();
    rare.repeat((board.empty_count / (2 * rare.len().max(1))).min(2))
}
