//! Finds blobs that stand in rows and columns. A lattice starts at a blob with eight regular
//! neighbours, and grows by predicting each cell from those round it. So it needs no ruled lines,
//! and follows tilt, perspective and a curled page.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use rustc_hash::FxHashMap;

use super::blobs::Blob;
use super::extent::{Extent, Key};
use super::geometry::{Point, least_squares, percentile};

const MOST_SEEDS: usize = 400;
const MOST_LATTICES: usize = 6;
/// A blob may lie this share of the pitch from where it is expected: more if several
/// neighbours expect it.
const LEEWAY: [f32; 2] = [0.33, 0.42];
/// In heights of a letter: a bold typewriter's letters stand so close.
const NARROWEST_STEP: f32 = 0.7;
const BUCKET: f32 = 48.0;
/// No page holds more rows or columns.
const LARGEST_SIDE: i32 = 600;

/// Where a cell is, and the steps to its neighbours.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub centre: Point,
    pub across: Point,
    pub down: Point,
}

impl Frame {
    pub fn pitch(&self) -> f32 {
        self.across.cross(self.down).abs().sqrt()
    }

    /// How many cells away `point` is.
    pub fn distance(&self, point: Point) -> f32 {
        let offset = point - self.centre;
        Point::new(offset.cross(self.down), self.across.cross(offset)).length()
            / self.pitch().powi(2)
    }
}

#[derive(Clone, Debug)]
pub struct Member {
    pub blob: Blob,
    /// Whether another letter stands close by, as in running text.
    pub is_crowded: bool,
    /// Whether it has been read as a letter, so that it may say where its neighbours are.
    pub is_vouched: bool,
}

