//! Which of a lattice's cells are the grid: how far it reaches, and where its holes are.

use std::collections::BTreeSet;

use super::cell::{Cell, clarity};
use super::edges::{self, EdgeDoubt};
use super::extent::{Extent, Key};
use super::geometry::percentile;
use super::lattice::{self, beside};
use super::network::Network;
use super::plane::Plane;
use super::survey::Survey;

/// Fewer letters may stand in rows and columns by chance.
pub const FEWEST_CELLS: usize = 16;

struct Outline<'a> {
    survey: &'a Survey<'a>,
    extent: Extent,
    /// The places in it where no letter was seen.
    empty: BTreeSet<Key>,
}

/// An upright grid of cells.
pub struct Cells<'a> {
    /// With dark letters.
    pub plane: &'a Plane,
    pub network: &'a Network,
    pub cols: usize,
    /// In reading order.
    pub cells: Vec<Cell>,
    /// In pixels.
    pub capital: f32,
    pub edges: Vec<EdgeDoubt>,
}

/// `None` if this extent is no grid. What lies beyond a `settled` edge is known to be no part of
/// it.
pub fn grid<'a>(
    survey: &Survey<'a>,
    extent: &Extent,
    settled: &BTreeSet<Key>,
) -> Option<Cells<'a>> {
    let (extent, cutter) = (extent.clone(), &survey.cutter);
    let empty = extent.keys().filter(|&key| is_empty(survey, key)).collect();
    let outline = Outline {
        survey,
        extent,
        empty,
    };
    if outline.extent.keys().count() < FEWEST_CELLS || outline.is_prose() {
        return None;
    }
    let (holes, rows) = (outline.holes(), cutter.upright_rows(&outline.extent));
    // At a shape's rim, ink in step with letters on two sides may be one more letter.
    let is_rim = |key: Key| survey.has_blob(key) && outline.letters_beside(key) >= 2;
    let is_lost = |key: Key| outline.empty.contains(&key) && !holes.contains(&key);
    // What wipes out two letters side by side may have taken a stroke from the next.
    let is_wiped = |key: Key| is_lost(key) && beside(key).into_iter().any(is_lost);
    // With no blob to centre on, the network may have seen half of a neighbour.
    let is_loose = |key: Key| !survey.has_blob(key) && survey.clarity(key) < clarity::PERFECT;
    let is_suspect = |key: Key| {
        is_lost(key)
            || is_loose(key)
            || lattice::neighbours(key).any(is_wiped)
            || cutter.is_unsafe(key, survey.plane)
            || outline.is_by_a_stray(key, settled)
    };
    let cell = |&key: &Key| {
        let blank = || {
            Cell::blank(
                cutter.turned(cutter.frame(key)),
                survey.network.classes.len(),
            )
        };
        Cell {
            is_suspect: if holes.contains(&key) {
                is_rim(key)
            } else {
                is_suspect(key)
            },
            is_hole: holes.contains(&key),
            ..survey.cells.get(&key).cloned().unwrap_or_else(blank)
        }
    };
    let cells: Vec<Cell> = rows.iter().flatten().map(cell).collect();
    Some(Cells {
        plane: survey.plane,
        network: survey.network,
        cols: rows[0].len(),
        capital: cutter.capital * percentile(cells.iter().map(|cell| cell.frame.pitch()), 0.5),
        cells,
        edges: edges::doubts(survey, &outline.extent, &holes, settled),
    })
}

/// The likeliest by the look of the cells alone.
pub fn extent(survey: &Survey) -> Extent {
    let values = survey
        .cells
        .keys()
        .map(|&key| (key, survey.value(key)))
        .collect();
    let mut extent = Extent::best(&values, clarity::WORTHWHILE);
    extent.extend(
        |key| survey.value(key) > clarity::LIKELY || survey.has_blob(key),
        |key| survey.value(key) > clarity::CLEAR,
    );
    extent.trim_rulers(|key| survey.is_digit(key));
    extent
}

