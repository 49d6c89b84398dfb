//! The fallback for repetitive grids: Aho-Corasick, which reads each cell once per direction.
//! It keeps a state for every column or diagonal, so that it too can go row by row.

use std::ops::Range;

use aho_corasick::automaton::{Automaton as StateMachine, StateID};
use aho_corasick::{Anchored, dfa::DFA, nfa::contiguous::NFA};

use super::patterns::{Hit, Patterns};
use crate::base::progress::Progress;
use crate::puzzle::{Direction, Position, WordSearch};
use crate::text::Code;

/// A DFA is quicker to run, but its size grows with all the letters and its building time with
/// the square of the longest pattern.
const DFA_TOTAL_LETTERS: usize = 200_000;
const DFA_LONGEST_PATTERN: usize = 2_000;

pub enum Automaton {
    Table(DFA),
    Links(NFA),
}

/// The part of a search that is left to the automaton.
pub struct Task<'a> {
    pub grid: &'a WordSearch,
    pub patterns: &'a Patterns,
    pub directions: &'a [Direction],
    /// The cells, in reading order, at which the patterns may start.
    pub starts: Range<Position>,
    pub progress: &'a Progress,
}

impl Automaton {
    /// `None` if the patterns need more than its 2^31 states.
    pub fn new(grid: &WordSearch, patterns: &Patterns) -> Option<Self> {
        let bytes = |codes: &[Code]| -> Vec<u8> {
            if grid.has_wide_codes() {
                codes.iter().flat_map(|code| code.to_be_bytes()).collect()
            } else {
                codes.iter().map(|&code| code as u8).collect()
            }
        };
        let texts = patterns
            .list
            .iter()
            .map(|pattern| bytes(patterns.codes(pattern)));
        let small = patterns.total_len() <= DFA_TOTAL_LETTERS && !grid.has_wide_codes();
        if small && patterns.longest() <= DFA_LONGEST_PATTERN {
            DFA::builder()
                .prefilter(false)
                .build(texts)
                .ok()
                .map(Self::Table)
        } else {
            NFA::builder()
                .prefilter(false)
                .build(texts)
                .ok()
                .map(Self::Links)
        }
    }

    pub fn run(&self, task: &Task, report: &mut impl FnMut(Hit)) {
        match self {
            Self::Table(machine) => task.run(machine, report),
            Self::Links(machine) => task.run(machine, report),
        }
    }
}

impl Task<'_> {
    fn run(&self, machine: &impl StateMachine, report: &mut impl FnMut(Hit)) {
        let Ok(fresh) = machine.start_state(Anchored::No) else {
            return;
        };
        let Self { grid, starts, .. } = self;
        let lanes = |&direction: &Direction| {
            vec![
                fresh;
                if direction == Direction::E {
                    1
                } else {
                    grid.cols
                }
            ]
        };
        let mut states: Vec<Vec<StateID>> = self.directions.iter().map(lanes).collect();
        // A pattern that starts in the last row ends further down.
        let end = grid.rows.min(starts.end.row + self.patterns.longest() - 1);
        for row in starts.start.row..end {
            for (&direction, states) in self.directions.iter().zip(&mut states) {
                shift(states, direction, fresh);
                if direction != Direction::E || row < starts.end.row {
                    self.read_row(machine, row, direction, states, report);
                }
            }
            self.progress
                .advance(if row < starts.end.row { grid.cols } else { 0 });
        }
    }

    fn read_row(
        &self,
        machine: &impl StateMachine,
        row: usize,
        direction: Direction,
        states: &mut [StateID],
        report: &mut impl FnMut(Hit),
    ) {
        let (wide, lane_step) = (
            self.grid.has_wide_codes(),
            usize::from(direction != Direction::E),
        );
        for (col, &byte) in self.grid.low_bytes().row(row).iter().enumerate() {
            let (end, state) = (Position { row, col }, &mut states[col * lane_step]);
            // Matches are taken only after a cell's second byte, so none straddles two cells.
            if wide {
                *state = machine.next_state(Anchored::No, *state, (self.grid.code(end) >> 8) as u8);
            }
            *state = machine.next_state(Anchored::No, *state, byte);
            if !machine.is_match(*state) {
                continue;
            }
            for index in 0..machine.match_len(*state) {
                let pattern = &self.patterns.list[machine.match_pattern(*state, index).as_usize()];
                let start = end.step(direction.opposite(), pattern.len() - 1);
                if pattern.runs(direction) && self.starts.contains(&start) {
                    report(pattern.hit(start, direction));
                }
            }
        }
    }
}

/// Moves each state to the column where its line meets the next row; a new line starts afresh.
fn shift(states: &mut [StateID], direction: Direction, fresh: StateID) {
    let last = states.len() - 1;
    match direction {
        Direction::S => {}
        Direction::SW => {
            states.copy_within(1.., 0);
            states[last] = fresh;
        }
        _ => {
            states.copy_within(..last, 1);
            states[0] = fresh;
        }
    }
}
