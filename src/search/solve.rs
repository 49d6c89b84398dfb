//! Looks for a list of words, and says what it can of those that are missing.

use rustc_hash::FxHashSet;

use super::finding::{Options, Solution};
use super::{lookup, near_miss};
use crate::base::progress::Progress;
use crate::puzzle::WordSearch;
use crate::text::WordList;

pub fn solve(
    grid: &WordSearch,
    words: &WordList,
    options: Options,
    progress: &Progress,
) -> Solution {
    let mut solution = lookup::find(grid, words, options, progress);
    if options.near_misses {
        near_miss::explain(grid, words, &mut solution.findings);
    }
    solution
}

/// For each of `words`, whether it is in the grid, with or without its accents.
pub fn occurring(grid: &WordSearch, words: &WordList) -> Vec<bool> {
    // A word that is asked about a thousand times must not have its matches counted as often.
    let rules = grid.alphabet.rules();
    let distinct = words.distinct(rules);
    let solution = solve(grid, &distinct, Options::default(), &Progress::default());
    let found = distinct.iter().zip(&solution.findings).filter(|(_, finding)| finding.is_found());
    let found: FxHashSet<String> = found.map(|(word, _)| rules.key(word)).collect();
    words.iter().map(|word| found.contains(&rules.key(word))).collect()
}
