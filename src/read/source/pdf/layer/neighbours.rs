//! With several puzzles on a page, which is the first, and where its part of the page ends.

use super::cluster::{Axis, Bounds};
use super::lattice::Lattice;
use crate::read::source::pdf::glyph::Glyph;

/// Text keeps some way from its own grid, so a gap beside a grid counts for only this share.
const BESIDE_A_GRID: f32 = 0.5;
/// A line with this share of its length on the first puzzle's side is shared, like a page's title.
const SHARED: f32 = 0.25;

/// The leftmost of the top row of grids.
pub fn take_first<'a>(grids: &mut Vec<Lattice<'a>>) -> Option<Lattice<'a>> {
    let bottom = grids
        .iter()
        .map(|grid| grid.bounds.down.1)
        .fold(f32::MAX, f32::min);
    let top_row = grids
        .iter()
        .map(|grid| grid.bounds)
        .enumerate()
        .filter(|(_, own)| own.down.0 < bottom);
    let (first, _) = top_row.min_by(|(_, a), (_, b)| a.across.0.total_cmp(&b.across.0))?;
    Some(grids.remove(first))
}

/// Takes out the lines that go with the `others`.
pub fn take_their_lines(first: &Lattice, others: &[Lattice], lines: &mut Vec<Glyph>) -> Vec<Glyph> {
    // A puzzle and its key may share one list.
    let others = others
        .iter()
        .filter(|other| !is_key(other, first))
        .map(|other| other.bounds);
    let mut theirs = Vec::new();
    for (axis, sideways) in [(Axis::Across, Axis::Down), (Axis::Down, Axis::Across)] {
        let is_next = |other: &Bounds| {
            other.ends(axis).0 > first.bounds.ends(axis).1
                && (axis == Axis::Down || other.down.0 < first.bounds.down.1)
        };
        let next = others
            .clone()
            .filter(is_next)
            .min_by(|a, b| a.ends(axis).0.total_cmp(&b.ends(axis).0));
        let Some(next) = next else { continue };
        let in_the_way = lines
            .iter()
            .filter(|line| axis == Axis::Down || first.bounds.distance(line, sideways) < 0.0);
        let border = border(
            first.bounds.ends(axis),
            next.ends(axis),
            in_the_way.map(|line| axis.ends(line)).collect(),
        );
        theirs.extend(lines.extract_if(.., |line| {
            let (start, end) = axis.ends(line);
            start + SHARED * (end - start) > border
        }));
    }
    theirs
}

fn is_key(key: &Lattice, puzzle: &Lattice) -> bool {
    let mut pairs = key.texts().flatten().zip(puzzle.texts().flatten());
    key.rows.len() == puzzle.rows.len()
        && pairs
            .all(|(shown, own)| !crate::text::has_letter(shown) || shown.eq_ignore_ascii_case(own))
}

/// The middle of the widest gap between two grids. Each argument is where things start and end.
fn border(first: (f32, f32), next: (f32, f32), mut lines: Vec<(f32, f32)>) -> f32 {
    // If text follows the next grid and none leads the first, all between is the first one's.
    let leads = lines.iter().any(|line| line.1 < first.0);
    let follows = lines.iter().any(|line| line.0 > next.1);
    lines.retain(|line| line.0 > first.1 && line.1 < next.0);
    lines.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut reached, mut widest) = (first.1, (0.0, first.1.midpoint(next.0)));
    for &(start, end) in lines.iter().chain([&next]) {
        let weight = match (reached == first.1, start == next.0) {
            (true, false) if follows => 0.0,
            (false, true) if follows && !leads => 1.0,
            (false, false) => 1.0,
            _ => BESIDE_A_GRID,
        };
        if weight * (start - reached) > widest.0 {
            widest = (weight * (start - reached), reached.midpoint(start));
        }
        reached = reached.max(end);
    }
    widest.1
}
