//! Which of a lattice's cells are the grid: how far it reaches, and where its holes are.

use std::collections::BTreeMap;

use super::cell::{Cell, clarity};
use super::cutter::Cutter;
use super::extent::{Extent, Key};
use super::lattice;
use super::network::Network;
use super::plane::Plane;

/// Fewer letters may stand in rows and columns by chance.
pub const FEWEST_CELLS: usize = 16;

/// A lattice whose cells have been read.
struct Survey<'a> {
    cutter: &'a Cutter,
    network: &'a Network,
    cells: BTreeMap<Key, Cell>,
    /// Each cell's clarity, lowered where the lattice does not vouch for it.
    values: BTreeMap<Key, f32>,
}

/// The number of columns, and the cells in reading order.
pub fn grid(cutter: &Cutter, plane: &Plane, network: &Network) -> Option<(usize, Vec<Cell>)> {
    let survey = Survey::new(cutter, network, cutter.read_all(plane, network));
    let extent = survey.extent();
    if extent.keys().count() < FEWEST_CELLS || survey.is_prose(&extent) {
        return None;
    }
    let (holes, rows) = (survey.holes(&extent), cutter.upright_rows(&extent));
    let cell = |&key: &Key| {
        let unread = || cutter.read(plane, network, &[cutter.frame(key)]).remove(0);
        Cell {
            is_suspect: cutter.is_cut_off(key, plane) || survey.is_by_a_stray(key, &extent),
            is_hole: holes.contains(&key),
            ..survey.cells.get(&key).cloned().unwrap_or_else(unread)
        }
    };
    Some((rows[0].len(), rows.iter().flatten().map(cell).collect()))
}

impl<'a> Survey<'a> {
    fn new(cutter: &'a Cutter, network: &'a Network, cells: BTreeMap<Key, Cell>) -> Self {
        /// The share of its clarity that a cell keeps with no blob: under `clarity::CLEAR`.
        const WITH_NO_BLOB: f32 = 0.75;
        /// The same in running text beside the grid: barely `clarity::WORTHWHILE`.
        const IN_RUNNING_TEXT: f32 = 0.45;
        let trust = |key: &Key| match cutter.lattice.members.get(key) {
            None => WITH_NO_BLOB,
            Some(member) if member.is_crowded && !cutter.lattice.core.contains(*key) => {
                IN_RUNNING_TEXT
            }
            Some(_) => 1.0,
        };
        let values = cells.iter().map(|(key, cell)| (*key, cell.clarity() * trust(key))).collect();
        Self { cutter, network, cells, values }
    }

    fn value(&self, key: Key) -> f32 {
        self.values.get(&key).copied().unwrap_or(0.0)
    }

    fn has_blob(&self, key: Key) -> bool {
        self.cutter.lattice.members.contains_key(&key)
    }

    fn extent(&self) -> Extent {
        let mut extent = Extent::best(&self.values, clarity::WORTHWHILE);
        extent.extend(
            |key| self.value(key) > clarity::LIKELY || self.has_blob(key),
            |key| self.value(key) > clarity::CLEAR,
        );
        extent.trim_rulers(|key| self.is_digit(key));
        extent
    }

    /// `None` for what is neither a letter nor a digit.
    fn is_digit(&self, key: Key) -> Option<bool> {
        let cell = self.cells.get(&key).filter(|cell| cell.letterness() > clarity::LIKELY)?;
        let digits = "123456789".chars().filter_map(|digit| self.network.class_of(digit));
        Some(digits.map(|class| cell.chances[class]).sum::<f32>() > clarity::LIKELY)
    }

    fn is_empty(&self, key: Key) -> bool {
        // Clip art in a shape's corner may look a little like a letter, but stands by no clear one.
        let is_apart = lattice::neighbours(key)
            .all(|next| !self.has_blob(next) || self.value(next) < clarity::PLAIN);
        let least = if is_apart && !self.cutter.lattice.core.contains(key) {
            clarity::PLAIN
        } else if self.has_blob(key) {
            clarity::TRACE
        } else {
            clarity::LIKELY
        };
        self.value(key) < least
    }

    /// Running text has gaps with a letter on either side.
    fn is_prose(&self, extent: &Extent) -> bool {
        /// Cells to a gap. Prose has about six, and a spoilt grid has far more.
        const CELLS_PER_SPACE: usize = 14;
        let (down, across) = [(0, 1), (1, 0)][self.cutter.turns % 2];
        let is_space = |&(row, col): &Key| {
            let sides = [(row - down, col - across), (row + down, col + across)];
            self.is_empty((row, col))
                && sides.into_iter().all(|next| extent.contains(next) && !self.is_empty(next))
        };
        extent.keys().filter(is_space).count() > extent.keys().count() / CELLS_PER_SPACE + 1
    }

    /// A shape's holes lie together. Lone gaps are spoilt letters.
    fn holes(&self, extent: &Extent) -> Vec<Key> {
        /// A shape lacks at least its four corners, and this percentage of its cells.
        const FEWEST_HOLES: (usize, usize) = (4, 3);
        let is_lone = |key: Key| {
            lattice::neighbours(key).all(|next| extent.contains(next) && !self.is_empty(next))
        };
        let mut empty: Vec<Key> = extent.keys().filter(|&key| self.is_empty(key)).collect();
        let is_shape = empty.iter().filter(|&&key| !is_lone(key)).count()
            >= (extent.keys().count() * FEWEST_HOLES.1 / 100).max(FEWEST_HOLES.0);
        empty.retain(|&key| is_shape && !(is_lone(key) && self.has_blob(key)));
        empty
    }

    /// A clear letter just outside may mean that a row or a column was missed.
    fn is_by_a_stray(&self, key: Key, extent: &Extent) -> bool {
        lattice::neighbours(key).any(|next| {
            !extent.contains(next)
                && (next.0 == key.0 || next.1 == key.1)
                && self.has_blob(next)
                && self.value(next) > clarity::CLEAR
                && !self.is_digit(next).unwrap_or(false)
        })
    }
}
