//! Gathers a stream of hits into findings and marks, keeping no more matches than were asked for.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::finding::{Finding, Keep, MOST_KEPT, Options, Solution};
use super::patterns::Hit;
use crate::puzzle::{Direction, Marks, Path, Place, WordSearch};

/// Up to this length, marking a match's cells again is quicker than remembering them.
const SHORT_MATCH: usize = 12;

pub struct Tally {
    pub solution: Solution,
    keep: Keep,
    /// For how many more matches, of all the words together.
    pub room: usize,
    /// The stretch of each track that long matches marked last. A thousand `a` match at nearly
    /// every cell of a grid of `a`, and each match must not cost a thousand marks.
    marked: FxHashMap<(Direction, usize), Range<usize>>,
}

impl Tally {
    pub fn new(grid: &WordSearch, words: usize, options: Options) -> Self {
        let solution = Solution::new(vec![Finding::default(); words], Marks::new(grid));
        Self {
            solution,
            keep: options.keep,
            room: MOST_KEPT,
            marked: FxHashMap::default(),
        }
    }

    #[inline]
    pub fn add(&mut self, (word, place): Hit) {
        self.solution.findings[word].count += 1;
        if self.keep != Keep::Nothing && self.room > 0 {
            self.keep(word, place.into());
        }
    }

    /// The same for a match that may bend, which is worked out only if it is kept.
    pub fn add_path(&mut self, word: usize, path: impl FnOnce() -> Path) {
        self.solution.findings[word].count += 1;
        if self.keep != Keep::Nothing && self.room > 0 {
            self.keep(word, path());
        }
    }

    fn keep(&mut self, word: usize, path: Path) {
        match path.line() {
            Some(place) => self.mark(place),
            None => self.solution.marks.insert_cells(path.cells()),
        }
        let finding = &mut self.solution.findings[word];
        self.room -= usize::from(finding.count <= self.keep.most());
        keep_if_early(&mut finding.matches, path, self.keep.most());
    }

    fn mark(&mut self, place: Place) {
        let marks = &mut self.solution.marks;
        if place.len <= SHORT_MATCH {
            return marks.insert_cells(place.cells());
        }
        let (place, (track, span)) = (place.in_reading_order(), place.track());
        let done = self.marked.entry(track).or_insert(span.start..span.start);
        if span.start > done.end || span.end < done.start {
            *done = span.start..span.start;
        }
        for offset in (span.start..done.start).chain(done.end..span.end) {
            marks.insert(place.start.step(place.direction, offset - span.start));
        }
        *done = done.start.min(span.start)..done.end.max(span.end);
    }

    pub fn finish(mut self) -> Solution {
        for finding in &mut self.solution.findings {
            finding.matches.sort_unstable();
            finding.matches.truncate(self.keep.most());
        }
        self.solution
    }
}

/// Hits come in no set order. Once `keep` are kept they stay sorted, and most later ones are
/// turned away by one comparison.
#[inline]
fn keep_if_early(matches: &mut Vec<Path>, place: Path, keep: usize) {
    if matches.len() < keep {
        matches.push(place);
        if matches.len() == keep {
            matches.sort_unstable();
        }
    } else if matches.last().is_some_and(|last| place < *last) {
        matches.pop();
        matches.insert(matches.partition_point(|earlier| *earlier < place), place);
    }
}