impl Member {
    pub fn new(blob: Blob, is_crowded: bool) -> Self {
        Self {
            blob,
            is_crowded,
            is_vouched: false,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Lattice {
    pub members: BTreeMap<Key, Member>,
    /// Its best-filled rectangle.
    pub core: Extent,
    /// The usual steps across and down, if the columns do not line up.
    pub ragged: Option<[Point; 2]>,
}

impl Lattice {
    pub fn core(members: &BTreeMap<Key, Member>) -> Extent {
        let value = |member: &Member| if member.is_crowded { 0.3 } else { 1.0 };
        Extent::best(
            &members
                .iter()
                .map(|(&key, member)| (key, value(member)))
                .collect(),
            0.45,
        )
    }

    /// Whether a lesser lattice is nearly as good as this one, and lies apart from it.
    pub fn is_twin(&self, other: &Self) -> bool {
        let is_own = |other: &Member| {
            self.members
                .values()
                .any(|own| own.blob.centre == other.blob.centre)
        };
        let mut others = other.core.keys().filter_map(|key| other.members.get(&key));
        other.core.score > 0.7 * self.core.score && !others.any(is_own)
    }
}

/// The frame at `key`, fitted to the known centres within `reach`. The steps of `guess` steady it.
pub fn fit(
    centre_of: impl Fn(Key) -> Option<Point>,
    key: Key,
    guess: Frame,
    reach: i32,
) -> Option<Frame> {
    let near = Extent {
        rows: -reach..reach + 1,
        cols: -reach..reach + 1,
        score: 0.0,
    };
    let known = near.keys().filter_map(|(down, across)| {
        let weight = 1.0 / (1.0 + 0.3 * (down * down + across * across) as f32);
        let terms = [weight, weight * across as f32, weight * down as f32];
        Some((terms, centre_of((key.0 + down, key.1 + across))? * weight))
    });
    let steady = [
        ([0.0, 0.25, 0.0], guess.across * 0.25),
        ([0.0, 0.0, 0.25], guess.down * 0.25),
    ];
    let equations: Vec<([f32; 3], Point)> = known.chain(steady).collect();
    let x = least_squares(equations.iter().map(|&(terms, point)| (terms, point.x)))?;
    let y = least_squares(equations.iter().map(|&(terms, point)| (terms, point.y)))?;
    let [centre, across, down] = [0, 1, 2].map(|index| Point::new(x[index], y[index]));
    Some(Frame {
        centre,
        across,
        down,
    })
}

/// The blobs, sorted into squares so that neighbours are quick to find.
struct Nearby<'a> {
    blobs: &'a [Blob],
    buckets: FxHashMap<Key, Vec<usize>>,
}

fn bucket(point: Point) -> Key {
    (
        (point.y / BUCKET).floor() as i32,
        (point.x / BUCKET).floor() as i32,
    )
}

/// The lattices among `blobs`, the best filled first.
pub fn find(blobs: &[Blob]) -> Vec<Lattice> {
    let mut nearby = Nearby {
        blobs,
        buckets: FxHashMap::default(),
    };
    for (index, blob) in blobs.iter().enumerate() {
        nearby
            .buckets
            .entry(bucket(blob.centre))
            .or_default()
            .push(index);
    }
    // Specks are many, so the larger blobs get a share of the tries to themselves.
    let large = percentile(
        blobs.iter().map(Blob::size),
        1.0 - (MOST_SEEDS as f32 / blobs.len() as f32).min(1.0),
    );
    let is_tried = |&index: &usize| {
        index % blobs.len().div_ceil(MOST_SEEDS) == 0 || blobs[index].size() > large
    };
    let mut seeds: Vec<_> = (0..blobs.len())
        .filter(is_tried)
        .filter_map(|index| nearby.seed(index))
        .collect();
    seeds.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut lattices, mut is_used) = (Vec::new(), vec![false; blobs.len()]);
    for (_, index, frame) in seeds {
        if !is_used[index] && lattices.len() < MOST_LATTICES {
            let lattice = nearby.grow(index, frame, &mut is_used);
            lattices.extend(
                (lattice.core.score > 0.0 && lattice.members.len() >= 9).then_some(lattice),
            );
        }
    }
    lattices.sort_by(|a: &Lattice, b| b.core.score.total_cmp(&a.core.score));
    lattices
}

impl Nearby<'_> {
    /// The blobs within `radius` that are about as large as `size`.
    fn near(&self, centre: Point, radius: f32, size: f32) -> impl Iterator<Item = usize> {
        let corner = Point::new(1.0, 1.0) * radius.min(40.0 * BUCKET);
        let keys = Extent::round(
            [bucket(centre - corner), bucket(centre + corner)].into_iter(),
            0,
        )
        .keys();
        keys.filter_map(|key| self.buckets.get(&key))
            .flatten()
            .copied()
            .filter(move |&index| {
                let blob = &self.blobs[index];
                (0.55 * size..1.7 * size).contains(&blob.size())
                    && (blob.centre - centre).length() < radius
            })
    }

    /// How irregular a blob's eight neighbours are, and the frame that they give it.
    fn seed(&self, index: usize) -> Option<(f32, usize, Frame)> {
        let (centre, size) = (self.blobs[index].centre, self.blobs[index].size());
        let others = self
            .near(centre, size * 9.0, size)
            .filter(|&other| other != index);
        let mut offsets: Vec<Point> = others
            .map(|other| self.blobs[other].centre - centre)
            .collect();
        offsets.sort_by(|a, b| a.dot(*a).total_cmp(&b.dot(*b)));
        offsets.truncate(16);
        let opposed = |&offset: &Point| {
            let opposite = offsets
                .iter()
                .find(|&&other| (offset + other).length() < 0.3 * offset.length())?;
            Some((offset - *opposite) * 0.5)
        };
        let mut steps = offsets.iter().filter_map(opposed);
        let one = steps.next().filter(|step| {
            (NARROWEST_STEP * size..offsets[0].length() / 0.75).contains(&step.length())
        })?;
        let other = steps.find(|step| step.dot(one).abs() < 0.36 * step.length() * one.length())?;
        let is_across = one.x.abs() / one.length() > other.x.abs() / other.length();
        let (across, down) = if is_across {
            (one, other)
        } else {
            (other, one)
        };
        let frame = Frame {
            centre,
            across: across * across.x.signum(),
            down: down * down.y.signum(),
        };
        let miss = |(row, col): Key| {
            let expected = Frame {
                centre: across * col as f32 + down * row as f32,
                ..frame
            };
            offsets
                .iter()
                .map(|&offset| expected.distance(offset))
                .fold(9.0, f32::min)
        };
        let error: f32 = neighbours((0, 0)).map(miss).sum();
        (error < 1.8).then_some((error, index, frame))
    }

