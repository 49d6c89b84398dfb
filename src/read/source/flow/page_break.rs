//! Closes the gap that a page break leaves in a grid.

use super::item::FlowItem;
use crate::read::fate::Why;
use crate::read::source::split_grid::{FEWEST_COLUMNS, RowShape};
use crate::text;

/// Rows of letters that follow each other, by their places among the items.
struct Run {
    shape: RowShape,
    rows: Vec<usize>,
}

pub fn mend_grids(items: &mut [FlowItem]) {
    if !items.iter().any(|item| matches!(item, FlowItem::PageBreak)) {
        return;
    }
    let mut above: Option<Run> = None;
    for below in runs(items) {
        if !above
            .as_mut()
            .is_some_and(|above| join(items, above, &below))
        {
            above = Some(below);
        }
    }
}

fn runs(items: &[FlowItem]) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    let mut last_shape = None;
    for (index, item) in items
        .iter()
        .enumerate()
        .filter(|(_, item)| !item.takes_no_room())
    {
        let shape = shape(item);
        match (shape, runs.last_mut()) {
            (Some(_), Some(run)) if shape == last_shape => run.rows.push(index),
            (Some(shape), _) => runs.push(Run {
                shape,
                rows: vec![index],
            }),
            (None, _) => {}
        }
        last_shape = shape;
    }
    runs
}

fn shape(item: &FlowItem) -> Option<RowShape> {
    let cells: Vec<&str> = match item {
        FlowItem::Line(_, line) => line.split_whitespace().collect(),
        FlowItem::Row(cells) => cells.iter().map(|cell| cell.trim()).collect(),
        _ => return None,
    };
    if let [word] = cells[..] {
        return RowShape::packed(word);
    }
    // A cell may hold `Qu`, or a row's number.
    let is_short = |cell: &&str| text::letters(cell).nth(2).is_none();
    let is_row = cells.len() >= FEWEST_COLUMNS && cells.iter().all(is_short);
    is_row.then_some(RowShape {
        cols: cells.len(),
        is_packed: false,
    })
}

/// Adds `below` to `above` if only a page break parts them, and they are one grid.
fn join(items: &mut [FlowItem], above: &mut Run, below: &Run) -> bool {
    let between = above.rows[above.rows.len() - 1] + 1..below.rows[0];
    let is_same_kind = items[above.rows[0]].is_row() == items[below.rows[0]].is_row();
    if above.shape != below.shape || !is_same_kind || !is_only_a_break(&items[between.clone()]) {
        return false;
    }
    let (header, rows) = below
        .rows
        .split_at(usize::from(repeats_header(items, above, below)));
    if !above.shape.is_one_grid(above.rows.len(), rows.len()) {
        return false;
    }
    for item in items[between].iter_mut().filter(|item| item.is_blank()) {
        *item = FlowItem::PageBreak;
    }
    for &index in header {
        items[index] = FlowItem::LeftOut(Why::PageFurniture, items[index].text());
    }
    above.rows.extend(rows);
    true
}

fn is_only_a_break(between: &[FlowItem]) -> bool {
    between
        .iter()
        .any(|item| matches!(item, FlowItem::PageBreak))
        && between
            .iter()
            .all(|item| item.is_blank() || item.takes_no_room())
}

/// If the second row comes again too, it is the grid's key.
fn repeats_header(items: &[FlowItem], above: &Run, below: &Run) -> bool {
    let row = |run: &Run, row: usize| run.rows.get(row).map(|&index| items[index].text());
    let is_over_a_table = items[below.rows[0]].is_row() && below.rows.len() > 1;
    is_over_a_table && row(above, 0) == row(below, 0) && row(above, 1) != row(below, 1)
}
