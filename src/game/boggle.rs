//! Boggle: a bending puzzle with no list, played by hand. Any English word in the grid scores,
//! once.

use std::borrow::Cow;

use super::{Action, Find, Game, Outcome, Refusal};
use crate::base::progress::Progress;
use crate::puzzle::{Marks, Path, Position};
use crate::search::{self, Keep, Options, SHORTEST_SCORED};
use crate::text::{self, WordList};

impl Game {
    pub fn is_boggle(&self) -> bool {
        self.is_by_hand && self.grid().rule.turns() && self.puzzle.words.is_empty()
    }

    /// Each word that scores, once, oldest first.
    pub fn scored(&self) -> impl Iterator<Item = &Find> {
        let mut seen = rustc_hash::FxHashSet::default();
        self.finds().filter(move |find| {
            let spelling = find.matches.first().map(|path| self.spelling(path));
            spelling.is_some_and(|spelling| may_score(&spelling).is_ok() && seen.insert(spelling))
        })
    }

    pub fn points(&self) -> usize {
        self.scored().map(|find| search::points(&find.word)).sum()
    }

    /// The familiar words that are in the grid and not yet found, the best first.
    pub fn missed(&self, progress: &Progress) -> WordList {
        let grid = self.grid();
        let common = search::only_common(&search::every_word(grid, None, SHORTEST_SCORED));
        let solution = search::solve(grid, &common, Options::default(), progress);
        let (words, solution) = search::sorted(grid, &common, solution);
        let is_missed = |&index: &usize| {
            solution.findings[index].is_found() && !self.found.contains_key(words.get(index))
        };
        words.select((0..words.len()).filter(is_missed))
    }

    /// The finds to draw. In Boggle the letters are used again and again, so only the newest is.
    pub fn shown_finds(&self) -> Vec<&Find> {
        if self.is_boggle() {
            return self.newest_finds().iter().collect();
        }
        self.finds().collect()
    }

    pub fn shown_marks(&self) -> Cow<'_, Marks> {
        if !self.is_boggle() {
            return Cow::Borrowed(&self.marks);
        }
        let mut marks = Marks::new(self.grid());
        let paths = self.newest_finds().iter().flat_map(|find| &find.matches);
        paths.for_each(|path| marks.insert_cells(path.cells()));
        Cow::Owned(marks)
    }

    /// What comes of an action that offers a word, or `None` for any other.
    pub(super) fn score(
        &mut self,
        action: &Action,
        progress: &Progress,
    ) -> Option<Result<Outcome, Refusal>> {
        let path = match action {
            Action::Find(word)
            | Action::ClaimFrom {
                word: Some(word), ..
            } => self.path_of_typed(word, progress),
            Action::Trace(cells) => self.path_through(cells),
            Action::Claim(one, other) => self
                .line_between(*one, *other)
                .and_then(|line| self.path_through(&line.cells().collect::<Vec<_>>())),
            _ => return None,
        };
        Some(path.and_then(|path| self.score_path(path)))
    }

    fn path_of_typed(&self, word: &str, progress: &Progress) -> Result<Path, Refusal> {
        let options = Options {
            keep: Keep::First(1),
            exact: false,
            near_misses: false,
        };
        let mut solution =
            search::solve(self.grid(), &WordList::from_iter([word]), options, progress);
        let path = solution.findings[0].matches.pop();
        path.ok_or_else(|| Refusal::NotInGrid(text::excerpt(word)))
    }

    fn path_through(&self, cells: &[Position]) -> Result<Path, Refusal> {
        for &at in cells {
            self.grid()
                .letter(self.inside(at)?)
                .ok_or(Refusal::Hole(at))?;
        }
        search::path_of(self.grid(), cells).ok_or(Refusal::NotNeighbours)
    }

    fn score_path(&mut self, path: Path) -> Result<Outcome, Refusal> {
        let word = self.spelling(&path);
        may_score(&word)?;
        if self.found.contains_key(&word) {
            return Err(Refusal::AlreadyFound(text::excerpt(&word)));
        }
        self.has_claims = true;
        let (word, finding) = self.mark(word, path);
        Ok(Outcome::Scored(word, finding))
    }
}

fn may_score(word: &str) -> Result<(), Refusal> {
    if text::letter_count(word) < SHORTEST_SCORED {
        return Err(Refusal::TooShort(text::excerpt(word)));
    }
    if !text::is_english(word) {
        return Err(Refusal::NotEnglish(text::excerpt(word)));
    }
    Ok(())
}
