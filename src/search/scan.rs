//! The search itself: every row, in the four directions, for every pattern.

use std::ops::Range;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::automaton::{Automaton, Task};
use super::few_words::{Band, FewWords};
use super::many_words::{ManyWords, Scratch};
use super::patterns::{Candidate, Hit, Patterns, STRETCH, Starts};
use crate::base::parallel;
use crate::base::progress::Progress;
use crate::puzzle::{Direction, FOUR_DIRECTIONS, Position, WordSearch};

/// Up to this many patterns, comparing each is quicker than one sieve for all.
const FEW_PATTERNS: usize = 20;
/// Up to this many patterns times blocks of cells, the sieve would take longer to set up.
const FEW_COMPARISONS: usize = 2000;
/// The steps that a start may cost on average before the automaton would be quicker.
const STEPS_PER_START: usize = 3;
/// Building the automaton costs about this many steps for each letter of the patterns.
const STEPS_PER_PATTERN_LETTER: usize = 16;
const CELLS_PER_THREAD: usize = 1 << 20;
const HITS_PER_BATCH: usize = 1024;

/// How to search. All ways give the same hits.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub sieve: bool,
    /// The steps that the filter may take before it has earned any.
    pub allowance: usize,
    pub steps_per_start: usize,
    pub threads: usize,
}

impl Plan {
    pub fn best(grid: &WordSearch, patterns: &Patterns) -> Self {
        let sieve = patterns.list.len() > FEW_PATTERNS
            && patterns.list.len() * grid.rows * grid.cols.div_ceil(64) > FEW_COMPARISONS;
        // A cell costs the sieve several times as much, so a thread pays sooner.
        let work = grid.area() * if sieve { 4 } else { 1 };
        Self {
            sieve,
            allowance: STRETCH * 16 + STEPS_PER_PATTERN_LETTER * patterns.total_len(),
            steps_per_start: STEPS_PER_START,
            threads: parallel::job_count(work, CELLS_PER_THREAD),
        }
    }
}

enum Filter {
    Few(FewWords),
    Many(ManyWords),
}

pub struct Scanner<'a> {
    grid: &'a WordSearch,
    patterns: Patterns,
    plan: Plan,
    /// Those of the four that have room for the shortest pattern.
    directions: Vec<Direction>,
    filter: Filter,
    automaton: OnceLock<Option<Automaton>>,
}

/// What one thread needs for itself.
#[derive(Default)]
struct Worker {
    scratch: Scratch,
    band: Band,
    candidates: Vec<Candidate>,
    hits: Vec<Hit>,
    budget: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(grid: &'a WordSearch, patterns: Patterns) -> Self {
        let plan = Plan::best(grid, &patterns);
        Self::with_plan(grid, patterns, plan)
    }

    pub fn with_plan(grid: &'a WordSearch, mut patterns: Patterns, plan: Plan) -> Self {
        let filter = if plan.sieve {
            Filter::Many(ManyWords::new(&mut patterns))
        } else {
            Filter::Few(FewWords::new(grid, &patterns))
        };
        let useful = |&direction: &Direction| {
            let starts = Starts {
                row: 0,
                cols: 0..grid.cols,
                direction,
            };
            patterns
                .list
                .iter()
                .any(|p| p.runs(direction) && starts.with_room(grid, p.len()).is_some())
        };
        let directions = FOUR_DIRECTIONS.into_iter().filter(useful).collect();
        Self {
            grid,
            patterns,
            plan,
            directions,
            filter,
            automaton: OnceLock::new(),
        }
    }

    /// Reports every hit whose top cell is in `rows`, once each, in no set order.
    pub fn scan(&self, rows: Range<usize>, progress: &Progress, report: impl FnMut(Hit) + Send) {
        if self.directions.is_empty() {
            return;
        }
        let report = Mutex::new(report);
        let deliver = |hits: &mut Vec<Hit>| {
            hits.drain(..)
                .for_each(&mut *report.lock().unwrap_or_else(PoisonError::into_inner));
        };
        let height = rows.len().div_ceil(self.plan.threads).max(1);
        let shares = rows
            .clone()
            .step_by(height)
            .map(|top| top..rows.end.min(top + height));
        parallel::map(shares.collect(), |share| {
            self.scan_share(share, progress, &deliver)
        });
    }

