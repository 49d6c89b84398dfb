//! Lays words over the empty cells until none is left.
//!
//! Each word starts from the most hemmed-in cell, so that no pocket is left behind, and goes down a
//! letter at a time, round whatever would spell a watched word. Where no word fits, a neighbour is
//! taken up, so the gap wanders until it can be filled.

use crate::base::random::Random;
use crate::generate::board::{Board, EMPTY};
use crate::puzzle::{Direction, Path, Position};
use crate::text::Code;

/// Each try at a word may put down this many letters for each that it has.
const STEPS_PER_LETTER: usize = 8;
const TRIES_PER_GAP: usize = 4;
/// At one failure in so many, more words are taken up, in case the gap is stuck.
const PATIENCE: usize = 50;
const WORDS_SHAKEN: usize = 6;

pub struct Tiler<'a> {
    pub board: Board<'a>,
    random: Random,
    /// The letters that may still be tried.
    effort: usize,
}

/// One try at one word.
struct Walk {
    word: usize,
    /// In the order that they are put down.
    letters: Vec<Code>,
    is_backwards: bool,
    cells: Vec<Position>,
    steps_left: usize,
}

impl<'a> Tiler<'a> {
    pub fn new(board: Board<'a>, random: Random, effort: usize) -> Self {
        Self {
            board,
            random,
            effort,
        }
    }

    /// False if the work ran out first.
    pub fn cover(&mut self) -> bool {
        let mut failures = 0;
        while let Some(start) = self.tightest_cell() {
            if self.effort == 0 {
                return false;
            }
            if !(0..TRIES_PER_GAP).any(|_| self.lay_a_word(start)) {
                failures += 1;
                let count = if failures % PATIENCE == 0 {
                    WORDS_SHAKEN
                } else {
                    1
                };
                (0..count).for_each(|_| self.take_up_a_word_near(start));
            }
        }

        true
    }

    fn tightest_cell(&mut self) -> Option<Position> {
        let mut empty: Vec<Position> = self
            .board
            .positions()
            .filter(|&at| self.is_empty(at))
            .collect();
        self.random.shuffle(&mut empty);
        empty
            .into_iter()
            .min_by_key(|&at| self.ways_from(at, &[]).count())
    }

    /// The first word that a random walk from `start` meets.
    fn take_up_a_word_near(&mut self, start: Position) {
        const MOST_STEPS: usize = 100;
        let mut at = start;
        for _ in 0..MOST_STEPS {
            let next = at.step(self.random.pick(self.board.stock.rule.directions()), 1);
            if let Some(&word) = self.board.owners(next).first() {
                self.board.lift(word);
                return;
            }
            if self.is_empty(next) {
                at = next;
            }
        }
    }

    /// Of two words the longer is tried, because a short one fills a last gap more easily.
    fn lay_a_word(&mut self, start: Position) -> bool {
        let (codes, unplaced) = (
            &self.board.stock.codes,
            Vec::from_iter(self.board.unplaced()),
        );
        let (one, other) = (self.random.pick(&unplaced), self.random.pick(&unplaced));
        let word = std::cmp::max_by_key(one, other, |&word| codes[word].len());
        let mut walk = Walk {
            word,
            letters: codes[word].clone(),
            is_backwards: self.random.below(2) == 1,
            cells: Vec::new(),
            steps_left: STEPS_PER_LETTER * codes[word].len(),
        };
        if walk.is_backwards {
            walk.letters.reverse();
        }
        self.enter(start, None, &mut walk)
    }

    /// Puts the next letter at `at`, and goes on. False, with that undone, if the word was not
    /// laid.
    fn enter(&mut self, at: Position, way: Option<Direction>, walk: &mut Walk) -> bool {
        if walk.steps_left == 0 {
            return false;
        }
        walk.steps_left -= 1;
        self.effort = self.effort.saturating_sub(1);
        self.board.set(at, walk.letters[walk.cells.len()]);
        walk.cells.push(at);
        let is_laid = !self.spells_a_stray(at, &walk.cells) && self.go_on(at, way, walk);
        if !is_laid {
            walk.cells.pop();
            self.board.set(at, EMPTY);
        }
        is_laid
    }

