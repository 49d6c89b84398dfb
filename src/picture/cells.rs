//! Finds the grid in a picture, and asks the network what each cell looks like.

use std::collections::BTreeMap;

use super::blobs::{self, Blob, Recipe};
use super::extent::{Extent, Key};
use super::geometry::Perspective;
use super::lattice::{self, Frame, Lattice, Member};
use super::network::Network;
use super::plane::Plane;
use super::{Point, percentile};
use crate::base::progress::Progress;

/// What the network was trained on: the side of a patch, and the height of a capital in it.
const PATCH: usize = 32;
const CAPITAL: f32 = 17.0;
/// The classes that are no letter: anything else, and a letter on its side or its head.
const JUNK: usize = 0;
const TURNED: usize = 1;
const MOST_BLOBS: usize = 15_000;
const FEWEST_CELLS: usize = 16;

/// Blur, cut, reach in ninetieths of the picture, and whether it is ruled. Each is tried for dark
/// letters and for light ones, until a grid reads cleanly.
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

#[derive(Clone)]
pub struct Cell {
    pub frame: Frame,
    /// The chance of each of the network's classes.
    pub chances: Vec<f32>,
    pub is_hole: bool,
    /// In doubt however clear it looks: it is cut off, or a letter beside it was left out.
    pub is_suspect: bool,
}

impl Cell {
    /// The chance that it is an upright letter at all.
    pub fn letterness(&self) -> f32 {
        1.0 - self.chances[JUNK] - self.chances[TURNED]
    }

    /// The same, lowered if it is unclear which letter.
    fn clarity(&self) -> f32 {
        self.letterness()
            * self.chances[TURNED + 1..].iter().copied().fold(0.0, f32::max).powf(0.25)
    }
}

/// A lattice, and how to cut its cells out.
struct Cutter {
    lattice: Lattice,
    perspective: Perspective,
    /// Quarter turns.
    turns: usize,
    /// A capital's height as a share of the pitch.
    capital: f32,
    /// How much longer the step down is than the step across, to the power of a half.
    aspect: f32,
}

pub fn find(plane: Plane, progress: &Progress) -> Option<Cells> {
    let (network, unit) = (Network::for_cells(), (plane.long_side() / 90).max(4));
    let mut planes = [plane.inverted(), plane];
    if !has_light_letters(&planes[1]) {
        planes.reverse();
    }
    let mut best: Option<(f32, Cutter, usize, Recipe)> = None;
    let mut has_another_grid = false;
    for plan in 0..PLANS {
        let ((blur, cut, reach, is_ruled), plane) = (RECIPES[plan / 2], &planes[plan % 2]);
        let recipe = Recipe { blur, cut, reach: reach * unit, is_ruled };
        let mut is_clean = false;
        let lattices = lattice::find(&letter_sized(blobs::find(plane, recipe), plane));
        let are_twins = matches!(&lattices[..], [one, other, ..] if one.is_twin(other));
        for lattice in lattices.into_iter().take(2) {
            let to_beat = best.as_ref().map_or(0.0, |best| best.0);
            if lattice.core.score <= to_beat || lattice.members.len() < FEWEST_CELLS {
                continue;
            }
            let Some((clarity, cutter)) = Cutter::upright(lattice, plane, &network) else {
                continue;
            };
            let Lattice { core, members, .. } = &cutter.lattice;
            let alone = core
                .keys()
                .filter(|key| members.get(key).is_some_and(|member| !member.is_crowded))
                .count();
            let score = core.score * (clarity * clarity + 0.3 * clarity).min(1.0);
            if score > to_beat && clarity > 0.25 {
                is_clean = clarity > 0.8 && alone >= 49 && alone * 100 > core.keys().count() * 97;
                (best, has_another_grid) = (Some((score, cutter, plan % 2, recipe)), are_twins);
            }
        }
        progress.advance(1);
        if is_clean {
            break;
        }
    }
    let (_, cutter, polarity, recipe) = best?;
    let plane = planes.into_iter().nth(polarity)?;
    let (cols, cells) = cutter.read_all(&plane, &network)?;
    let capital = cutter.capital * percentile(cells.iter().map(|cell| cell.frame.pitch()), 0.5);
    Some(Cells { plane, recipe, network, cols, cells, capital, has_another_grid })
}

/// Letters are the smaller part of their surroundings, so they are what differs most from the mean.
fn has_light_letters(plane: &Plane) -> bool {
    let skew = |block: &[u8]| {
        let mean = block.iter().map(|&pixel| f32::from(pixel)).sum::<f32>() / block.len() as f32;
        block.iter().map(|&pixel| (f32::from(pixel) - mean).powi(3)).sum::<f32>()
    };
    plane.pixels.chunks(64).step_by(7).map(skew).sum::<f32>() > 0.0
}

