//! Counts straight words in a grid that comes a few rows at a time.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::finding::{Finding, Solution};
use super::lookup::{self, Respelling};
use super::scan::Scanner;
use crate::base::progress::Progress;
use crate::puzzle::{Marks, WordSearch};
use crate::text::{Alphabet, WordList};

#[derive(Default)]
pub struct Counter {
    words: WordList,
    /// Never try a word in another spelling.
    is_exact: bool,
    as_written: Vec<usize>,
    /// By word and spelling. Which spelling counts is known only when all the rows have passed.
    respelt: FxHashMap<(usize, String), usize>,
}

impl Counter {
    pub fn new(words: WordList, is_exact: bool) -> Self {
        Self {
            as_written: vec![0; words.len()],
            words,
            is_exact,
            respelt: FxHashMap::default(),
        }
    }

    /// The most rows that a match can span. No spelling has more letters than its word has bytes.
    pub fn reach(&self) -> usize {
        self.words.iter().map(str::len).max().unwrap_or(0)
    }

    /// Counts the matches whose top cell is in `rows`.
    pub fn add(&mut self, grid: &WordSearch, rows: Range<usize>) {
        let respellings = (0..self.words.len()).flat_map(|index| {
            let spellings = self.respellings(index, &grid.alphabet);
            spellings.into_iter().map(move |spelling| (index, spelling))
        });
        let respellings: Vec<(usize, String)> = respellings.collect();
        let others = respellings.iter().map(|(_, spelling)| spelling.as_str());
        let patterns = lookup::patterns_of(grid, self.words.iter().chain(others).enumerate());
        let counts = &mut self.as_written;
        counts.resize(self.words.len() + respellings.len(), 0);
        Scanner::new(grid, patterns).scan(rows, &Progress::default(), |hit| counts[hit.0] += 1);
        for (key, count) in respellings
            .into_iter()
            .zip(counts.drain(self.words.len()..))
        {
            *self.respelt.entry(key).or_default() += count;
        }
    }

    /// The words and what was found of them. `grid` must know every letter that was counted.
    pub fn finish(self, grid: &WordSearch) -> (WordList, Solution) {
        let findings = (0..self.words.len()).map(|index| self.finding(index, &grid.alphabet));
        let solution = Solution::new(findings.collect(), Marks::new(grid));
        (self.words, solution)
    }

    /// By the first spelling that occurs.
    fn finding(&self, index: usize, alphabet: &Alphabet) -> Finding {
        let others = self.respellings(index, alphabet).into_iter();
        let others = others.filter_map(|spelling| {
            let count = *self.respelt.get(&(index, spelling.clone()))?;
            Some((count, Some(spelling.into())))
        });
        let mut spellings = std::iter::once((self.as_written[index], None)).chain(others);
        let (count, matched_as) = spellings.find(|own| own.0 > 0).unwrap_or_default();
        Finding {
            count,
            matched_as,
            ..Finding::default()
        }
    }

    /// Each once, the most telling first.
    fn respellings(&self, index: usize, alphabet: &Alphabet) -> Vec<String> {
        let mut spellings = Vec::new();
        for way in Respelling::ALL.into_iter().filter(|_| !self.is_exact) {
            let spelling = lookup::respell(self.words.get(index), alphabet, way);
            spellings.extend(spelling.filter(|spelling| !spellings.contains(spelling)));
        }
        spellings
    }
}
