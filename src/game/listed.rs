//! The puzzle's word list, as the game sees it: which words are in the grid, and which are found.

use rustc_hash::FxHashMap;

use super::Game;
use crate::progress::Progress;
use crate::puzzle::Puzzle;
use crate::search::{self, Options};

pub struct Listed {
    /// How the grid spells each listed word, or `None` if it is not there.
    spellings: Vec<Option<String>>,
    indexes: FxHashMap<String, usize>,
}

impl Listed {
    pub fn new(puzzle: &Puzzle, options: Options, progress: &Progress) -> Self {
        let options = Options { keep: 0, near_misses: false, ..options };
        let findings = search::solve(&puzzle.grid, &puzzle.words, options, progress).findings;
        let spelling = |(word, finding): (&str, search::Finding)| {
            let key = || puzzle.grid.alphabet.rules().key(word);
            finding.is_found().then(|| finding.matched_as.map_or_else(key, String::from))
        };
        let spellings: Vec<_> = puzzle.words.iter().zip(findings).map(spelling).collect();
        let indexed = spellings.iter().enumerate().rev();
        let indexes =
            indexed.filter_map(|(index, spelling)| Some((spelling.clone()?, index))).collect();
        Self { spellings, indexes }
    }

    /// The listed word that the grid spells so.
    pub fn index(&self, spelling: &str) -> Option<usize> {
        self.indexes.get(spelling).copied()
    }

    pub fn is_in_grid(&self, index: usize) -> bool {
        self.spellings[index].is_some()
    }
}

impl Game {
    /// The colour of a listed word, once it is found.
    pub fn colour_of_listed(&self, index: usize) -> Option<usize> {
        self.found.get(self.listed.spellings[index].as_ref()?).copied()
    }

    pub fn listed_found(&self) -> usize {
        (0..self.puzzle.words.len()).filter_map(|index| self.colour_of_listed(index)).count()
    }

    /// Whether every listed word that can be found is, and there is at least one.
    pub fn is_finished(&self) -> bool {
        let spellings = &self.listed.indexes;
        (1..=self.found.len()).contains(&spellings.len())
            && spellings.keys().all(|spelling| self.found.contains_key(spelling))
    }
}
