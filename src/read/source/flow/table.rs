//! The items of a table as rows whose columns line up.

use super::budget::Budget;
use super::item::{FlowItem, Start};
use crate::read::error::ReadError;

/// In a table of so few rows, a cell of `SHORT_BLOCK` lines is a grid or a word bank.
const FEW_ROWS: usize = 3;
const SHORT_BLOCK: usize = 3;
/// No clue has so many lines, in a table of any length.
const LONG_BLOCK: usize = 8;

/// Whether the table only arranges the page.
pub fn is_layout(items: &[FlowItem]) -> bool {
    let (mut rows, mut cells, mut lines, mut most_lines) = (0, 0, 0, 0);
    for item in items {
        match item {
            FlowItem::Start(Start::Row) => rows += 1,
            FlowItem::Start(Start::Cell { .. }) => (cells, lines) = (cells + 1, 0),
            FlowItem::Line(_, text) if cells > 0 && !text.is_empty() => lines += 1,
            _ => {}
        }
        most_lines = most_lines.max(lines);
    }
    cells <= 1
        || most_lines
            >= if rows <= FEW_ROWS {
                SHORT_BLOCK
            } else {
                LONG_BLOCK
            }
}

/// Any caption, then the rows. What a merged cell covers is empty.
pub fn rows(items: Vec<FlowItem>, budget: &mut Budget) -> Result<Vec<FlowItem>, ReadError> {
    let (mut captions, mut rows, mut left_out) = (Vec::new(), Vec::new(), Vec::new());
    let (mut cells, mut row, mut col, mut is_in_cell) = (Vec::<String>::new(), 0, 0, false);
    // For each column, the first row that no cell from above reaches into.
    let mut free_from: Vec<usize> = Vec::new();
    for item in items.into_iter().chain([FlowItem::Start(Start::Row)]) {
        match item {
            FlowItem::Start(Start::Row) => {
                rows.extend((!cells.is_empty()).then(|| FlowItem::Row(std::mem::take(&mut cells))));
                rows.append(&mut left_out);
                (row, col, is_in_cell) = (row + 1, 0, false);
            }
            FlowItem::Start(Start::Cell { cols, rows }) => {
                while free_from.get(col).is_some_and(|&free| free > row) {
                    col += 1;
                }
                budget.spend(col - cells.len(), 0)?;
                cells.resize(col + 1, String::new());
                if rows > 1 {
                    budget.spend(cols, 0)?;
                    free_from.resize(free_from.len().max(col + cols), 0);
                    free_from[col..col + cols].fill(row + rows);
                }
                (col, is_in_cell) = (col + cols, true);
            }
            FlowItem::Start(Start::Caption) => is_in_cell = false,
            FlowItem::Line(_, text) if text.is_empty() => {}
            FlowItem::Line(kind, text) => match cells.last_mut().filter(|_| is_in_cell) {
                Some(cell) if cell.is_empty() => *cell = text,
                Some(cell) => cell.extend(["\n", &text]),
                None => captions.push(FlowItem::Line(kind, text)),
            },
            FlowItem::LeftOut(..) => left_out.push(item),
            FlowItem::PageBreak if rows.is_empty() => captions.push(item),
            FlowItem::Gap | FlowItem::Row(_) | FlowItem::PageBreak => {}
        }
    }
    captions.append(&mut rows);
    Ok(captions)
}
