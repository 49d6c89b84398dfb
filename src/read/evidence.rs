//! Asks the grid: what can be found in it is a listed word, not a row, a title or a remark.

use std::cell::{OnceCell, RefCell};

use rustc_hash::FxHashMap;

use crate::puzzle::{Rule, WordSearch};
use crate::search;
use crate::text::{self, WordList};

/// Anything longer is a row or a paragraph.
const LONGEST_ENTRY: usize = 400;
/// Two straight words that touch are a bent phrase.
const FEWEST_IN_A_BENT_LIST: usize = 3;

pub struct Evidence<'a> {
    pub grid: Option<&'a WordSearch>,
    /// `None` until the grid has been searched for it.
    answers: RefCell<FxHashMap<String, Option<bool>>>,
    has_digits: OnceCell<bool>,
}

impl<'a> Evidence<'a> {
    /// What `decide` makes of the evidence. A huge grid must not be searched once for each
    /// question, so questions are gathered and answered together, and `decide` runs until it has no
    /// new ones.
    pub fn weigh<T>(grid: Option<&'a WordSearch>, decide: impl Fn(&Evidence) -> T) -> T {
        let mut evidence = Self {
            grid,
            answers: RefCell::default(),
            has_digits: OnceCell::new(),
        };
        let mut bent: Option<WordSearch> = None;
        loop {
            let verdict = decide(&evidence);
            let mut open: Vec<_> = evidence
                .answers
                .get_mut()
                .iter_mut()
                .filter(|(_, known)| known.is_none())
                .collect();
            let Some(grid) = grid.filter(|_| !open.is_empty()) else {
                return verdict;
            };
            let words: WordList = open.iter().map(|(word, _)| word).collect();
            let mut found = search::occurring(bent.as_ref().unwrap_or(grid), &words);
            // Among the questions may be a list whose words wrap or bend.
            let missing = words.select((0..words.len()).filter(|&index| !found[index]));
            let least = (missing.len() / 4).max(FEWEST_IN_A_BENT_LIST);
            if bent.is_none()
                && grid.rule == Rule::Straight
                && let Some(rule) = search::rule_that_finds(least, grid, &missing)
            {
                let more = search::occurring(bent.insert(grid.clone().with_rule(rule)), &words);
                found
                    .iter_mut()
                    .zip(more)
                    .for_each(|(found, more)| *found |= more);
            }
            open.iter_mut()
                .zip(found)
                .for_each(|((_, known), found)| **known = Some(found));
        }
    }

    pub fn has_digits(&self) -> bool {
        *self
            .has_digits
            .get_or_init(|| self.grid.is_some_and(WordSearch::has_digits))
    }

    pub fn holds(&self, word: &str) -> bool {
        let word = bare(word);
        let is_asked = self.grid.is_some() && (1..LONGEST_ENTRY).contains(&word.len());
        is_asked
            && self
                .answers
                .borrow_mut()
                .entry(word.into())
                .or_default()
                .unwrap_or(false)
    }

    /// Whether the grid holds more than half of `words`.
    pub fn holds_most<S: AsRef<str>>(&self, words: impl IntoIterator<Item = S>) -> bool {
        let vote = |word: S| if self.holds(word.as_ref()) { 1 } else { -1 };
        words.into_iter().map(vote).sum::<isize>() > 0
    }

    /// Whether `text` is a word or phrase in the grid, or mostly words that are. Short words are in
    /// most grids by chance, so they do not count.
    pub fn holds_line(&self, text: &str) -> bool {
        if text.len() > LONGEST_ENTRY {
            return false;
        }
        let words = text
            .split([' ', '\t', ',', ';', '|', '"'])
            .filter(|word| text::has_letter(word));
        let words = words.filter(|word| !super::line::is_marker(word)).map(bare);
        let telling = |word| if text::width(word) >= 3 { word } else { "" };
        self.holds(&words.clone().collect::<String>()) | self.holds_most(words.map(telling))
    }
}

fn bare(word: &str) -> &str {
    word.trim_matches(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric())
}
