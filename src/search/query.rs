//! The words that one search is asked for: those that were typed, with their patterns filled in,
//! and those of a list.

use rustc_hash::FxHashSet;

use super::finding::{Options, Solution};
use super::solve::solve;
use super::wildcard::{fits, with_question_marks};
use crate::base::progress::Progress;
use crate::puzzle::WordSearch;
use crate::text::{CaseRules, WordList};

#[derive(Default)]
pub struct Query {
    pub words: WordList,
    /// The patterns that nothing fits. They are among the words, to be reported as not found.
    unfitted: Vec<String>,
}

impl Query {
    /// False if `word` is a pattern that more spellings may fit than were added.
    pub fn add_typed(&mut self, grid: &WordSearch, word: &str, listed: &WordList) -> bool {
        let Some(fits) = fits(grid, word, listed) else {
            self.words.push(word);
            return true;
        };
        if fits.words.is_empty() {
            self.words.push(word);
            self.unfitted.push(word.into());
        }
        self.words.append(&fits.words);
        !fits.is_cut
    }

    pub fn add_listed(&mut self, listed: WordList) {
        if self.words.is_empty() {
            self.words = listed;
        } else {
            self.words.append(&listed);
        }
    }

    /// Dots take no cell in a word, but the patterns `r..n` and `r...n` are not `rn`.
    pub fn drop_repeats(&mut self, rules: CaseRules) {
        if self.unfitted.is_empty() {
            self.words = self.words.distinct(rules);
            return;
        }
        let key = |word: &str| match self.is_unfitted(word) {
            true => rules.key(&with_question_marks(word)),
            false => rules.key(word),
        };
        let mut seen = FxHashSet::default();
        let firsts = (0..self.words.len()).filter(|&index| seen.insert(key(self.words.get(index))));
        self.words = self.words.select(firsts);
    }

    pub fn solve(&self, grid: &WordSearch, options: Options, progress: &Progress) -> Solution {
        if self.unfitted.is_empty() {
            return solve(grid, &self.words, options, progress);
        }
        // A pattern must not be looked for without its blanks.
        let words = self
            .words
            .iter()
            .map(|word| if self.is_unfitted(word) { "" } else { word });
        solve(grid, &words.collect(), options, progress)
    }

    fn is_unfitted(&self, word: &str) -> bool {
        self.unfitted.iter().any(|pattern| pattern == word)
    }
}
