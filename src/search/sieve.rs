//! A first look at a dictionary's words, for a small grid: most have two letters that are nowhere
//! side by side, and need no more work.

use crate::puzzle::WordSearch;
use crate::text::CaseRules;

/// A larger grid has nearly every pair.
const MOST_CELLS: usize = 1000;

/// Whether a word may be in the grid. It never says no to one that is.
pub fn may_be_in(grid: &WordSearch) -> impl Fn(&str) -> bool + use<> {
    let is_used = grid.area() <= MOST_CELLS && grid.alphabet.rules() == CaseRules::Standard;
    // For each ASCII letter, those that can follow it.
    let mut followers = [if is_used { 0 } else { u128::MAX }; 128];
    let mut add = |first: u8, second: u8| {
        if first.is_ascii() && second.is_ascii() {
            followers[usize::from(first)] |= 1 << second;
        }
    };
    for at in grid.positions().take_while(|_| is_used) {
        let Some(letter) = grid.letter(at).map(str::as_bytes) else {
            continue;
        };
        letter.windows(2).for_each(|pair| add(pair[0], pair[1]));
        let next = grid
            .rule
            .directions()
            .iter()
            .filter_map(|&way| grid.letter(grid.rule.step(at, way, (grid.rows, grid.cols))?));
        next.for_each(|next| add(letter[letter.len() - 1], next.as_bytes()[0]));
    }
    move |word: &str| {
        let follows = |pair: &[u8]| {
            !(pair[0].is_ascii_alphabetic() && pair[1].is_ascii_alphabetic())
                || followers[usize::from(pair[0] | 0x20)] >> (pair[1] | 0x20) & 1 == 1
        };
        word.as_bytes().windows(2).all(follows)
    }
}
