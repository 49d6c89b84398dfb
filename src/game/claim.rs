//! Playing by hand: the player says where a word is, and only that place is marked.

use super::{Find, Game, Refusal};
use crate::puzzle::{Direction, Marks, Path, Place, Position, Rule};
use crate::search::{self, Finding};
use crate::text;

/// A claimed word, and its one match.
type Claimed = Result<(String, Finding), Refusal>;

impl Game {
    /// Marks the word between two ends. With no list, any straight line counts.
    pub(super) fn claim(&mut self, one: Position, other: Position) -> Claimed {
        let (one, other, rule) = (self.inside(one)?, self.inside(other)?, self.grid().rule);
        if rule == Rule::Straight || self.puzzle.words.is_empty() {
            let line = self.line_between(one, other)?.into();
            return if rule.allows(&line) {
                self.claim_path(line)
            } else {
                Err(Refusal::NoPath(one, other))
            };
        }
        let between = |start: Position, end: Position| {
            self.listed_from(start, move |_, path| path.end() == end)
        };
        let (index, path) = self
            .best(between(one, other).chain(between(other, one)))
            .ok_or(Refusal::NoPath(one, other))?;
        Ok(self.mark(self.puzzle.words.get(index).into(), path))
    }

    /// Marks the cells that a hand has passed over. If it strayed, their ends may still name a
    /// word.
    pub(super) fn trace(&mut self, cells: &[Position]) -> Claimed {
        let (&first, &last) = cells
            .first()
            .zip(cells.last())
            .ok_or(Refusal::Nothing("claim"))?;
        let are_letters = cells
            .iter()
            .all(|&at| self.grid().contains(at) && self.grid().letter(at).is_some());
        let traced = search::path_of(self.grid(), cells)
            .filter(|_| are_letters)
            .map(|path| self.claim_path(path));
        match traced {
            Some(Err(refusal)) => self.claim(first, last).map_err(|_| refusal),
            traced => traced.unwrap_or_else(|| self.claim(first, last)),
        }
    }

    /// Whether cells that were clicked one by one are a listed word that is still to be found: all
    /// its letters, unless they begin a longer one, or its two ends.
    pub fn is_a_whole_word(&self, cells: &[Position]) -> bool {
        let is_open = |index: usize| self.colour_of_listed(index).is_none();
        let letters: String = cells
            .iter()
            .filter_map(|&at| self.grid().letter(at))
            .collect();
        let mut open = self.listed.spellings().filter(|&(index, _)| is_open(index));
        if let &[one, other] = cells {
            let runs = |start, end| {
                self.listed_from(start, move |_, path| path.end() == end)
                    .any(|(index, _)| is_open(index))
            };
            return runs(one, other) || runs(other, one);
        }
        self.listed.index(&letters).is_some_and(is_open)
            && !open.any(|(_, other)| other != letters && other.starts_with(&letters))
    }

    fn claim_path(&mut self, path: Path) -> Claimed {
        if self.puzzle.words.is_empty() {
            return Ok(self.mark(self.spelling(&path), path));
        }
        let unlisted = Refusal::NotListed(text::excerpt(&self.spelling(&path)));
        let both = [path.clone(), path.reversed()].into_iter();
        let (index, path) = self
            .best(both.filter_map(|path| Some((self.listed.index(&self.spelling(&path))?, path))))
            .ok_or(unlisted)?;
        Ok(self.mark(self.puzzle.words.get(index).into(), path))
    }

    pub(super) fn claim_from(
        &mut self,
        start: Position,
        direction: Option<Direction>,
        word: Option<String>,
    ) -> Claimed {
        let (start, has_list) = (self.inside(start)?, !self.puzzle.words.is_empty());
        let runs =
            |path: &Path| path.len() == 1 || direction.is_none_or(|way| way == path.direction());
        let found = match word
            .as_deref()
            .map(|word| (word, self.index_of_typed(word)))
        {
            None if !has_list => return Err(Refusal::NoList),
            Some((word, None)) if has_list => return Err(Refusal::NotListed(text::excerpt(word))),
            Some((word, None)) => {
                let key = self.grid().alphabet.rules().key(word);
                search::path_from(self.grid(), start, &key, runs).map(|path| (word.into(), path))
            }
            named => {
                let is_named = |index: usize| named.is_none_or(|(_, own)| own == Some(index));
                let best =
                    self.best(self.listed_from(start, |index, path| is_named(index) && runs(path)));
                best.map(|(index, path)| (self.puzzle.words.get(index).into(), path))
            }
        };
        let (word, path) = found.ok_or(Refusal::NotThere {
            word: word.as_deref().map(text::excerpt),
            start,
            direction,
        })?;
        Ok(self.mark(word, path))
    }

    pub(super) fn mark(&mut self, word: String, path: Path) -> (String, Finding) {
        let is_palindrome = self.spelling(&path) == self.spelling(&path.reversed());
        let mut marks = Marks::new(self.grid());
        marks.insert_cells(path.cells());
        let finding = Finding::at(if is_palindrome {
            path.in_reading_order()
        } else {
            path
        });
        self.record(
            vec![Find::new(&word, &finding, self.grid().rule)],
            &marks,
            Vec::new(),
        );
        (word, finding)
    }

    pub(super) fn line_between(&self, one: Position, other: Position) -> Result<Place, Refusal> {
        let line = Place::between(self.inside(one)?, self.inside(other)?)
            .ok_or(Refusal::NotStraight(one, other))?;
        line.cells()
            .find(|&at| self.grid().letter(at).is_none())
            .map_or(Ok(line), |at| Err(Refusal::Hole(at)))
    }

    /// A wanted path from `start` for each listed word that has one.
    fn listed_from(
        &self,
        start: Position,
        is_wanted: impl Fn(usize, &Path) -> bool,
    ) -> impl Iterator<Item = (usize, Path)> {
        self.listed
            .spellings()
            .filter_map(move |(index, spelling)| {
                let chosen = self
                    .listed
                    .chosen(spelling)
                    .filter(|path| path.start() == start && is_wanted(index, path));
                let any = || {
                    search::path_from(self.grid(), start, spelling, |path| is_wanted(index, path))
                };
                Some((index, chosen.cloned().or_else(any)?))
            })
    }

    /// Of these listed words, one not yet found, and of those the longest.
    fn best(&self, words: impl Iterator<Item = (usize, Path)>) -> Option<(usize, Path)> {
        words.min_by_key(|(index, path)| {
            (
                self.colour_of_listed(*index).is_some(),
                std::cmp::Reverse(path.len()),
            )
        })
    }
}
