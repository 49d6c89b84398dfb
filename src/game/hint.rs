//! Hints give a little more each time: the part of the grid, the first cell, then the direction.

use rustc_hash::FxHashMap;

use super::{Game, Refusal};
use crate::base::progress::Progress;
use crate::puzzle::Path;
use crate::search::{self, Dictionary, Keep, Options};
use crate::text::{self, WordList};

#[derive(Clone, Debug)]
pub struct Hint {
    pub word: String,
    pub path: Path,
    pub detail: Detail,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Which third of the rows the word starts in, and which of the columns.
    Part(usize, usize),
    Start,
    Direction,
}

#[derive(Default)]
pub struct Hints {
    /// How many hints each word has had, by its spelling in the grid.
    given: FxHashMap<String, usize>,
    /// How many a resumed game had had.
    pub before_saving: usize,
    /// The listed word last hinted at.
    pub latest: Option<usize>,
}

impl Game {
    pub fn hints_used(&self) -> usize {
        self.hints
            .given
            .values()
            .sum::<usize>()
            .saturating_add(self.hints.before_saving)
    }

    /// A hint for `word`, or else for the word last hinted at, or else for the first one missing.
    pub(super) fn hint(
        &mut self,
        word: Option<&str>,
        progress: &Progress,
    ) -> Result<Hint, Refusal> {
        let words = &self.puzzle.words;
        if word.is_none() && words.is_empty() && self.grid().rule.turns() {
            return self.hint_without_a_list(progress);
        }
        let is_open = |&index: &usize| {
            self.listed.is_in_grid(index) && self.colour_of_listed(index).is_none()
        };
        let index = match word {
            Some(word) => self.index_of_typed(word),
            None if words.is_empty() => return Err(Refusal::NoList),
            None => Some(
                self.hints
                    .latest
                    .into_iter()
                    .chain(0..words.len())
                    .find(is_open)
                    .ok_or(Refusal::NoneLeft)?,
            ),
        };
        let word = index
            .map(|index| words.get(index))
            .or(word)
            .unwrap_or_default();
        let options = Options {
            keep: Keep::First(1),
            near_misses: false,
            ..self.options
        };
        let solution = search::solve(self.grid(), &WordList::from_iter([word]), options, progress);
        let first = solution.findings[0]
            .matches
            .first()
            .ok_or_else(|| Refusal::NotInGrid(text::excerpt(word)))?;
        let spelling = self.spelling(first);
        let path = self.listed.chosen(&spelling).unwrap_or(first).clone();
        if self.colour_of(&solution.findings[0]).is_some() {
            return Err(Refusal::AlreadyFound(text::excerpt(word)));
        }
        // A hint must not give away the answer to a clue.
        let word = index
            .and_then(|index| words.clue(index))
            .map_or(word.into(), text::excerpt);
        self.hints.latest = index;
        Ok(self.next_hint(word, path))
    }

    /// The best word that is missing in Boggle, and otherwise the first likely answer. It is not
    /// named.
    fn hint_without_a_list(&mut self, progress: &Progress) -> Result<Hint, Refusal> {
        let (grid, options) = (
            self.grid(),
            Options {
                keep: Keep::First(1),
                ..Options::default()
            },
        );
        let solution = if self.is_boggle() {
            let best: WordList = self.missed(progress).iter().take(1).collect();
            search::solve(grid, &best, options, progress)
        } else {
            let english = Dictionary::weighed(grid, None, search::SHORTEST_ANSWER);
            search::likely(grid, &english, options, progress).1
        };
        let mut open = solution
            .findings
            .iter()
            .filter(|finding| self.colour_of(finding).is_none());
        let path = open
            .find_map(|finding| finding.matches.first())
            .ok_or(Refusal::NoneLeft)?;
        let letters = text::letter_count(&self.spelling(path));
        Ok(self.next_hint(format!("a word of {letters} letters"), path.clone()))
    }

    fn next_hint(&mut self, word: String, path: Path) -> Hint {
        let spelling = self.spelling(&path);
        let third = |index: usize, length: usize| (2 * index + 1) * 3 / (2 * length);
        let part = Detail::Part(
            third(path.start().row, self.grid().rows),
            third(path.start().col, self.grid().cols),
        );
        let given = self.hints.given.entry(spelling).or_default();
        let detail = *[part, Detail::Start]
            .get(*given)
            .unwrap_or(&Detail::Direction);
        *given += 1;
        self.changes += 1;
        Hint { word, path, detail }
    }
}