fn letter_sized(mut blobs: Vec<Blob>, plane: &Plane) -> Vec<Blob> {
    blobs.retain(|blob| {
        (7.0..plane.long_side() as f32 / 4.0).contains(&blob.size()) && blob.area >= 10.0
    });
    if blobs.len() > MOST_BLOBS {
        blobs.sort_by(|a, b| b.area.total_cmp(&a.area));
        blobs.truncate(MOST_BLOBS);
    }
    blobs
}

impl Cutter {
    /// The turn that reads best, and how clearly it reads, by a sample of the cells.
    fn upright(lattice: Lattice, plane: &Plane, network: &Network) -> Option<(f32, Self)> {
        let keys: Vec<Key> =
            lattice.core.keys().filter(|key| lattice.members.contains_key(key)).collect();
        let point =
            |key: &Key| (Point::new(key.1 as f32, key.0 as f32), lattice.members[key].blob.centre);
        let perspective = Perspective::fit(keys.iter().map(point))?;
        let mut cutter = Self { lattice, perspective, turns: 0, capital: 0.0, aspect: 1.0 };
        let frames: Vec<(Frame, Blob)> = keys
            .iter()
            .map(|&key| (cutter.frame(key), cutter.lattice.members[&key].blob))
            .collect();
        cutter.aspect = percentile(
            frames.iter().map(|(frame, _)| frame.down.length() / frame.across.length()),
            0.5,
        )
        .sqrt();
        let sample = frames.iter().step_by((frames.len() / 24) | 1);
        let sample: Vec<Frame> =
            sample.map(|&(frame, blob)| Frame { centre: blob.centre, ..frame }).collect();
        let mut best = (0.0, 0, 0.0);
        for turns in 0..4 {
            // A tilted letter's box is taller than the letter.
            let height = |(frame, blob): &(Frame, Blob)| {
                let tilt = frame.across.y.abs() / frame.across.length();
                [blob.height, blob.width][turns % 2] / (1.0 + 0.45 * tilt) / frame.pitch()
            };
            (cutter.turns, cutter.capital) = (turns, percentile(frames.iter().map(height), 0.75));
            let cells = cutter.read(plane, network, &sample);
            let clarity = (cells.iter().map(|cell| (cell.clarity() + 0.02).ln()).sum::<f32>()
                / cells.len() as f32)
                .exp();
            if clarity > best.0 * 1.05 {
                best = (clarity, turns, cutter.capital);
            }
            if clarity > 0.95 {
                break;
            }
        }
        (cutter.turns, cutter.capital) = (best.1, best.2);
        Some((best.0, cutter))
    }

    /// Where the cells round it say that a cell is.
    fn frame(&self, key: Key) -> Frame {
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
        lattice::fit(centre, key, flat, 3).unwrap_or(flat)
    }

    fn turned(&self, mut frame: Frame) -> Frame {
        for _ in 0..self.turns {
            (frame.across, frame.down) = (frame.down, frame.across * -1.0);
        }
        frame
    }

