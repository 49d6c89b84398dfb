//! The paths of one word. Each letter's cells are first narrowed to those from which the rest of
//! the word can follow. The walk takes the tightest way first, and backs out of a dead end as soon
//! as the letters still to come are out of reach.

use rustc_hash::{FxHashMap, FxHashSet};

use super::field::Field;
use crate::text::Code;

/// The limits of work, in cells looked at: for one word, and for all the words of a search. Each
/// cell of the grid adds some.
const WORD_EFFORT: usize = 5_000_000;
const TOTAL_EFFORT: usize = 100_000_000;
const WORD_EFFORT_PER_CELL: usize = 20;
const TOTAL_EFFORT_PER_CELL: usize = 1000;
/// A longer word is given up, so that the walk's stack stays small.
pub const LONGEST: usize = 1000;
/// With fewer letters to come, it is quicker to try them than to see whether they can be reached.
const WORTH_A_FLOOD: usize = 8;

pub struct Walker<'a> {
    field: &'a Field,
    is_used: Vec<bool>,
    path: Vec<usize>,
    /// For each letter, the cells from which the rest of the word can follow.
    layers: Vec<FxHashSet<usize>>,
    effort: usize,
    total_effort: usize,
}

impl<'a> Walker<'a> {
    pub fn new(field: &'a Field) -> Self {
        let total_effort = TOTAL_EFFORT + TOTAL_EFFORT_PER_CELL * field.codes.len();
        Self {
            field,
            is_used: vec![false; field.codes.len()],
            path: Vec::new(),
            layers: Vec::new(),
            effort: 0,
            total_effort,
        }
    }

    /// Calls `visit` with each path until it says to stop. False if the work ran out first.
    pub fn each_path(&mut self, codes: &[Code], visit: &mut dyn FnMut(&[usize]) -> bool) -> bool {
        let allowed =
            (WORD_EFFORT + WORD_EFFORT_PER_CELL * self.field.codes.len()).min(self.total_effort);
        self.effort = if codes.len() > LONGEST { 0 } else { allowed };
        // A walk is quickest from the end whose letter is rarer.
        let count =
            |code: Option<&Code>| code.map_or(0, |&code| self.field.cells[usize::from(code)].len());
        let is_backwards = count(codes.last()) < count(codes.first());
        let codes: Vec<Code> = if is_backwards {
            codes.iter().rev().copied().collect()
        } else {
            codes.into()
        };
        let mut visit = |cells: &[usize]| match is_backwards {
            true => visit(&cells.iter().rev().copied().collect::<Vec<_>>()),
            false => visit(cells),
        };
        let starts = self.narrow(&codes);
        _ = starts
            .into_iter()
            .all(|start| self.enter(start, &codes, &mut visit));
        self.total_effort -= allowed
            - if codes.len() > LONGEST {
                allowed
            } else {
                self.effort
            };
        self.effort > 0
    }

    fn spend(&mut self, amount: usize) -> bool {
        self.effort = self.effort.saturating_sub(amount);
        self.effort > 0
    }

    /// Fills the layers, and gives the first in reading order.
    fn narrow(&mut self, codes: &[Code]) -> Vec<usize> {
        let field = self.field;
        self.layers.clear();
        let mut reached = field.cells[usize::from(codes[0])].clone();
        for &code in &codes[1..] {
            if !self.spend(reached.len()) {
                return Vec::new();
            }
            reached.retain(|&cell| field.near[cell] >> field.bits[usize::from(code)] & 1 == 1);
            let next = reached
                .iter()
                .flat_map(|&cell| field.neighbours(cell))
                .filter(|&next| field.codes[next] == code);
            let next: FxHashSet<usize> = next.collect();
            self.layers.push(
                std::mem::replace(&mut reached, next.into_iter().collect())
                    .into_iter()
                    .collect(),
            );
        }
        self.layers.push(reached.into_iter().collect());
        for index in (1..codes.len()).rev() {
            let (earlier, later) = self.layers.split_at_mut(index);
            earlier[index - 1]
                .retain(|&cell| field.neighbours(cell).any(|next| later[0].contains(&next)));
        }
        let mut starts: Vec<usize> = self.layers[0].iter().copied().collect();
        starts.sort_unstable();
        starts
    }

    /// False to stop the whole walk.
    fn enter(
        &mut self,
        cell: usize,
        codes: &[Code],
        visit: &mut dyn FnMut(&[usize]) -> bool,
    ) -> bool {
        self.path.push(cell);
        self.is_used[cell] = true;
        let (field, done) = (self.field, self.path.len());
        let goes_on = if done == codes.len() {
            visit(&self.path)
        } else if codes.len() - done >= WORTH_A_FLOOD && !self.can_reach(cell, &codes[done..]) {
            self.effort > 0
        } else {
            let ways_on = |from: usize, index: usize| {
                let fits = |next: &usize| {
                    self.layers
                        .get(index)
                        .is_some_and(|layer| layer.contains(next))
                };
                field
                    .neighbours(from)
                    .filter(fits)
                    .filter(|&next| !self.is_used[next])
                    .collect::<Vec<_>>()
            };
            let mut ways = ways_on(cell, done);
            if ways.len() > 1 {
                ways.sort_by_cached_key(|&next| ways_on(next, done + 1).len());
            }
            self.spend(field.steps.len() * (1 + ways.len()))
                && ways.into_iter().all(|next| self.enter(next, codes, visit))
        };
        self.is_used[cell] = false;
        self.path.pop();
        goes_on
    }

    /// Whether enough of each of these letters is joined to `cell` by free cells that hold them.
    fn can_reach(&mut self, cell: usize, codes: &[Code]) -> bool {
        let mut needed = FxHashMap::<Code, usize>::default();
        codes
            .iter()
            .for_each(|&code| *needed.entry(code).or_default() += 1);
        let (mut flooded, mut next, mut lacking) = (vec![cell], 0, codes.len());
        while let Some(&from) = flooded
            .get(next)
            .filter(|_| lacking > 0 && next < 4 * codes.len())
        {
            for near in self.field.neighbours(from) {
                if let Some(count) = needed
                    .get_mut(&self.field.codes[near])
                    .filter(|_| !self.is_used[near])
                {
                    (lacking, *count) =
                        (lacking - usize::from(*count > 0), count.saturating_sub(1));
                    self.is_used[near] = true;
                    flooded.push(near);
                }
            }
            next += 1;
        }
        flooded[1..]
            .iter()
            .for_each(|&near| self.is_used[near] = false);
        // A flood that is still spreading is no dead end.
        self.spend(codes.len() + next * self.field.steps.len())
            && (lacking == 0 || next < flooded.len())
    }
}
