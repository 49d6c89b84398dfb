//! Correcting a cell: because the player says so, or because a word fits but for a doubtful one.

use rustc_hash::FxHashMap;

use super::{Find, Game, Listed, Refusal, Step};
use crate::base::progress::Progress;
use crate::puzzle::{Correction, Marks};
use crate::search;
use crate::text::WordList;

impl Game {
    /// One step. Gives the cell before and after, and the words that no longer hold.
    pub(super) fn set(
        &mut self,
        after: Correction,
        progress: &Progress,
    ) -> Result<([Correction; 2], Vec<String>), Refusal> {
        let at = self.inside(after.at)?;
        let (mut finds, old_code): (Vec<Find>, _) =
            (self.finds().cloned().collect(), self.grid().code(at));
        let before = self.puzzle.grid.correct(&after)?;
        let is_changed = self.grid().code(at) != old_code;
        if !is_changed && !before.is_doubtful {
            return Err(Refusal::AlreadySo(at));
        }
        let (mut marks, mut dropped) = (Marks::new(self.grid()), Vec::new());
        for find in &mut finds {
            find.matches
                .retain(|place| !is_changed || place.cells().all(|cell| cell != at));
            find.matches
                .iter()
                .for_each(|place| marks.insert_cells(place.cells()));
            if let Some(rule) = find.more {
                let all = self.search_again(&WordList::from_iter([&find.word]), rule, progress);
                marks.flip(&marks.adding(&all.marks));
            }
            dropped.extend(find.matches.is_empty().then(|| find.word.clone()));
        }
        finds.retain(|find| !find.matches.is_empty());
        let mut lost: FxHashMap<String, usize> = self.found.clone();
        finds
            .iter()
            .for_each(|find| _ = lost.remove(&self.spelling(&find.matches[0])));
        let (cell, marks) = ([before, after], self.marks.becoming(&marks));
        self.take(Step {
            finds,
            starts_afresh: true,
            cells: vec![cell.clone()],
            marks,
            found: lost.into_iter().collect(),
        });
        self.listed = Listed::new(&self.puzzle, self.options, progress);
        Ok((cell, dropped))
    }

    /// Corrects the doubtful cells that keep `words` from being found, and that no find uses.
    pub(super) fn settle(&mut self, words: &WordList, progress: &Progress) -> Vec<[Correction; 2]> {
        let is_free = |at| !self.marks.contains(at);
        let settled = search::settle_doubts(&mut self.puzzle.grid, words, is_free);
        let cells: Vec<[Correction; 2]> = settled.into_iter().map(|(_, cell)| cell).collect();
        if !cells.is_empty() {
            self.listed = Listed::new(&self.puzzle, self.options, progress);
        }
        cells
    }

    /// Each of these letters has been in the grid before, so its alphabet has room for it.
    pub(super) fn put_cells<'a>(&mut self, cells: impl Iterator<Item = &'a Correction>) {
        if cells
            .filter_map(|cell| self.puzzle.grid.correct(cell).ok())
            .count()
            > 0
        {
            self.listed = Listed::new(&self.puzzle, self.options, &Progress::default());
        }
    }
}