    fn read(&self, plane: &Plane, network: &Network, frames: &[Frame]) -> Vec<Cell> {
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

    /// Looks again at a cell that is unclear: where its neighbours put it, a little to each side,
    /// and as a light letter. The clearer a look, the more it counts.
    fn read_again(&self, key: Key, first: &Cell, planes: [&Plane; 2], network: &Network) -> Cell {
        let frame = self.frame(key);
        let step = 2.5 / CAPITAL * self.capital * frame.pitch();
        let shifts = [(0.0, 0.0), (step, 0.0), (-step, 0.0), (0.0, step), (0.0, -step)];
        let frames =
            shifts.map(|(x, y)| Frame { centre: frame.centre + Point::new(x, y), ..frame });
        let mut looks = self.read(planes[0], network, &frames);
        let light = self.read(planes[1], network, &frames[..1]);
        let is_dark_letter = looks.iter().chain([first]).any(|look| look.clarity() > 0.6);
        looks.extend(light.into_iter().filter(|look| look.clarity() > 0.95 && !is_dark_letter));
        looks.push(first.clone());
        let weight = |look: &Cell| look.clarity().powi(3) + 0.01;
        let total: f32 = looks.iter().map(weight).sum();
        let chance = |class: usize| {
            looks.iter().map(|look| look.chances[class] * weight(look)).sum::<f32>() / total
        };
        Cell { chances: (0..first.chances.len()).map(chance).collect(), ..looks[0].clone() }
    }

    /// Whether the picture's edge takes part of a letter, which may leave a clear F of a P.
    fn is_cut_off(&self, key: Key, plane: &Plane) -> bool {
        let frame = self.frame(key);
        let whole = 0.8 * self.capital * frame.pitch();
        let (centre, width, height) = match self.lattice.members.get(&key) {
            Some(Member { blob, .. }) => (blob.centre, blob.width, blob.height),
            None => (frame.centre, whole / 2.0, whole / 2.0),
        };
        [(centre.x, width, plane.width), (centre.y, height, plane.height)]
            .into_iter()
            .any(|(at, size, limit)| size < whole && at.min(limit as f32 - 1.0 - at) < size / 2.0)
    }

    /// The number of columns, and the cells in reading order.
    fn read_all(&self, plane: &Plane, network: &Network) -> Option<(usize, Vec<Cell>)> {
        let Lattice { members, core, .. } = &self.lattice;
        let alone = members.iter().filter(|(_, member)| !member.is_crowded).map(|(&key, _)| key);
        let reach = Extent::round(alone.chain(core.keys()), 1);
        let is_near = |&key: &Key| {
            core.contains(key) || lattice::neighbours(key).any(|next| members.contains_key(&next))
        };
        let keys: Vec<Key> = reach.keys().filter(is_near).collect();
        let on_blob = |&key: &Key| {
            let frame = self.frame(key);
            Frame {
                centre: members.get(&key).map_or(frame.centre, |member| member.blob.centre),
                ..frame
            }
        };
        let read = self.read(plane, network, &keys.iter().map(on_blob).collect::<Vec<_>>());
        let mut cells: BTreeMap<Key, Cell> = keys.into_iter().zip(read).collect();
        let is_unclear = |(key, cell): &(&Key, &mut Cell)| {
            cell.clarity() < 0.97 && (core.contains(**key) || cell.chances[JUNK] < 0.9)
        };
        let inverted = plane.inverted();
        for (&key, cell) in cells.iter_mut().filter(is_unclear).take(300) {
            *cell = self.read_again(key, cell, [plane, &inverted], network);
        }
        let trust = |key: &Key| {
            members.get(key).map_or(0.75, |member| {
                if member.is_crowded && !core.contains(*key) { 0.45 } else { 1.0 }
            })
        };
        let values: BTreeMap<Key, f32> =
            cells.iter().map(|(key, cell)| (*key, cell.clarity() * trust(key))).collect();
        let value = |key: Key| values.get(&key).copied().unwrap_or(0.0);
        let mut extent = Extent::best(&values, 0.42);
        extent.extend(|key| value(key) > 0.5 || members.contains_key(&key), |key| value(key) > 0.8);
        let is_digit = |key: Key| {
            let cell = cells.get(&key).filter(|cell| cell.letterness() > 0.5)?;
            Some(
                "123456789"
                    .chars()
                    .filter_map(|digit| network.class_of(digit))
                    .map(|class| cell.chances[class])
                    .sum::<f32>()
                    > 0.5,
            )
        };
        extent.trim_rulers(is_digit);
        // Clip art in a shape's corner may look a little like a letter, but stands by no clear one.
        let is_apart = |key: Key| {
            lattice::neighbours(key).all(|next| !members.contains_key(&next) || value(next) < 0.9)
        };
        let is_empty = |key: Key| {
            value(key)
                < if is_apart(key) && !core.contains(key) {
                    0.9
                } else if members.contains_key(&key) {
                    0.1
                } else {
                    0.5
                }
        };
        let empty: Vec<Key> = extent.keys().filter(|&key| is_empty(key)).collect();
        // A shape's holes lie together. Lone gaps are spoilt letters, or the spaces of running text.
        let is_lone = |key: Key| {
            lattice::neighbours(key).all(|next| extent.contains(next) && !is_empty(next))
        };
        let (area, lone) =
            (extent.keys().count(), empty.iter().filter(|&&key| is_lone(key)).count());
        let is_space = |&&(row, col): &&Key| {
            let (down, across) = [(0, 1), (1, 0)][self.turns % 2];
            [(row - down, col - across), (row + down, col + across)]
                .into_iter()
                .all(|next| extent.contains(next) && !is_empty(next))
        };
        if area < FEWEST_CELLS || empty.iter().filter(is_space).count() * 14 > area + 14 {
            return None;
        }
        let is_shape = empty.len() - lone >= (area * 3 / 100).max(4);
        let mut rows: Vec<Vec<Key>> = extent
            .rows
            .clone()
            .map(|row| extent.cols.clone().map(|col| (row, col)).collect())
            .collect();
        for _ in 0..self.turns {
            rows = (0..rows[0].len())
                .rev()
                .map(|col| rows.iter().map(|row| row[col]).collect())
                .collect();
        }
        let cell = |&key: &Key| {
            let cell = cells
                .get(&key)
                .cloned()
                .unwrap_or_else(|| self.read(plane, network, &[self.frame(key)]).remove(0));
            // A clear letter just outside may mean that a row or a column was missed.
            let is_left_out = |next: Key| {
                !extent.contains(next)
                    && (next.0 == key.0 || next.1 == key.1)
                    && members.contains_key(&next)
                    && value(next) > 0.8
            };
            Cell {
                is_suspect: self.is_cut_off(key, plane)
                    || lattice::neighbours(key)
                        .any(|next| is_left_out(next) && !is_digit(next).unwrap_or(false)),
                is_hole: is_shape && is_empty(key) && !(is_lone(key) && members.contains_key(&key)),
                ..cell
            }
        };
        Some((rows[0].len(), rows.iter().flatten().map(cell).collect()))
    }
}
