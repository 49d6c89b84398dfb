//! The numbers or letters that label a grid's rows and columns.

use super::cluster::{Axis, Bounds, CellGlyph, Cluster};

/// Takes off the rulers that are in the grid's own type.
pub fn take<'a>(cluster: &mut Cluster<'a>) -> Vec<CellGlyph<'a>> {
    let digits = cluster.cells().filter(is_number).count();
    // Only both rulers together, with their empty corner, tell `A B C` from a row of letters.
    let has_both = cluster.rows.split_first().is_some_and(|(top, rest)| {
        let side: Vec<CellGlyph> = rest.iter().map(|row| row[0]).collect();
        counts_up(top)
            && counts_up(&side)
            && side.iter().all(|own| own.glyph.right < top[0].glyph.left)
    });
    let is_of_letters = 2 * digits < cluster.count();
    let is_ruler = |cells: &[CellGlyph]| {
        counts_up(cells) && (has_both || is_of_letters && cells.iter().all(is_number))
    };
    let mut rulers = Vec::new();
    if cluster.rows.first().is_some_and(|top| is_ruler(top)) {
        rulers.extend(cluster.rows.remove(0));
    }
    rulers.extend(
        cluster
            .rows
            .pop_if(|bottom| is_ruler(bottom))
            .into_iter()
            .flatten(),
    );
    let ends: [fn(&[CellGlyph]) -> usize; 2] = [|_| 0, |row| row.len() - 1];
    for end in ends {
        if is_ruler(
            &cluster
                .rows
                .iter()
                .map(|row| row[end(row)])
                .collect::<Vec<_>>(),
        ) {
            rulers.extend(cluster.rows.iter_mut().map(|row| row.remove(end(row))));
            cluster.rows.retain(|row| !row.is_empty());
        }
    }
    rulers
}

/// The rulers in any other type, among the pieces that are `near` a grid.
pub fn beside<'a>(grid: Bounds, near: &[CellGlyph<'a>]) -> Vec<CellGlyph<'a>> {
    let mut rulers = Vec::new();
    for (outward, along) in [(Axis::Down, Axis::Across), (Axis::Across, Axis::Down)] {
        let (start, end) = grid.ends(outward);
        for strip in [f32::MIN..start, end..f32::MAX] {
            let is_in_strip = |cell: &CellGlyph| strip.contains(&outward.middle(cell.glyph));
            let mut side: Vec<CellGlyph> = near.iter().copied().filter(is_in_strip).collect();
            side.retain(|cell| rank(cell).is_some() && grid.distance(cell.glyph, along) < 0.0);
            side.sort_by(|a, b| along.middle(a.glyph).total_cmp(&along.middle(b.glyph)));
            if counts_up(&side) {
                rulers.append(&mut side);
            }
        }
    }
    rulers
}

fn is_number(cell: &CellGlyph) -> bool {
    cell.glyph.text.bytes().all(|byte| byte.is_ascii_digit())
}

/// 1 for `1` and for `A`.
fn rank(cell: &CellGlyph) -> Option<u32> {
    match *cell.glyph.text.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            Some((letter.to_ascii_lowercase() - b'a' + 1).into())
        }
        _ => cell.glyph.text.parse().ok(),
    }
}

fn counts_up(cells: &[CellGlyph]) -> bool {
    let from = |first: u32| {
        cells
            .iter()
            .zip(first..)
            .all(|(cell, own)| rank(cell) == Some(own))
    };
    cells.len() > 1 && (from(0) || from(1))
}
