//! Finds rows that were typed in a proportional font. Their columns do not line up, but each row
//! has as many letters as the next.

use std::collections::BTreeMap;

use super::blobs::{self, Blob};
use super::extent::Extent;
use super::geometry::{Point, percentile};
use super::lattice::{Lattice, Member};

/// The fewest rows, and letters in each, that will not be equal by chance.
const SMALLEST: usize = 5;
/// Letters that a row may have too many or too few, where two touch or one is broken.
const MISCOUNT: usize = 2;

pub fn find(blobs: &[Blob]) -> Option<Lattice> {
    let mut rows = blobs::chains(blobs.to_vec(), blobs::SPACED);
    rows.retain(|row| row.len() >= SMALLEST);
    rows.sort_by(|a, b| a[0].centre.y.total_cmp(&b[0].centre.y));
    let count = |cols: usize| rows.iter().filter(|row| row.len() == cols).count();
    let cols = rows
        .iter()
        .map(Vec::len)
        .max_by_key(|&cols| cols * count(cols))?;
    let runs = rows.split(|row| row.len().abs_diff(cols) > MISCOUNT);
    let rows = runs.flat_map(evenly_spaced).max_by_key(|run| run.len())?;
    let whole: Vec<&Vec<Blob>> = rows.iter().filter(|row| row.len() == cols).collect();
    let widths: Vec<f32> = whole
        .iter()
        .map(|row| row[cols - 1].centre.x - row[0].centre.x)
        .collect();
    let across = percentile(widths.iter().copied(), 0.5) / (cols - 1) as f32;
    // Perspective changes the widths steadily. Typing makes a quarter of them jump by a quarter
    // cell.
    let jumps = widths
        .windows(3)
        .filter(|w| (w[0] + w[2] - 2.0 * w[1]).abs() * 4.0 > across);
    if whole.len() < SMALLEST.max(rows.len() * 2 / 3) || jumps.count() * 4 < whole.len() {
        return None;
    }
    let mut members = BTreeMap::new();
    for (row, blobs) in (0..).zip(rows) {
        let is_crowded = blobs.len() != cols;
        for (col, &blob) in (0..cols as i32).zip(blobs.iter().chain(blobs.iter().rev())) {
            members.insert((row, col), Member::new(blob, is_crowded));
        }
    }
    let slope = percentile(
        whole
            .iter()
            .map(|row| row[cols - 1].centre.y - row[0].centre.y),
        0.5,
    );
    let across = Point::new(across, slope / (cols - 1) as f32);
    let down = Point::new(-across.y, across.x) * (leading(rows) / across.length());
    let core = Extent {
        score: Lattice::core(&members).score,
        ..Extent::round(members.keys().copied(), 0)
    };
    Some(Lattice {
        members,
        core,
        ragged: Some([across, down]),
    })
}

fn step(above: &[Blob], below: &[Blob]) -> f32 {
    below[0].centre.y - above[0].centre.y
}

fn leading(rows: &[Vec<Blob>]) -> f32 {
    percentile(rows.windows(2).map(|pair| step(&pair[0], &pair[1])), 0.5)
}

/// Parts a title or a list from the grid, by a step a third longer or shorter than the usual one.
fn evenly_spaced(rows: &[Vec<Blob>]) -> impl Iterator<Item = &[Vec<Blob>]> {
    let usual = leading(rows);
    rows.chunk_by(move |above, below| (step(above, below) - usual).abs() * 3.0 < usual)
}
