//! Closes the gap that a page break leaves in a grid.

use super::block::Block;
use crate::read::fate::Why;
use crate::read::source::split_grid::{FEWEST_COLUMNS, RowShape};
use crate::text;

/// Rows of letters that follow each other, by their places among the blocks.
struct Run {
    shape: RowShape,
    rows: Vec<usize>,
}

pub fn mend_grids(blocks: &mut [Block]) {
    if !blocks.iter().any(|block| matches!(block, Block::PageBreak)) {
        return;
    }
    let mut above: Option<Run> = None;
    for below in runs(blocks) {
        if !above.as_mut().is_some_and(|above| join(blocks, above, &below)) {
            above = Some(below);
        }
    }
}

fn runs(blocks: &[Block]) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    let mut last_shape = None;
    for (index, block) in blocks.iter().enumerate().filter(|(_, block)| !block.takes_no_room()) {
        let shape = shape(block);
        match (shape, runs.last_mut()) {
            (Some(_), Some(run)) if shape == last_shape => run.rows.push(index),
            (Some(shape), _) => runs.push(Run { shape, rows: vec![index] }),
            (None, _) => {}
        }
        last_shape = shape;
    }
    runs
}

fn shape(block: &Block) -> Option<RowShape> {
    let cells: Vec<&str> = match block {
        Block::Line(_, line) => line.split_whitespace().collect(),
        Block::Row(cells) => cells.iter().map(|cell| cell.trim()).collect(),
        _ => return None,
    };
    if let [word] = cells[..] {
        return RowShape::packed(word);
    }
    // A cell may hold `Qu`, or a row's number.
    let is_short = |cell: &&str| text::letters(cell).nth(2).is_none();
    let is_row = cells.len() >= FEWEST_COLUMNS && cells.iter().all(is_short);
    is_row.then_some(RowShape { cols: cells.len(), is_packed: false })
}

/// Adds `below` to `above` if only a page break parts them, and they are one grid.
fn join(blocks: &mut [Block], above: &mut Run, below: &Run) -> bool {
    let between = above.rows[above.rows.len() - 1] + 1..below.rows[0];
    let is_same_kind = blocks[above.rows[0]].is_row() == blocks[below.rows[0]].is_row();
    if above.shape != below.shape || !is_same_kind || !is_only_a_break(&blocks[between.clone()]) {
        return false;
    }
    let (header, rows) = below.rows.split_at(usize::from(repeats_header(blocks, above, below)));
    if !above.shape.is_one_grid(above.rows.len(), rows.len()) {
        return false;
    }
    for block in blocks[between].iter_mut().filter(|block| block.is_blank()) {
        *block = Block::PageBreak;
    }
    for &index in header {
        blocks[index] = Block::LeftOut(Why::PageFurniture, blocks[index].text());
    }
    above.rows.extend(rows);
    true
}

fn is_only_a_break(between: &[Block]) -> bool {
    between.iter().any(|block| matches!(block, Block::PageBreak))
        && between.iter().all(|block| block.is_blank() || block.takes_no_room())
}

/// If the second row comes again too, it is the grid's key.
fn repeats_header(blocks: &[Block], above: &Run, below: &Run) -> bool {
    let row = |run: &Run, row: usize| run.rows.get(row).map(|&index| blocks[index].text());
    let is_over_a_table = blocks[below.rows[0]].is_row() && below.rows.len() > 1;
    is_over_a_table && row(above, 0) == row(below, 0) && row(above, 1) != row(below, 1)
}