    fn scan_share(&self, rows: Range<usize>, progress: &Progress, deliver: &dyn Fn(&mut Vec<Hit>)) {
        let mut worker = Worker {
            budget: self.plan.allowance,
            ..Worker::default()
        };
        let (mut at, end) = (
            Position {
                row: rows.start,
                col: 0,
            },
            Position {
                row: rows.end,
                col: 0,
            },
        );
        let mut uncounted = 0;
        while at < end {
            let cols = at.col..self.grid.cols.min(at.col + STRETCH);
            let hits_before = worker.hits.len();
            if self
                .scan_stretch(at.row, cols.clone(), &mut worker)
                .is_none()
            {
                worker.hits.truncate(hits_before);
                if self.fall_back(at..end, progress, &mut worker.hits, deliver) {
                    break;
                }
                worker.budget = usize::MAX;
                continue;
            }
            uncounted += cols.len();
            if worker.hits.len() >= HITS_PER_BATCH || uncounted >= CELLS_PER_THREAD {
                deliver(&mut worker.hits);
                progress.advance(std::mem::take(&mut uncounted));
            }
            at.col = cols.end;
            if at.col == self.grid.cols {
                at = Position {
                    row: at.row + 1,
                    col: 0,
                };
            }
        }
        deliver(&mut worker.hits);
        progress.advance(uncounted);
    }

    /// Filters and compares a stretch of one row. `None` if that overran the budget.
    #[inline]
    fn scan_stretch(&self, row: usize, cols: Range<usize>, worker: &mut Worker) -> Option<()> {
        let Self { grid, patterns, .. } = self;
        let earned = self.plan.steps_per_start * cols.len() * self.directions.len();
        let mut budget = worker.budget.saturating_add(earned);
        for &direction in &self.directions {
            let starts = Starts {
                row,
                cols: cols.clone(),
                direction,
            };
            let Worker {
                scratch,
                band,
                candidates,
                hits,
                ..
            } = worker;
            candidates.clear();
            match &self.filter {
                Filter::Few(few) => few.filter(grid, patterns, &starts, band, candidates),
                Filter::Many(many) => {
                    budget = budget.checked_sub(many.filter(grid, &starts, scratch, candidates))?;
                    patterns.prefetch(candidates);
                }
            }
            let is_few = matches!(self.filter, Filter::Few(_)) && !grid.has_wide_codes();
            for candidate in candidates.iter() {
                let start = Position {
                    row,
                    col: candidate.col,
                };
                for pattern in &patterns.list[candidate.patterns.clone()] {
                    // Three probes leave nothing to compare in a word of up to three letters.
                    let agreeing = match pattern.len() {
                        len @ ..=3 if is_few => len,
                        _ => self.agreeing_letters(start, direction, patterns.codes(pattern)),
                    };
                    budget = budget.checked_sub(agreeing + 1)?;
                    if agreeing == pattern.len() && pattern.runs(direction) {
                        hits.push(pattern.hit(start, direction));
                    }
                }
            }
        }
        worker.budget = budget;
        Some(())
    }

    /// How many of `codes` lie in the grid from `start` on.
    #[inline]
    fn agreeing_letters(&self, start: Position, direction: Direction, codes: &[u16]) -> usize {
        let agrees = |&(count, &code): &(usize, &u16)| {
            let at = start.step(direction, count);
            self.grid.contains(at) && self.grid.code(at) == code
        };
        codes.iter().enumerate().take_while(agrees).count()
    }

    /// Leaves `starts` to the automaton. False if there cannot be one.
    fn fall_back(
        &self,
        starts: Range<Position>,
        progress: &Progress,
        hits: &mut Vec<Hit>,
        deliver: &dyn Fn(&mut Vec<Hit>),
    ) -> bool {
        let Self {
            grid,
            patterns,
            directions,
            ..
        } = self;
        let Some(automaton) = self
            .automaton
            .get_or_init(|| Automaton::new(grid, patterns))
        else {
            return false;
        };
        automaton.run(
            &Task {
                grid,
                patterns,
                directions,
                starts,
                progress,
            },
            &mut |hit| {
                hits.push(hit);
                if hits.len() >= HITS_PER_BATCH {
                    deliver(hits);
                }
            },
        );
        true
    }
}
