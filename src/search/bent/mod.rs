//! Words that turn, under `snake` and `boggle`.
//!
//! The [`field`] rules most words out by their letters alone. A [`trie`] walks a dictionary's words
//! together, and [`walk`] takes the rest one by one. [`cover`] then chooses a list's paths so that
//! they share few cells. Finding such a path is hard in general, so each has a limit of work.
//!
//! With no list, [`answers`] covers the grid with the most familiar words.

mod answers;
mod cell_set;
mod cheapest;
mod cover;
mod field;
mod phrases;
mod piece;
mod prices;
#[cfg(test)]
mod tests;
mod trie;
mod walk;

pub use answers::answers;
pub use cover::{MOST_CHOSEN_TOGETHER, choose_together};

use super::finding::Miss;
use super::patterns::Spelling;
use super::tally::Tally;
use crate::puzzle::{Path, WordSearch};
use field::Field;
use walk::Walker;

/// From this many words on, one walk for them all is quicker.
const MANY_WORDS: usize = 200;

/// Adds one match for each word that has any.
pub fn scan(grid: &WordSearch, mut spellings: Vec<Spelling>, tally: &mut Tally) {
    let field = Field::new(grid);
    spellings.retain(|(_, codes)| field.may_hold(codes));
    let add = |tally: &mut Tally, word: usize, cells: &[usize]| {
        if !tally.solution.findings[word].is_found() {
            tally.solution.findings[word].miss = None;
            tally.add_path(word, || field.path(cells));
        }
    };
    if spellings.len() >= MANY_WORDS {
        let walked = trie::walk(&field, spellings);
        walked
            .found
            .iter()
            .for_each(|(word, cells)| add(tally, *word, cells));
        spellings = walked.unsettled;
    }
    let mut walker = Walker::new(&field);
    for (word, codes) in &spellings {
        let is_settled = tally.solution.findings[*word].is_found()
            || walker.each_path(codes, &mut |cells| {
                add(tally, *word, cells);
                false
            });
        if !is_settled {
            tally.solution.findings[*word].miss = Some(Miss::GaveUp.into());
        }
    }
}

/// Reports every path of each word. False if that was too much work.
pub fn each_path(
    grid: &WordSearch,
    spellings: &[Spelling],
    mut report: impl FnMut(usize, Path),
) -> bool {
    let field = Field::new(grid);
    let mut walker = Walker::new(&field);
    spellings
        .iter()
        .filter(|(_, codes)| field.may_hold(codes))
        .all(|(word, codes)| {
            walker.each_path(codes, &mut |cells| {
                report(*word, field.path(cells));
                true
            })
        })
}