    fn go_on(&mut self, at: Position, way: Option<Direction>, walk: &mut Walk) -> bool {
        if walk.cells.len() == walk.letters.len() {
            return self.settle(walk);
        }
        let mut ways = self.ways_in_order(at, way, &walk.cells).into_iter();
        ways.any(|way| self.enter(at.step(way, 1), Some(way), walk))
    }

    /// Keeps a whole word, unless it leaves cells that no other words could fill.
    fn settle(&mut self, walk: &Walk) -> bool {
        let Some(path) = self.path(&walk.cells) else {
            return false;
        };
        let path = if walk.is_backwards {
            path.reversed()
        } else {
            path
        };
        self.board.put(walk.word, path);
        if self.can_be_finished() {
            return true;
        }
        self.board.lift(walk.word);
        for (&at, &letter) in walk.cells.iter().zip(&walk.letters) {
            self.board.set(at, letter);
        }
        false
    }

    fn path(&self, cells: &[Position]) -> Option<Path> {
        Path::through(cells, (self.board.rows, self.board.cols))
    }

    /// Whether a watched word runs through `at`, other than along `cells`.
    fn spells_a_stray(&self, at: Position, cells: &[Position]) -> bool {
        let is_own = |_, found: &Path| self.path(cells).is_some_and(|path| path.covers(found));
        self.board.watched_word(at, is_own).is_some()
    }

    /// Straight on first as often as the level has it, and otherwise the tightest.
    fn ways_in_order(
        &mut self,
        at: Position,
        last: Option<Direction>,
        cells: &[Position],
    ) -> Vec<Direction> {
        let mut ways: Vec<Direction> = self.ways_from(at, cells).collect();
        self.random.shuffle(&mut ways);
        let ahead = last.filter(|_| self.random.below(100) >= self.board.stock.turning);
        ways.sort_by_cached_key(|&way| {
            (
                Some(way) != ahead,
                self.ways_from(at.step(way, 1), cells).count() / 2,
            )
        });
        ways
    }

    fn is_empty(&self, at: Position) -> bool {
        self.board.get(at) == EMPTY
    }

    /// The steps that a walk over `cells` can take from `at`.
    fn ways_from(&self, at: Position, cells: &[Position]) -> impl Iterator<Item = Direction> {
        let is_open = move |way: &Direction| {
            let next = at.step(*way, 1);
            self.is_empty(next) && !self.crosses(at, next, cells)
        };
        self.board
            .stock
            .rule
            .directions()
            .iter()
            .copied()
            .filter(is_open)
    }

    /// Whether a diagonal step passes between two cells of one word. Crossed paths are hard to
    /// follow.
    fn crosses(&self, from: Position, to: Position, cells: &[Position]) -> bool {
        if from.row == to.row || from.col == to.col {
            return false;
        }
        let one = Position {
            row: from.row,
            col: to.col,
        };
        let other = Position {
            row: to.row,
            col: from.col,
        };
        let owners = self.board.owners(one);
        (!owners.is_empty() && owners == self.board.owners(other))
            || (cells.contains(&one) && cells.contains(&other))
    }

    /// Whether each patch of empty cells is as large as some of the words that are left.
    fn can_be_finished(&self) -> bool {
        let patches = self.patches();
        if patches.len() <= 1 {
            return true;
        }
        let lengths = self
            .board
            .unplaced()
            .map(|word| self.board.stock.codes[word].len());
        let mut is_a_sum = vec![false; self.board.empty_count + 1];
        is_a_sum[0] = true;
        for length in lengths {
            for sum in (length..is_a_sum.len()).rev() {
                is_a_sum[sum] |= is_a_sum[sum - length];
            }
        }
        patches.into_iter().all(|cells| is_a_sum[cells])
    }

    /// How many cells each patch of empty ones has.
    fn patches(&self) -> Vec<usize> {
        let mut seen = vec![false; self.board.rows * self.board.cols];
        let mut is_new =
            |at: Position| !std::mem::replace(&mut seen[at.row * self.board.cols + at.col], true);
        let mut patches = Vec::new();
        for first in self.board.positions() {
            if !self.is_empty(first) || !is_new(first) {
                continue;
            }
            let (mut edge, mut count) = (vec![first], 0);
            while let Some(at) = edge.pop() {
                count += 1;
                let next = self.ways_from(at, &[]).map(|way| at.step(way, 1));
                edge.extend(next.filter(|&next| is_new(next)));
            }
            patches.push(count);
        }
        patches
    }
}
