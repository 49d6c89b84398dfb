//! What the search looks for: each word's codes, and their reverse, in one buffer.

use std::ops::Range;

use crate::puzzle::{Direction, Place, Position, WordSearch};
use crate::text::{Code, UNKNOWN};

/// Starts are filtered this many at a time, which keeps the work in the processor's cache.
pub const STRETCH: usize = 4096;

/// Kept to 16 bytes: with a dictionary, much of the time goes on fetching these from memory.
#[derive(Clone, Copy, Debug)]
pub struct Pattern {
    offset: usize,
    len: u32,
    /// Twice the word's number, and one more for its reverse.
    tag: u32,
}

/// A word, by the number that it was given, and one place where it occurs.
pub type Hit = (usize, Place);

/// A word, by the number that it was given, and one way to spell it in the grid's codes.
pub type Spelling = (usize, Vec<Code>);

#[derive(Debug, Default)]
pub struct Patterns {
    codes: Vec<Code>,
    pub list: Vec<Pattern>,
}

impl Patterns {
    /// Adds a word and its reverse, unless it cannot be in `grid`. A palindrome is its own reverse,
    /// which is why its cells are one match.
    pub fn push(&mut self, grid: &WordSearch, word: usize, codes: &[Code]) {
        let (Ok(len), Ok(tag)) = (u32::try_from(codes.len()), u32::try_from(2 * word)) else {
            return;
        };
        if len == 0 || codes.len() > grid.rows.max(grid.cols) || codes.contains(&UNKNOWN) {
            return;
        }
        self.list.push(Pattern {
            offset: self.codes.len(),
            len,
            tag,
        });
        self.codes.extend(codes);
        if !codes.iter().eq(codes.iter().rev()) {
            self.list.push(Pattern {
                offset: self.codes.len(),
                len,
                tag: tag + 1,
            });
            self.codes.extend(codes.iter().rev());
        }
    }

    #[inline]
    pub fn codes(&self, pattern: &Pattern) -> &[Code] {
        &self.codes[pattern.offset..pattern.offset + pattern.len()]
    }

    /// Reads each candidate's first letter in a loop with no branch to wait for, so that their
    /// cache misses overlap instead of following one another.
    #[inline]
    pub fn prefetch(&self, candidates: &[Candidate]) {
        let first_letter =
            |candidate: &Candidate| self.codes[self.list[candidate.patterns.start].offset];
        std::hint::black_box(candidates.iter().map(first_letter).max());
    }

    pub fn total_len(&self) -> usize {
        self.codes.len()
    }

    pub fn shortest(&self) -> usize {
        self.list
            .iter()
            .map(|pattern| pattern.len())
            .min()
            .unwrap_or(0)
    }

    pub fn longest(&self) -> usize {
        self.list
            .iter()
            .map(|pattern| pattern.len())
            .max()
            .unwrap_or(0)
    }
}

impl Pattern {
    #[inline]
    pub fn len(&self) -> usize {
        self.len as usize
    }

    /// A single letter reads the same every way, so it is looked for only across.
    #[inline]
    pub fn runs(&self, direction: Direction) -> bool {
        self.len > 1 || direction == Direction::E
    }

    /// What it means for the word that this pattern lies at `start`: a reverse that runs east is
    /// the word running west from the other end.
    #[inline]
    pub fn hit(&self, start: Position, direction: Direction) -> Hit {
        let place = Place {
            start,
            direction,
            len: self.len(),
        };
        (
            self.tag as usize / 2,
            if self.tag % 2 == 1 {
                place.reversed()
            } else {
                place
            },
        )
    }
}

/// Neighbouring cells of one row, as the starts of patterns that run in one direction.
#[derive(Clone, Debug)]
pub struct Starts {
    pub row: usize,
    pub cols: Range<usize>,
    pub direction: Direction,
}

impl Starts {
    /// Those from which `len` letters stay in the grid, if any.
    #[inline]
    pub fn with_room(&self, grid: &WordSearch, len: usize) -> Option<Self> {
        let (down, across) = self.direction.delta();
        let Range { start, end } = self.cols;
        let cols = match across {
            1 => start..end.min((grid.cols + 1).saturating_sub(len)),
            -1 => start.max(len - 1)..end,
            _ => start..end,
        };
        let fits = !cols.is_empty() && (down == 0 || self.row + len <= grid.rows);
        fits.then_some(Self { cols, ..*self })
    }

    /// The cell `count` steps from each start. They too are neighbours in one row, which is what
    /// lets columns and diagonals be searched without a transposed copy.
    #[inline]
    pub fn cells_at<'a>(&self, grid: &'a WordSearch, count: usize) -> &'a [u8] {
        let first = Position {
            row: self.row,
            col: self.cols.start,
        }
        .step(self.direction, count);
        &grid.low_bytes().row(first.row)[first.col..][..self.cols.len()]
    }
}

/// A start that passed a filter, and the patterns, by index, that may lie there.
pub struct Candidate {
    pub col: usize,
    pub patterns: Range<usize>,
}
