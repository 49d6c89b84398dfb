//! What a player has put into a game, and so would lose with it.

use rustc_hash::FxHashMap;

use super::Game;
use crate::puzzle::Position;
use crate::saved::Work;

impl Game {
    /// It grows with everything that a save would hold differently, the time aside.
    pub fn changes(&self) -> usize {
        self.changes
    }

    /// Whether the player has claimed a word since the game was opened.
    pub fn has_claims(&self) -> bool {
        self.has_claims
    }

    /// Whether the player has corrected a cell or typed a list since the game was opened.
    pub fn is_edited(&self) -> bool {
        self.is_edited
    }

    /// The puzzle, and the corrections and finds that hold. What was undone is given up.
    pub fn work(&self) -> Work {
        let (grid, words) = (self.grid(), &self.puzzle.words);
        let uncorrected = self.letters_before_correction();
        let letter_as_read = |at: Position| {
            uncorrected
                .get(&at)
                .copied()
                .or(grid.letter(at))
                .unwrap_or(".")
        };
        let mut work = Work::default();
        work.add_all(("grid", grid.cols), grid.positions().map(letter_as_read));
        for &at in uncorrected.keys() {
            work.add(("corrected", at, grid.letter(at)));
        }
        for (index, word) in words.iter().enumerate() {
            work.add(("listed", word));
            if let Some(clue) = words.clue(index) {
                work.add(("clue", word, clue));
            }
        }
        for path in self.finds().flat_map(|find| &find.matches) {
            work.add_all("found", path.cells());
        }
        work
    }

    fn letters_before_correction(&self) -> FxHashMap<Position, &str> {
        let latest_first = self
            .history
            .done()
            .iter()
            .flat_map(|step| &step.cells)
            .rev();
        latest_first
            .map(|[before, _]| (before.at, before.letter.as_str()))
            .collect()
    }
}