    /// The cells with the most known neighbours are tried first.
    fn grow(&self, first: usize, seed: Frame, is_used: &mut [bool]) -> Lattice {
        let sizes = self.near(seed.centre, 2.5 * seed.pitch(), self.blobs[first].size());
        let size_per_pitch =
            percentile(sizes.map(|index| self.blobs[index].size()), 0.5) / seed.pitch();
        let (mut found, mut is_taken) = (
            FxHashMap::<Key, usize>::default(),
            vec![false; self.blobs.len()],
        );
        let mut support = FxHashMap::<Key, (u8, Frame)>::from_iter([((0, 0), (2, seed))]);
        let (mut queue, mut turn) = (BinaryHeap::from([(2, Reverse(0), (0, 0))]), 0);
        while let Some((votes, _, key)) = queue.pop() {
            let (latest, guess) = support[&key];
            if found.contains_key(&key)
                || votes != latest
                || votes < 2
                || key.0.abs().max(key.1.abs()) > LARGEST_SIDE
            {
                continue;
            }
            let nearest = |reach: i32| {
                let frame = fit(
                    |key| Some(self.blobs[*found.get(&key)?].centre),
                    key,
                    guess,
                    reach,
                )
                .unwrap_or(guess);
                let radius = 0.5 * frame.across.length().max(frame.down.length());
                let free = self
                    .near(frame.centre, radius, size_per_pitch * frame.pitch())
                    .filter(|&index| !is_taken[index]);
                let (distance, index) = free
                    .map(|index| (frame.distance(self.blobs[index].centre), index))
                    .min_by(|a, b| a.0.total_cmp(&b.0))?;
                (distance < LEEWAY[usize::from(votes > 2)]).then_some((frame, index))
            };
            // A wider view is not led astray by one row that is printed out of line.
            let Some((frame, index)) = nearest(2).or_else(|| (votes > 2).then(|| nearest(6))?)
            else {
                continue;
            };
            found.insert(key, index);
            (is_taken[index], is_used[index]) = (true, true);
            for next in neighbours(key) {
                let (votes, guess) = support.entry(next).or_insert((0, frame));
                (*votes, *guess, turn) = (
                    *votes
                        + if next.0 == key.0 || next.1 == key.1 {
                            2
                        } else {
                            1
                        },
                    frame,
                    turn + 1,
                );
                queue.push((*votes, Reverse(turn), next));
            }
        }
        let member = |(&key, &index): (&Key, &usize)| {
            let (blob, frame) = (self.blobs[index], support[&key].1);
            // By cells and not by pixels, or a lattice of every other row would seem as good.
            let (radius, frame) = (
                frame.across.length().max(frame.down.length()),
                Frame {
                    centre: blob.centre,
                    ..frame
                },
            );
            let others = self.near(blob.centre, radius, size_per_pitch * frame.pitch());
            let mut others = others
                .filter(|&other| !is_taken[other])
                .map(|other| self.blobs[other]);
            let crowds =
                |other: Blob| other.area > 0.3 * blob.area && frame.distance(other.centre) < 0.72;
            (key, Member::new(blob, others.any(crowds)))
        };
        let members: BTreeMap<Key, Member> = found.iter().map(member).collect();
        Lattice {
            core: Lattice::core(&members),
            members,
            ragged: None,
        }
    }
}

pub fn beside((row, col): Key) -> [Key; 4] {
    [
        (row - 1, col),
        (row + 1, col),
        (row, col - 1),
        (row, col + 1),
    ]
}

pub fn neighbours((row, col): Key) -> impl Iterator<Item = Key> {
    Extent {
        rows: row - 1..row + 2,
        cols: col - 1..col + 2,
        score: 0.0,
    }
    .keys()
    .filter(move |&key| key != (row, col))
}
