//! A tab of a spreadsheet. Only its filled cells are kept, so empty space costs nothing.

use std::sync::Arc;

use super::lines::Lines;
use crate::base::memory;
use crate::read::error::ReadError;
use crate::read::fate::Why;
use crate::read::sheet::{Kind, Origin};
use crate::read::source::flow::{Budget, Flow};

const MOST_CELLS: usize = 1_500_000;
/// More empty rows or columns than this part one island of cells from another.
const FAR: usize = 100;
/// An island of so few cells, beside a larger one, was typed by accident.
const STRAY_CELLS: usize = 2;
/// More empty rows than this look no different to the grid's finder.
const LONGEST_GAP: usize = 3;

/// Rows and columns count from 1.
pub struct FilledCell {
    pub row: usize,
    pub col: usize,
    pub text: String,
    pub unseen: Option<Why>,
}

#[derive(Default)]
pub struct Tab {
    pub name: Arc<str>,
    pub is_hidden: bool,
    pub rows: Lines,
    pub cols: Lines,
    /// The first and last row and column of each merged cell.
    pub merges: Vec<[(usize, usize); 2]>,
    pub cells: Vec<FilledCell>,
}

impl Tab {
    /// A blank cell is not kept.
    pub fn put(&mut self, cell: FilledCell, budget: &mut Budget) -> Result<(), ReadError> {
        let is_filled = !cell.text.trim().is_empty();
        budget.spend(is_filled.into(), cell.text.len())?;
        match is_filled {
            false => Ok(()),
            true if self.cells.len() == MOST_CELLS => Err(ReadError::TooManyCells(MOST_CELLS)),
            true => Ok(memory::push(&mut self.cells, cell)?),
        }
    }

    /// The cells must be in order.
    fn mark_hidden(&mut self, budget: &mut Budget) -> Result<(), ReadError> {
        let last_row = self.cells.last().map_or(0, |cell| cell.row);
        for &[(top, left), (bottom, right)] in &self.merges {
            for row in top..=bottom.min(last_row) {
                let index = |col| {
                    self.cells
                        .partition_point(|cell| (cell.row, cell.col) < (row, col))
                };
                let covered = index(left + usize::from(row == top))..index(right + 1);
                budget.spend(1 + covered.len(), 0)?;
                covered.for_each(|index| self.cells[index].unseen = Some(Why::Hidden));
            }
        }
        for cell in &mut self.cells {
            let shown = self.rows.shown(cell.row).and(self.cols.shown(cell.col));
            if self.is_hidden || shown.is_none() {
                cell.unseen = Some(Why::Hidden);
            }
        }
        Ok(())
    }

    fn hide_spacers(&mut self) {
        let seen = self.cells.iter().filter(|cell| cell.unseen.is_none());
        self.rows
            .hide_spacers(seen.clone().map(|cell| (cell.row, cell.text.as_str())));
        self.cols
            .hide_spacers(seen.map(|cell| (cell.col, cell.text.as_str())));
    }

    fn row(&self, cell: &FilledCell) -> usize {
        self.rows.shown(cell.row).unwrap_or(0)
    }

    fn col(&self, cell: &FilledCell) -> usize {
        self.cols.shown(cell.col).unwrap_or(0)
    }

    fn write(mut self, is_named: bool, flow: &mut Flow) -> Result<(), ReadError> {
        self.cells.sort_by_key(|cell| (cell.row, cell.col));
        self.mark_hidden(&mut flow.budget)?;
        self.hide_spacers();
        let name = (is_named || self.is_hidden).then(|| self.name.clone());
        let origin = |row, col| Origin::Cell {
            tab: name.clone(),
            row,
            col,
        };
        let mut seen = Vec::new();
        for cell in &self.cells {
            match cell.unseen {
                Some(why) => {
                    flow.writer
                        .sheet
                        .leave_out(origin(cell.row, cell.col), why, &cell.text)
                }
                None => seen.push(cell),
            }
        }
        let islands = self.islands(&mut seen);
        let has_mainland = islands.iter().any(|island| island.len() > STRAY_CELLS);
        for island in islands {
            if has_mainland && island.len() <= STRAY_CELLS {
                for FilledCell { row, col, text, .. } in island.iter() {
                    flow.writer
                        .sheet
                        .leave_out(origin(*row, *col), Why::FarAway, text);
                }
                continue;
            }
            let (left, right) = (island[0], island[island.len() - 1]);
            let width = self.col(right) - self.col(left) + 1;
            island.sort_by_key(|cell| cell.row);
            flow.writer.gap()?;
            let mut above = self.row(island[0]);
            for cells in island.chunk_by(|a, b| a.row == b.row) {
                let row = cells[0].row;
                flow.budget.spend(0, width)?;
                let (sheet, mut texts) = (&mut flow.writer.sheet, vec![""; width]);
                let gap = (self.row(cells[0]) - above)
                    .saturating_sub(1)
                    .min(LONGEST_GAP);
                sheet.begin(origin(row - gap, left.col), Kind::Table);
                (0..gap).try_for_each(|_| sheet.push(String::new()))?;
                cells
                    .iter()
                    .for_each(|cell| texts[self.col(cell) - self.col(left)] = &cell.text);
                sheet.push_row(&texts)?;
                above = self.row(cells[0]);
            }
        }
        Ok(())
    }

    /// `cells` come in the order of their rows. Each island is in the order of its columns.
    fn islands<'c, 't>(&self, cells: &'c mut [&'t FilledCell]) -> Vec<&'c mut [&'t FilledCell]> {
        let mut islands = Vec::new();
        for band in cells.chunk_by_mut(|a, b| self.row(b) - self.row(a) <= FAR) {
            band.sort_by_key(|cell| cell.col);
            islands.extend(band.chunk_by_mut(|a, b| self.col(b) - self.col(a) <= FAR));
        }
        islands
    }
}

/// The tabs, one below the other.
pub fn write(tabs: Vec<Tab>, flow: &mut Flow) -> Result<(), ReadError> {
    let are_named = tabs.iter().filter(|tab| !tab.is_hidden).count() > 1;
    tabs.into_iter()
        .try_for_each(|tab| tab.write(are_named, flow))
}
