//! The puzzle's word list, as the game sees it: which words are in the grid, and which are found.

use rustc_hash::FxHashMap;

use super::Game;
use crate::base::progress::Progress;
use crate::puzzle::{Path, Puzzle, Rule};
use crate::search::{self, Finding, Keep, Options, Solution};
use crate::text::{self, WordList};

pub struct Listed {
    /// How the grid spells each listed word, or `None` if it is not there.
    spellings: Vec<Option<String>>,
    indexes: FxHashMap<String, usize>,
    /// Where words turn, the path of each, chosen together.
    paths: Vec<Option<Path>>,
    is_choice_cut: bool,
}

impl Listed {
    pub fn new(puzzle: &Puzzle, options: Options, progress: &Progress) -> Self {
        let keep = if puzzle.grid.rule.turns() {
            Keep::First(1)
        } else {
            Keep::Nothing
        };
        let options = Options {
            keep,
            near_misses: false,
            ..options
        };
        let Solution {
            mut findings,
            is_choice_cut,
            ..
        } = search::solve(&puzzle.grid, &puzzle.words, options, progress);
        let paths = findings
            .iter_mut()
            .map(|finding| finding.matches.pop())
            .collect();
        let spelling = |(word, finding): (&str, search::Finding)| {
            let alphabet = &puzzle.grid.alphabet;
            let key = || {
                alphabet
                    .encode(word)
                    .into_iter()
                    .map(|code| alphabet.letter(code))
                    .collect()
            };
            finding
                .is_found()
                .then(|| finding.matched_as.map_or_else(key, String::from))
        };
        let spellings: Vec<_> = puzzle.words.iter().zip(findings).map(spelling).collect();
        let indexed = spellings.iter().enumerate().rev();
        let indexes = indexed
            .filter_map(|(index, spelling)| Some((spelling.clone()?, index)))
            .collect();
        Self {
            spellings,
            indexes,
            paths,
            is_choice_cut,
        }
    }

    /// The listed word that the grid spells so.
    pub fn index(&self, spelling: &str) -> Option<usize> {
        self.indexes.get(spelling).copied()
    }

    pub fn chosen(&self, spelling: &str) -> Option<&Path> {
        self.paths[self.index(spelling)?].as_ref()
    }

    /// Each word that is in the grid, and how it is spelt there.
    pub fn spellings(&self) -> impl Iterator<Item = (usize, &str)> {
        self.spellings
            .iter()
            .enumerate()
            .filter_map(|(index, spelling)| Some((index, spelling.as_deref()?)))
    }

    pub fn is_in_grid(&self, index: usize) -> bool {
        self.spellings[index].is_some()
    }
}

impl Game {
    pub(super) fn set_list(&mut self, words: &WordList, progress: &Progress) {
        self.changes += 1;
        self.puzzle.words = words.distinct(self.grid().alphabet.rules());
        (self.listed, self.hints.latest) =
            (Listed::new(&self.puzzle, self.options, progress), None);
    }

    pub(super) fn set_rule(&mut self, rule: Rule, progress: &Progress) {
        self.changes += usize::from(rule != self.grid().rule);
        self.puzzle.grid.rule = rule;
        self.listed = Listed::new(&self.puzzle, self.options, progress);
    }

    /// The listed word that was typed: as it is listed, as the grid has it, or without its accents.
    pub(super) fn index_of_typed(&self, word: &str) -> Option<usize> {
        let (rules, words) = (self.grid().alphabet.rules(), &self.puzzle.words);
        let key = |word: &str| {
            text::word_letters(word)
                .map(|letter| rules.lower(letter))
                .collect::<String>()
        };
        let typed = key(word);
        let like =
            |form: fn(&str) -> String| words.iter().position(|listed| form(&key(listed)) == typed);
        self.listed
            .index(&typed)
            .or_else(|| like(str::to_owned))
            .or_else(|| like(text::key_without_accents))
    }

    /// The listed words and then any others that were found, each with the matches that are marked.
    pub fn solution(&self) -> (WordList, Solution) {
        let (mut words, mut findings) = (
            self.puzzle.words.clone(),
            vec![Finding::default(); self.puzzle.words.len()],
        );
        let mut unlisted = FxHashMap::default();
        for find in self.finds() {
            let spelling = find
                .matches
                .first()
                .map(|path| self.spelling(path))
                .unwrap_or_default();
            let index = self
                .listed
                .index(&spelling)
                .unwrap_or_else(|| *unlisted.entry(spelling).or_insert(words.len()));
            if index == words.len() {
                words.push(&find.word);
                findings.push(Finding::default());
            }
            let Finding { matches, count, .. } = &mut findings[index];
            matches.extend(find.matches.iter().cloned());
            matches.sort_unstable();
            matches.dedup();
            *count = matches.len();
        }
        (words, Solution::new(findings, self.marks.clone()))
    }

    /// The colour of a listed word, once it is found.
    pub fn colour_of_listed(&self, index: usize) -> Option<usize> {
        self.found
            .get(self.listed.spellings[index].as_ref()?)
            .copied()
    }

    /// Whether a limit of work stopped the choice of the listed words' paths.
    pub fn is_choice_cut(&self) -> bool {
        self.listed.is_choice_cut
    }

    pub fn likelier_rule(&self) -> Option<Rule> {
        search::likelier_rule(self.grid(), &self.puzzle.words, |index| {
            self.listed.is_in_grid(index)
        })
    }

    pub fn listed_found(&self) -> usize {
        (0..self.puzzle.words.len())
            .filter_map(|index| self.colour_of_listed(index))
            .count()
    }

    /// Whether every listed word that can be found is, and there is at least one.
    pub fn is_finished(&self) -> bool {
        let spellings = &self.listed.indexes;
        (1..=self.found.len()).contains(&spellings.len())
            && spellings
                .keys()
                .all(|spelling| self.found.contains_key(spelling))
    }
}
