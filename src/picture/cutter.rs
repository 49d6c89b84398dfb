//! Cuts a lattice's cells out of the picture, the right way up, for the network to read.

use super::blobs::Blob;
use super::cell::{Cell, clarity};
use super::extent::{Extent, Key};
use super::geometry::{Perspective, Point, percentile};
use super::glyph::{CAPITAL, Glyph, PATCH, SIDE, Window};
use super::lattice::{self, Frame, Lattice, Member};
use super::network::{Network, in_batches};
use super::plane::Plane;

/// A lattice, and how to cut its cells out.
#[derive(Clone)]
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
    // A pattern of rings is no grid of Os.
    if cells
        .iter()
        .all(|cell| cell.likeliest() == cells[0].likeliest())
    {
        return 0.0;
    }
    (cells
        .iter()
        .map(|cell| (cell.clarity() + FLOOR).ln())
        .sum::<f32>()
        / cells.len() as f32)
        .exp()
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
        let mut cutter = Self {
            lattice,
            perspective,
            turns: 0,
            capital: 0.0,
            aspect: 1.0,
        };
        let frames: Vec<(Frame, Blob)> = blobs
            .iter()
            .map(|&(key, blob)| (cutter.frame(key), blob))
            .collect();
        let aspects = frames
            .iter()
            .map(|(frame, _)| frame.down.length() / frame.across.length());
        cutter.aspect = percentile(aspects, 0.5).sqrt();
        let sample = frames.iter().step_by((frames.len() / SAMPLE) | 1);
        let sample: Vec<Frame> = sample
            .map(|&(frame, blob)| Frame {
                centre: blob.centre,
                ..frame
            })
            .collect();
        let mut best = (0.0, 0, 0.0);
        for turns in 0..4 {
            (cutter.turns, cutter.capital) = (turns, capital(&frames, turns));
            let look = |&frame: &Frame| {
                let window = cutter.window(plane, frame);
                (frame, window.patch([0, 0]))
            };
            let read = |some: &[Frame]| cutter.read(network, some.iter().map(look).collect());
            let clarity = typical_clarity(&in_batches(&sample, read));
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
        let Lattice {
            members,
            core,
            ragged,
        } = &self.lattice;
        if let &Some([across, down]) = ragged {
            let (row, col) = (
                key.0.clamp(0, core.rows.end - 1),
                key.1.clamp(0, core.cols.end - 1),
            );
            let out = across * (key.1 - col) as f32 + down * (key.0 - row) as f32;
            return Frame {
                centre: members[&(row, col)].blob.centre + out,
                across,
                down,
            };
        }
        let (Ok(frame) | Err(frame)) = self.fitted(key);
        frame
    }

    /// Whether the blobs round a cell are out of step with the rest, as if a row had slipped.
    pub fn is_bent(&self, key: Key) -> bool {
        self.lattice.ragged.is_none() && self.fitted(key).is_err()
    }

    /// The frame that fits the blobs nearby, or else the frame of a flat page.
    fn fitted(&self, key: Key) -> Result<Frame, Frame> {
        /// In cells: wide enough to bridge a gap, and narrow enough to follow a curled page.
        const REACH: i32 = 3;
        /// In pitches: a curl changes the two steps by less.
        const BENT: f32 = 0.3;
        let Lattice { members, core, .. } = &self.lattice;
        let at = |down: f32, across: f32| {
            self.perspective
                .map(Point::new(key.1 as f32 + across, key.0 as f32 + down))
        };
        let flat = Frame {
            centre: at(0.0, 0.0),
            across: at(0.0, 0.5) - at(0.0, -0.5),
            down: at(0.5, 0.0) - at(-0.5, 0.0),
        };
        let centre = |other: Key| {
            let member = members
                .get(&other)
                .filter(|member| core.contains(other) || member.is_vouched);
            member.map(|member| member.blob.centre)
        };
        let frame = lattice::fit(centre, key, flat, REACH).unwrap_or(flat);
        let bend = (frame.across - flat.across).length() + (frame.down - flat.down).length();
        if bend < BENT * flat.pitch() {
            Ok(frame)
        } else {
            Err(flat)
        }
    }

    /// The same, centred on its blob if it has one.
    pub fn on_blob(&self, key: Key) -> Frame {
        let (frame, member) = (self.frame(key), self.lattice.members.get(&key));
        Frame {
            centre: member.map_or(frame.centre, |member| member.blob.centre),
            ..frame
        }
    }

    pub fn turned(&self, mut frame: Frame) -> Frame {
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

    /// The steps across and down from one pixel of a cell's window to the next.
    fn steps(&self, frame: Frame) -> [Point; 2] {
        let (across, down) = (frame.across * self.aspect, frame.down * (1.0 / self.aspect));
        let square = self.turned(Frame {
            across,
            down,
            ..frame
        });
        [square.across, square.down].map(|step| step * (self.capital / CAPITAL))
    }

    pub fn window(&self, plane: &Plane, frame: Frame) -> Window {
        let [across, down] = self.steps(frame);
        Window(plane.greys(frame.centre, across, down, (SIDE, SIDE)))
    }

    /// Whether more of a cell's window is dark than the boldest print would cover: two fifths.
    pub fn is_on_a_tile(&self, plane: &Plane, key: Key) -> bool {
        let frame = self.on_blob(key);
        let [across, down] = self.steps(frame).map(|step| step * (SIDE as f32 / 11.0));
        let at = |(y, x): Key| plane.at(frame.centre + across * x as f32 + down * y as f32);
        let greys: Vec<f32> = Extent::round([(0, 0)].into_iter(), 5)
            .keys()
            .map(at)
            .collect();
        let [dark, most, light] = [0.02, 0.4, 0.98].map(|at| percentile(greys.iter().copied(), at));
        most - dark < light - most
    }

    /// Where a glyph of that window is in the picture.
    pub fn blob(&self, frame: Frame, Glyph { offset, size, .. }: &Glyph) -> Blob {
        let [across, down] = self.steps(frame);
        let diagonal = across * size.x + down * size.y;
        let (width, height) = (diagonal.x.abs(), diagonal.y.abs());
        Blob {
            centre: frame.centre + across * offset.x + down * offset.y,
            width,
            height,
            area: 0.0,
        }
    }

    pub fn read(&self, network: &Network, looks: Vec<(Frame, Vec<f32>)>) -> Vec<Cell> {
        let (frames, patches): (Vec<Frame>, Vec<Vec<f32>>) = looks.into_iter().unzip();
        let chances = network.run(patches.concat(), [PATCH, PATCH]);
        frames
            .into_iter()
            .zip(chances)
            .map(|(frame, chances)| Cell::new(self.turned(frame), chances))
            .collect()
    }

    /// Whether the picture's edge takes part of a letter, which may leave a clear F of a P, or the
    /// letter may be out of its place.
    pub fn is_unsafe(&self, key: Key, plane: &Plane) -> bool {
        /// In capitals: a blob as large as this has lost nothing that matters.
        const WHOLE: f32 = 0.8;
        let frame = self.frame(key);
        let whole = WHOLE * self.capital * frame.pitch();
        let (centre, width, height) = match self.lattice.members.get(&key) {
            Some(member) if member.is_crowded && self.lattice.ragged.is_some() => return true,
            _ if self.is_bent(key) => return true,
            Some(Member { blob, .. }) => (blob.centre, blob.width, blob.height),
            None => (frame.centre, whole / 2.0, whole / 2.0),
        };
        [
            (centre.x, width, plane.width),
            (centre.y, height, plane.height),
        ]
        .into_iter()
        .any(|(at, size, limit)| size < whole && at.min(limit as f32 - 1.0 - at) < size / 2.0)
    }
}
