//! Boggle's table.

use crate::text;

/// The fewest letters that score.
pub const SHORTEST_SCORED: usize = 3;

pub fn points(word: &str) -> usize {
    match text::word_letters(word).count() {
        ..SHORTEST_SCORED => 0,
        3 | 4 => 1,
        5 => 2,
        6 => 3,
        7 => 5,
        _ => 11,
    }
}
