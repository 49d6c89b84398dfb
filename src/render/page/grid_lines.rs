//! The lines that are drawn in and round a grid.

use crate::puzzle::{Direction, Position, WordSearch};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GridLines {
    Plain,
    Box,
    Lines,
    Outline,
}

impl GridLines {
    /// A frame, unless the grid has a shape.
    pub fn usual(grid: &WordSearch) -> Self {
        if grid.positions().all(|at| grid.letter(at).is_some()) {
            Self::Box
        } else {
            Self::Plain
        }
    }

    /// Whether a line runs along this side of a cell.
    pub fn borders(self, grid: &WordSearch, at: Position, side: Direction) -> bool {
        let beyond = at.step(side, 1);
        let is_letter = |at: Position| grid.contains(at) && grid.letter(at).is_some();
        match self {
            Self::Plain => false,
            Self::Box => !grid.contains(beyond),
            Self::Lines => is_letter(at) || is_letter(beyond),
            Self::Outline => is_letter(at) != is_letter(beyond),
        }
    }
}
