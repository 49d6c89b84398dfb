//! Cuts a lattice's cells out of the picture, the right way up, for the network to read.

use std::collections::BTreeMap;

use super::blobs::Blob;
use super::cell::{Cell, clarity};
use super::extent::{Extent, Key};
use super::geometry::{Perspective, Point, percentile};
use super::lattice::{self, Frame, Lattice, Member};
use super::network::Network;
use super::plane::Plane;

/// What the network was trained on, in pixels: the side of a patch, and a capital's height in it.
const PATCH: usize = 32;
const CAPITAL: f32 = 17.0;

/// A lattice, and how to cut its cells out.
pub struct Cutter {
    pub lattice: Lattice,
    perspective: Perspective,
    /// Quarter turns.
    pub turns: usize,
    /// A capital's height as a share of the pitch.
    pub capital: f32,
    /// How much longer the step down is than the step across, to the power of a half.
    aspect: f32,
}

/// The geometric mean of the cells' clarity, so that a few clear ones cannot carry the rest.
fn typical_clarity(cells: &[Cell]) -> f32 {
    /// Added to each, so that one blot cannot sink the rest either.
    const FLOOR: f32 = 0.02;
    (cells.iter().map(|cell| (cell.clarity() + FLOOR).ln()).sum::<f32>() / cells.len() as f32).exp()
}

/// A capital's height as a share of the pitch, if the page is turned so.
fn capital(frames: &[(Frame, Blob)], turns: usize) -> f32 {
    /// How much taller a letter's box is than the letter, for each unit of the tilt's sine.
    const TILT_GAIN: f32 = 0.45;
    /// This share of letters are no taller than a capital. In lower case the rest have ascenders.
    const SHORT_SHARE: f32 = 0.75;
    let height = |(frame, blob): &(Frame, Blob)| {
        let tilt = frame.across.y.abs() / frame.across.length();
        [blob.height, blob.width][turns % 2] / (1.0 + TILT_GAIN * tilt) / frame.pitch()
    };
    percentile(frames.iter().map(height), SHORT_SHARE)
}

impl Cutter {
    /// The turn that reads best, and how clearly it reads, by a sample of the cells.
    pub fn upright(lattice: Lattice, plane: &Plane, network: &Network) -> Option<(f32, Self)> {
        /// About how many cells are read for each turn.
        const SAMPLE: usize = 24;
        /// How many times clearer a later turn must be. Most pictures are upright.
        const TURN_MARGIN: f32 = 1.05;
        let blobs: Vec<(Key, Blob)> = lattice
            .core
            .keys()
            .filter_map(|key| Some((key, lattice.members.get(&key)?.blob)))
            .collect();
        let point =
            |(key, blob): &(Key, Blob)| (Point::new(key.1 as f32, key.0 as f32), blob.centre);
        let perspective = Perspective::fit(blobs.iter().map(point))?;
        let mut cutter = Self { lattice, perspective, turns: 0, capital: 0.0, aspect: 1.0 };
        let frames: Vec<(Frame, Blob)> =
            blobs.iter().map(|&(key, blob)| (cutter.frame(key), blob)).collect();
        let aspects = frames.iter().map(|(frame, _)| frame.down.length() / frame.across.length());
        cutter.aspect = percentile(aspects, 0.5).sqrt();
        let sample = frames.iter().step_by((frames.len() / SAMPLE) | 1);
        let sample: Vec<Frame> =
            sample.map(|&(frame, blob)| Frame { centre: blob.centre, ..frame }).collect();
        let mut best = (0.0, 0, 0.0);
        for turns in 0..4 {
            (cutter.turns, cutter.capital) = (turns, capital(&frames, turns));
            let clarity = typical_clarity(&cutter.read(plane, network, &sample));
            if clarity > best.0 * TURN_MARGIN {
                best = (clarity, turns, cutter.capital);
            }
            if clarity > clarity::CERTAIN {
                break;
            }
        }
        (cutter.turns, cutter.capital) = (best.1, best.2);
        Some((best.0, cutter))
    }

    /// Where the cells round it say that a cell is.
    pub fn frame(&self, key: Key) -> Frame {
        /// In cells: wide enough to bridge a gap, and narrow enough to follow a curled page.
        const REACH: i32 = 3;
        let at = |down: f32, across: f32| {
            self.perspective.map(Point::new(key.1 as f32 + across, key.0 as f32 + down))
        };
        let flat = Frame {
            centre: at(0.0, 0.0),
            across: at(0.0, 0.5) - at(0.0, -0.5),
            down: at(0.5, 0.0) - at(-0.5, 0.0),
        };
        let Lattice { members, core, .. } = &self.lattice;
        let centre = |other: Key| {
            let member = members
                .get(&other)
                .filter(|member| core.contains(other) || !member.is_crowded && !core.contains(key));
            member.map(|member| member.blob.centre)
        };
        lattice::fit(centre, key, flat, REACH).unwrap_or(flat)
    }

