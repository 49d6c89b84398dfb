//! What a list is read with.

use super::wishes::Wishes;
use crate::read::evidence::Evidence;
use crate::read::line::Line;
use crate::read::sheet::{Kind, Sheet};

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub sheet: &'a Sheet,
    pub evidence: &'a Evidence<'a>,
    pub wishes: &'a Wishes,
}

impl Context<'_> {
    pub fn has_grid(self) -> bool {
        self.evidence.grid.is_some()
    }

    /// Whether the source has cut this line into cells already, with a tab after each.
    pub fn has_own_cells(self, line: Line) -> bool {
        matches!(self.sheet.kind(line.index), Kind::Table | Kind::Header)
    }
}
