//! Finds the grid in a picture: tries each way to tell ink from paper until a lattice reads
//! cleanly.

use super::blobs::{self, Recipe};
use super::cell::clarity;
use super::cutter::Cutter;
use super::lattice::{self, Lattice};
use super::network::Network;
use super::outline::FEWEST_CELLS;
use super::plane::Plane;
use super::ragged;
use super::survey::Survey;
use super::typeface::Typeface;
use crate::base::progress::Progress;

/// Blur, cut, reach in strokes, and whether it is ruled. Each is tried on each view of the
/// picture, until a grid reads cleanly.
const RECIPES: [(usize, f32, usize, bool); 5] = [
    (0, 0.45, 1, false),
    (3, 0.5, 1, true),
    (0, 0.65, 1, false),
    (12, 0.4, 1, false),
    (3, 0.5, 3, true),
];
/// The views: the negative, the picture with its colours bleached, the picture, and the picture by
/// how far each colour is from the usual one. Those by colour take only the first two recipes.
const NEGATIVE: usize = 0;
const BLEACHED: usize = 1;
const GREY: usize = 2;
const BY_HUE: usize = 3;
pub const PLANS: usize = 4 * RECIPES.len();

/// The lattice that reads best, and the view of the picture in which it does.
pub struct Sighting {
    /// With dark letters.
    plane: Plane,
    bleached: Option<Plane>,
    network: Network,
    cutter: Cutter,
    pub recipe: Recipe,
    pub has_another_grid: bool,
}

impl Sighting {
    pub fn survey(&self) -> Survey<'_> {
        let mut survey = Survey {
            cutter: self.cutter.clone(),
            plane: &self.plane,
            bleached: self.bleached.as_ref(),
            network: &self.network,
            cells: Default::default(),
            typeface: Typeface::of(std::iter::empty()),
        };
        survey.read_all();
        survey
    }
}

/// The best lattice so far, and how it was found.
struct Best {
    score: f32,
    cutter: Cutter,
    view: usize,
    recipe: Recipe,
    is_final: bool,
    has_twin: bool,
}

pub fn find(
    plane: Plane,
    [bleached, by_hue]: [Option<Plane>; 2],
    progress: &Progress,
) -> Option<Sighting> {
    let (network, stroke, is_light) = (
        Network::for_cells(),
        plane.stroke(),
        plane.has_light_letters(),
    );
    let mut views = [Some(plane.inverted()), bleached, Some(plane), by_hue];
    let order = if is_light {
        [NEGATIVE, GREY, BLEACHED, BY_HUE]
    } else {
        [GREY, BLEACHED, NEGATIVE, BY_HUE]
    };
    let mut best: Option<Best> = None;
    for (index, view) in (0..RECIPES.len()).flat_map(|index| order.map(|view| (index, view))) {
        let is_wanted = best.as_ref().is_none_or(|best| !best.is_final)
            && (index < 2 || [GREY, NEGATIVE].contains(&view));
        if let Some(plane) = views[view].as_ref().filter(|_| is_wanted) {
            let (blur, cut, reach, is_ruled) = RECIPES[index];
            let recipe = Recipe {
                blur,
                cut,
                reach: reach * stroke,
                is_ruled,
            };
            improve(&mut best, plane, view, recipe, &network);
        }
        progress.advance(1);
    }
    let Best {
        cutter,
        view,
        recipe,
        has_twin: has_another_grid,
        ..
    } = best?;
    // Bleaching is for the cells that a pen has crossed. It would wipe out a coloured list.
    let plane = views[if view == BLEACHED { GREY } else { view }].take()?;
    let bleached = views[BLEACHED]
        .take()
        .filter(|_| [GREY, BLEACHED].contains(&view));
    Some(Sighting {
        plane,
        bleached,
        network,
        cutter,
        recipe,
        has_another_grid,
    })
}

fn improve(best: &mut Option<Best>, plane: &Plane, view: usize, recipe: Recipe, network: &Network) {
    /// The best-filled lattice may be the list, or a pattern.
    const LATTICES_READ: usize = 2;
    /// Cells. No one would correct so many, and each takes seven looks.
    const MOST_UNCLEAR: f32 = 600.0;
    let blobs = blobs::letter_sized(plane, recipe);
    let lattices = lattice::find(&blobs);
    let has_twin = matches!(&lattices[..], [one, other, ..] if one.is_twin(other));
    for lattice in lattices
        .into_iter()
        .take(LATTICES_READ)
        .chain(ragged::find(&blobs))
    {
        let to_beat = best.as_ref().map_or(0.0, |best| best.score);
        if lattice.core.score <= to_beat || lattice.members.len() < FEWEST_CELLS {
            continue;
        }
        let Some((clarity, cutter)) = Cutter::upright(lattice, plane, network) else {
            continue;
        };
        let bent = cutter
            .lattice
            .core
            .keys()
            .filter(|&key| cutter.is_bent(key))
            .count();
        let score = score(&cutter.lattice, clarity) - bent as f32;
        let unclear = (1.0 - clarity) * cutter.lattice.members.len() as f32;
        if score > to_beat && clarity > clarity::PRINT && unclear < MOST_UNCLEAR {
            let is_final = bent == 0 && is_enough(&cutter.lattice, clarity);
            *best = Some(Best {
                score,
                cutter,
                view,
                recipe,
                is_final,
                has_twin,
            });
        }
    }
}

/// How well filled a lattice is, less for poor clarity.
fn score(lattice: &Lattice, clarity: f32) -> f32 {
    /// Lifts the curve to 1 at a clarity of 0.86, above which only the size counts.
    const LIFT: f32 = 0.3;
    lattice.core.score * (clarity * (clarity + LIFT)).min(1.0)
}

/// Whether no other recipe would do better. The survey of a very clear lattice fills its gaps.
fn is_enough(Lattice { core, members, .. }: &Lattice, clarity: f32) -> bool {
    /// Cells. Less than 7x7 may be a corner of the grid.
    const FEWEST: usize = 49;
    let least_percent = if clarity > clarity::CERTAIN { 70 } else { 97 };
    let alone = core
        .keys()
        .filter_map(|key| members.get(&key))
        .filter(|member| !member.is_crowded);
    let alone = alone.count();
    clarity > clarity::CLEAR && alone >= FEWEST && alone * 100 > core.keys().count() * least_percent
}
