//! Finds the grid in a picture: tries each way to tell ink from paper until a lattice reads cleanly.

use super::blobs::{self, Blob, Recipe};
use super::cell::{Cell, clarity};
use super::cutter::Cutter;
use super::geometry::percentile;
use super::lattice::{self, Lattice};
use super::network::Network;
use super::outline::{self, FEWEST_CELLS};
use super::plane::Plane;
use crate::base::progress::Progress;

/// Blur, cut, reach in strokes, and whether it is ruled. Each is tried for dark letters and for
/// light ones, until a grid reads cleanly.
const RECIPES: [(usize, f32, usize, bool); 5] = [
    (0, 0.45, 1, false),
    (3, 0.5, 1, true),
    (0, 0.65, 1, false),
    (12, 0.4, 1, false),
    (3, 0.5, 3, true),
];
pub const PLANS: usize = 2 * RECIPES.len();

/// An upright grid of cells.
pub struct Cells {
    /// With dark letters.
    pub plane: Plane,
    pub recipe: Recipe,
    pub network: Network,
    pub cols: usize,
    pub cells: Vec<Cell>,
    /// In pixels.
    pub capital: f32,
    pub has_another_grid: bool,
}

pub fn find(plane: Plane, progress: &Progress) -> Option<Cells> {
    /// The best-filled lattice may be the list, or a pattern.
    const LATTICES_READ: usize = 2;
    let (network, unit) = (Network::for_cells(), stroke(&plane));
    let mut planes = [plane.inverted(), plane];
    if !has_light_letters(&planes[1]) {
        planes.reverse();
    }
    let mut best: Option<(f32, Cutter, usize, Recipe)> = None;
    let mut has_another_grid = false;
    for plan in 0..PLANS {
        let ((blur, cut, reach, is_ruled), plane) = (RECIPES[plan / 2], &planes[plan % 2]);
        let recipe = Recipe { blur, cut, reach: reach * unit, is_ruled };
        let mut is_done = false;
        let lattices = lattice::find(&letter_sized(blobs::find(plane, recipe), plane));
        let are_twins = matches!(&lattices[..], [one, other, ..] if one.is_twin(other));
        for lattice in lattices.into_iter().take(LATTICES_READ) {
            let to_beat = best.as_ref().map_or(0.0, |best| best.0);
            if lattice.core.score <= to_beat || lattice.members.len() < FEWEST_CELLS {
                continue;
            }
            let Some((clarity, cutter)) = Cutter::upright(lattice, plane, &network) else {
                continue;
            };
            let score = score(&cutter.lattice, clarity);
            if score > to_beat && clarity > clarity::PRINT {
                is_done = clarity > clarity::CLEAR && is_whole(&cutter.lattice);
                (best, has_another_grid) = (Some((score, cutter, plan % 2, recipe)), are_twins);
            }
        }
        progress.advance(1);
        if is_done {
            break;
        }
    }
    let (_, cutter, polarity, recipe) = best?;
    let plane = planes.into_iter().nth(polarity)?;
    let (cols, cells) = outline::grid(&cutter, &plane, &network)?;
    let capital = cutter.capital * percentile(cells.iter().map(|cell| cell.frame.pitch()), 0.5);
    Some(Cells { plane, recipe, network, cols, cells, capital, has_another_grid })
}

/// Half the width of the thickest stroke that is likely, in pixels.
fn stroke(plane: &Plane) -> usize {
    /// Ten bold letters across the picture have strokes of about twice this part of it.
    const PARTS: usize = 90;
    const THINNEST: usize = 4;
    (plane.long_side() / PARTS).max(THINNEST)
}

/// How well filled a lattice is, less for poor clarity.
fn score(lattice: &Lattice, clarity: f32) -> f32 {
    /// Lifts the curve to 1 at a clarity of 0.86, above which only the size counts.
    const LIFT: f32 = 0.3;
    lattice.core.score * (clarity * (clarity + LIFT)).min(1.0)
}

/// Whether a lattice is so large and full that no other recipe would better it.
fn is_whole(Lattice { core, members }: &Lattice) -> bool {
    /// Cells. Less than 7x7 may be a corner of the grid.
    const FEWEST: usize = 49;
    const LEAST_PERCENT: usize = 97;
    let alone = core.keys().filter_map(|key| members.get(&key)).filter(|member| !member.is_crowded);
    let alone = alone.count();
    alone >= FEWEST && alone * 100 > core.keys().count() * LEAST_PERCENT
}

/// Letters are the smaller part of their surroundings, so they are what differs most from the mean.
fn has_light_letters(plane: &Plane) -> bool {
    /// In pixels: a few letters wide.
    const BLOCK: usize = 64;
    /// One block in so many is enough, and a prime does not fall in step with the rows.
    const SAMPLED: usize = 7;
    let skew = |block: &[u8]| {
        let mean = block.iter().map(|&pixel| f32::from(pixel)).sum::<f32>() / block.len() as f32;
        block.iter().map(|&pixel| (f32::from(pixel) - mean).powi(3)).sum::<f32>()
    };
    plane.pixels.chunks(BLOCK).step_by(SAMPLED).map(skew).sum::<f32>() > 0.0
}

fn letter_sized(mut blobs: Vec<Blob>, plane: &Plane) -> Vec<Blob> {
    /// In pixels: anything smaller cannot be read.
    const LEAST_SIZE: f32 = 7.0;
    const LEAST_AREA: f32 = 10.0;
    /// More than the letters of a 100x100 grid and its list.
    const MOST_BLOBS: usize = 15_000;
    let largest = plane.long_side() as f32 / FEWEST_CELLS.isqrt() as f32;
    blobs.retain(|blob| (LEAST_SIZE..largest).contains(&blob.size()) && blob.area >= LEAST_AREA);
    if blobs.len() > MOST_BLOBS {
        blobs.sort_by(|a, b| b.area.total_cmp(&a.area));
        blobs.truncate(MOST_BLOBS);
    }
    blobs
}
