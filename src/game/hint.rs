//! Hints give a little more each time: the part of the grid, the first cell, then the direction.

use rustc_hash::FxHashMap;

use super::Game;
use crate::progress::Progress;
use crate::puzzle::{Position, WordSearch};
use crate::search::{self, Options};
use crate::text::{self, WordList};

#[derive(Default)]
pub struct Hints {
    /// How many hints each listed word has had.
    given: FxHashMap<usize, usize>,
    latest: Option<usize>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoHint {
    #[error("hints are for listed words, and this puzzle has no list (--words FILE gives one)")]
    NoList,
    #[error("{0} is not on the list; :words shows it")]
    NotListed(String),
    #[error("{0} is on the list, but not in the grid")]
    NotInGrid(String),
    #[error("{0} is already found")]
    AlreadyFound(String),
    #[error("there is no listed word left to find")]
    NoneLeft,
}

impl Game {
    /// A hint for `word`, or else for the word last hinted at, or else for the first one missing.
    pub fn hint(&mut self, word: Option<&str>, progress: &Progress) -> Result<String, NoHint> {
        let index = self.word_to_hint_at(word)?;
        let word = self.puzzle.words.get(index);
        let options = Options { keep: 1, near_misses: false, ..self.options };
        let solution = search::solve(self.grid(), &WordList::from_iter([word]), options, progress);
        let place = solution.findings[0].matches.first().copied();
        let place = place.ok_or_else(|| NoHint::NotInGrid(text::excerpt(word)))?;
        self.hints.latest = Some(index);
        let given = self.hints.given.entry(index).or_default();
        *given += 1;
        let (start, direction) = (place.start, place.direction);
        Ok(match given {
            1 => format!("{word} starts in the {} of the grid", part(&self.puzzle.grid, start)),
            2 => format!("{word} starts at {start}"),
            _ => format!("{word} starts at {start} and runs {direction} {}", direction.arrow()),
        })
    }

    fn word_to_hint_at(&self, word: Option<&str>) -> Result<usize, NoHint> {
        let words = &self.puzzle.words;
        if words.is_empty() {
            return Err(NoHint::NoList);
        }
        let is_found = |index: usize| self.colour_of_listed(index).is_some();
        let Some(word) = word else {
            let mut indexes = self.hints.latest.into_iter().chain(0..words.len());
            return indexes
                .find(|&i| self.listed.is_in_grid(i) && !is_found(i))
                .ok_or(NoHint::NoneLeft);
        };
        let rules = self.grid().alphabet.rules();
        let key = rules.key(word);
        let index =
            words.iter().position(|listed| rules.key(listed) == key).or(self.listed.index(&key));
        match index {
            None => Err(NoHint::NotListed(text::excerpt(word))),
            Some(index) if is_found(index) => Err(NoHint::AlreadyFound(text::excerpt(word))),
            Some(index) => Ok(index),
        }
    }
}

fn part(grid: &WordSearch, at: Position) -> &'static str {
    let third = |place: usize, length: usize| (2 * place + 1) * 3 / (2 * length);
    [
        ["top left", "top middle", "top right"],
        ["middle left", "middle", "middle right"],
        ["bottom left", "bottom middle", "bottom right"],
    ][third(at.row, grid.rows)][third(at.col, grid.cols)]
}