pub fn is_empty(survey: &Survey, key: Key) -> bool {
    // Clip art in a shape's corner may look a little like a letter, but stands by no clear one.
    let is_apart = lattice::neighbours(key).all(|next| survey.value(next) < clarity::PLAIN);
    let least = if is_apart && !survey.cutter.lattice.core.contains(key) {
        clarity::PLAIN
    } else if survey.has_blob(key) {
        clarity::TRACE
    } else {
        clarity::LIKELY
    };
    survey.value(key) < least
}

impl Outline<'_> {
    fn is_letter(&self, key: Key) -> bool {
        self.extent.contains(key) && !self.empty.contains(&key)
    }

    fn letters_beside(&self, key: Key) -> usize {
        beside(key)
            .into_iter()
            .filter(|&next| self.is_letter(next))
            .count()
    }

    /// Running text has blanks with a letter on either side.
    fn is_prose(&self) -> bool {
        /// Cells to a blank. Prose has about six, and a spoilt grid has far more.
        const CELLS_PER_SPACE: usize = 14;
        let (down, across) = [(0, 1), (1, 0)][self.survey.cutter.turns % 2];
        let is_space = |&&(row, col): &&Key| {
            self.is_letter((row - down, col - across)) && self.is_letter((row + down, col + across))
        };
        self.empty.iter().filter(is_space).count()
            > self.extent.keys().count() / CELLS_PER_SPACE + 1
    }

    /// The empty places, in groups that share sides.
    fn gaps(&self) -> Vec<Vec<Key>> {
        let (mut rest, mut gaps) = (self.empty.clone(), Vec::new());
        while let Some(first) = rest.pop_first() {
            let (mut gap, mut done) = (vec![first], 0);
            while let Some(&key) = gap.get(done) {
                gap.extend(beside(key).into_iter().filter(|next| rest.remove(next)));
                done += 1;
            }
            gaps.push(gap);
        }
        gaps
    }

    /// A gap is part of the design if it is the outside of a shape, or is neatly cut. Any other is
    /// glare, a thumb or a blot.
    fn holes(&self) -> BTreeSet<Key> {
        /// Cells. A smaller gap in a full grid is too like a thumb to be room for a picture.
        const SMALLEST_PICTURE: usize = 12;
        let edges = self.extent.edges();
        let sides = |key: Key| edges.iter().filter(|edge| edge.0.contains(key)).count();
        let bare_corners = self.empty.iter().filter(|&&key| sides(key) > 1).count();
        let is_design = |gap: &Vec<Key>| {
            let mut rim = gap.iter().flat_map(|&key| lattice::neighbours(key));
            let is_neat =
                rim.all(|key| !self.is_letter(key) || self.survey.clarity(key) > clarity::CLEAR);
            let is_blank = gap.iter().all(|key| !self.survey.cells.contains_key(key));
            let is_outside = gap.iter().any(|&key| sides(key) > 0);
            let is_large = gap.len() >= SMALLEST_PICTURE;
            let is_room = Extent::round(gap.iter().copied(), 0).keys().count() == gap.len();
            match bare_corners {
                0 => is_neat && is_large && is_room,
                1 => is_neat && is_large,
                _ => is_outside || is_neat && (is_blank || is_large),
            }
        };
        let is_spoilt =
            |key: &Key| self.survey.cells.contains_key(key) && self.letters_beside(*key) >= 3;
        self.gaps()
            .into_iter()
            .filter(is_design)
            .flatten()
            .filter(|key| !is_spoilt(key))
            .collect()
    }

    /// A clear letter just outside may mean that part of the grid was missed.
    fn is_by_a_stray(&self, key: Key, settled: &BTreeSet<Key>) -> bool {
        beside(key).into_iter().any(|next| {
            !self.extent.contains(next)
                && !settled.contains(&(next.0 - key.0, next.1 - key.1))
                && self.survey.value(next) > clarity::CLEAR
                && self.survey.is_digit(next) != Some(true)
                && !self.survey.is_foreign(next)
        })
    }
}
