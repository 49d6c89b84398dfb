//! Looks for a list of words, and says what it can of those that are missing.

use rustc_hash::FxHashSet;

use super::finding::{Keep, Options, Solution};
use super::{bent, lookup, near_miss};
use crate::base::progress::Progress;
use crate::puzzle::{Path, Rule, WordSearch};
use crate::text::WordList;

pub fn solve(
    grid: &WordSearch,
    words: &WordList,
    options: Options,
    progress: &Progress,
) -> Solution {
    let mut solution = lookup::find(grid, words, options, progress);
    if grid.rule.turns() && options.keep != Keep::Nothing {
        choose_paths(grid, words, &mut solution);
    }
    if options.near_misses && grid.rule == Rule::Straight {
        near_miss::explain(grid, words, &mut solution.findings);
    }
    solution
}

fn choose_paths(grid: &WordSearch, words: &WordList, solution: &mut Solution) {
    let found = words.iter().zip(&solution.findings).enumerate();
    let found = found.filter(|(_, (_, finding))| finding.is_found());
    if words.len() > bent::MOST_CHOSEN_TOGETHER {
        solution.is_choice_cut = found.count() > 1;
        return;
    }
    let spellings = found
        .map(|(index, (word, finding))| (index, finding.matched_as.as_deref().unwrap_or(word)));
    bent::choose_together(grid, &lookup::spellings_of(grid, spellings), solution);
}

/// For each of `words`, whether it is in the grid, with or without its accents.
pub fn occurring(grid: &WordSearch, words: &WordList) -> Vec<bool> {
    // A word that is asked about a thousand times must not have its matches counted as often.
    let rules = grid.alphabet.rules();
    let distinct = words.distinct(rules);
    let solution = solve(grid, &distinct, Options::default(), &Progress::default());
    let found = distinct
        .iter()
        .zip(&solution.findings)
        .filter(|(_, finding)| finding.is_found());
    let found: FxHashSet<String> = found.map(|(word, _)| rules.key(word)).collect();
    words
        .iter()
        .map(|word| found.contains(&rules.key(word)))
        .collect()
}

/// Every path of each word, spelt exactly. `None` if that is too much work.
pub fn every_path(grid: &WordSearch, words: &WordList) -> Option<Vec<Vec<Path>>> {
    if !grid.rule.turns() {
        let options = Options {
            keep: Keep::All,
            exact: true,
            near_misses: false,
        };
        let findings = solve(grid, words, options, &Progress::default()).findings;
        return Some(
            findings
                .into_iter()
                .map(|finding| finding.matches)
                .collect(),
        );
    }
    let (mut paths, spellings) = (
        vec![Vec::new(); words.len()],
        lookup::spellings_of(grid, words.iter().enumerate()),
    );
    bent::each_path(grid, &spellings, |word, path| paths[word].push(path)).then_some(paths)
}