    fn turned(&self, mut frame: Frame) -> Frame {
        for _ in 0..self.turns {
            (frame.across, frame.down) = (frame.down, frame.across * -1.0);
        }
        frame
    }

    /// The keys of `extent`, in rows as a person reads them.
    pub fn upright_rows(&self, extent: &Extent) -> Vec<Vec<Key>> {
        let row = |row| extent.cols.clone().map(|col| (row, col)).collect();
        let mut rows: Vec<Vec<Key>> = extent.rows.clone().map(row).collect();
        for _ in 0..self.turns {
            let column = |col: usize| rows.iter().map(|row| row[col]).collect();
            rows = (0..rows[0].len()).rev().map(column).collect();
        }
        rows
    }

    pub fn read(&self, plane: &Plane, network: &Network, frames: &[Frame]) -> Vec<Cell> {
        let patch = |frame: &Frame| {
            let square = Frame {
                across: frame.across * self.aspect,
                down: frame.down * (1.0 / self.aspect),
                ..*frame
            };
            let (Frame { centre, across, down }, step) =
                (self.turned(square), self.capital / CAPITAL);
            plane.patch(centre, across * step, down * step, (PATCH, PATCH))
        };
        let chances = network.run_each(frames, PATCH, patch).into_iter().zip(frames);
        chances
            .map(|(chances, &frame)| Cell {
                frame: self.turned(frame),
                chances,
                is_hole: false,
                is_suspect: false,
            })
            .collect()
    }

    /// Every cell of the lattice, and those just outside it.
    pub fn read_all(&self, plane: &Plane, network: &Network) -> BTreeMap<Key, Cell> {
        /// Cells. A picture with more unclear ones is refused anyway.
        const MOST_READ_AGAIN: usize = 300;
        let Lattice { members, core, .. } = &self.lattice;
        let alone = members.iter().filter(|(_, member)| !member.is_crowded).map(|(&key, _)| key);
        let reach = Extent::round(alone.chain(core.keys()), 1);
        let is_near = |&key: &Key| {
            core.contains(key) || lattice::neighbours(key).any(|next| members.contains_key(&next))
        };
        let keys: Vec<Key> = reach.keys().filter(is_near).collect();
        let on_blob = |&key: &Key| {
            let frame = self.frame(key);
            let centre = members.get(&key).map_or(frame.centre, |member| member.blob.centre);
            Frame { centre, ..frame }
        };
        let read = self.read(plane, network, &keys.iter().map(on_blob).collect::<Vec<_>>());
        let mut cells: BTreeMap<Key, Cell> = keys.into_iter().zip(read).collect();
        let is_unclear = |(key, cell): &(&Key, &mut Cell)| {
            cell.clarity() < clarity::PERFECT && (core.contains(**key) || !cell.is_plainly_junk())
        };
        let inverted = plane.inverted();
        for (&key, cell) in cells.iter_mut().filter(is_unclear).take(MOST_READ_AGAIN) {
            *cell = self.read_again(key, cell, [plane, &inverted], network);
        }
        cells
    }

    /// Looks again at a cell that is unclear: where its neighbours put it, a little to each side,
    /// and as a light letter.
    fn read_again(&self, key: Key, first: &Cell, planes: [&Plane; 2], network: &Network) -> Cell {
        /// In pixels of a patch: about as far astray as the network has seen a letter.
        const SHIFT: f32 = 2.5;
        let frame = self.frame(key);
        let step = SHIFT / CAPITAL * self.capital * frame.pitch();
        let shifts = [(0.0, 0.0), (step, 0.0), (-step, 0.0), (0.0, step), (0.0, -step)];
        let frames =
            shifts.map(|(x, y)| Frame { centre: frame.centre + Point::new(x, y), ..frame });
        let mut looks = self.read(planes[0], network, &frames);
        let light = self.read(planes[1], network, &frames[..1]);
        let is_dark_letter = looks.iter().chain([first]).any(|look| look.clarity() > clarity::FAIR);
        let is_believed = |look: &Cell| look.clarity() > clarity::CERTAIN && !is_dark_letter;
        looks.extend(light.into_iter().filter(is_believed));
        looks.push(first.clone());
        Cell::blend(&looks)
    }

    /// Whether the picture's edge takes part of a letter, which may leave a clear F of a P.
    pub fn is_cut_off(&self, key: Key, plane: &Plane) -> bool {
        /// In capitals: a blob as large as this has lost nothing that matters.
        const WHOLE: f32 = 0.8;
        let frame = self.frame(key);
        let whole = WHOLE * self.capital * frame.pitch();
        let (centre, width, height) = match self.lattice.members.get(&key) {
            Some(Member { blob, .. }) => (blob.centre, blob.width, blob.height),
            None => (frame.centre, whole / 2.0, whole / 2.0),
        };
        [(centre.x, width, plane.width), (centre.y, height, plane.height)]
            .into_iter()
            .any(|(at, size, limit)| size < whole && at.min(limit as f32 - 1.0 - at) < size / 2.0)
    }
}
