//! Finds the ink, however the light falls, and the separate blobs that it makes.

use super::geometry::{Point, percentile};
use super::plane::Plane;

/// The widest gap in a line, in heights: of running text, and of letters that are spaced out.
pub const RUNNING: f32 = 1.25;
pub const SPACED: f32 = 3.0;

#[derive(Clone, Copy, Debug)]
pub struct Blob {
    pub centre: Point,
    pub width: f32,
    pub height: f32,
    pub area: f32,
}

impl Blob {
    pub fn left(&self) -> f32 {
        self.centre.x - self.width / 2.0
    }

    pub fn size(&self) -> f32 {
        self.width.max(self.height)
    }
}

/// One way to tell ink from paper.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    /// Rounds of blur, against noise.
    pub blur: usize,
    /// How dark ink is, beside the darkest nearby.
    pub cut: f32,
    /// Half the width of the thickest stroke.
    pub reach: usize,
    /// Whether long straight lines are taken out.
    pub is_ruled: bool,
}

pub fn find(
    plane: &Plane,
    Recipe {
        blur,
        cut,
        reach,
        is_ruled,
    }: Recipe,
) -> Vec<Blob> {
    let (grey, square) = (plane.blurred(blur), (reach, reach));
    let paper = grey.spread(square, u8::max).spread(square, u8::min);
    let mut ink = paper.joined(&grey, u8::saturating_sub);
    if is_ruled {
        let rules = |reach| ink.spread(reach, u8::min).spread(reach, u8::max);
        let rules = rules((3 * reach, 0)).joined(&rules((0, 3 * reach)), u8::max);
        ink = ink.joined(&rules, u8::saturating_sub);
    }
    let level = |share| {
        percentile(
            ink.pixels.iter().step_by(61).map(|&pixel| pixel.into()),
            share,
        )
    };
    let grain = level(0.5) as u8;
    let floor = if blur > 0 {
        (2.0 * (level(0.7) - level(0.5))).clamp(12.0, 40.0) as u8
    } else {
        20
    };
    let cut = (cut * 256.0) as u16;
    let is_ink = |own: u8, darkest: u8| {
        let least = ((u16::from(darkest.saturating_sub(grain)) * cut) >> 8) as u8;
        u8::from(own.saturating_sub(grain) > least.max(floor))
    };
    connected(&ink.joined(&ink.spread(square, u8::max), is_ink))
}

/// The blobs that may be letters, with at least four across the picture.
pub fn letter_sized(plane: &Plane, recipe: Recipe) -> Vec<Blob> {
    /// In pixels: anything smaller cannot be read.
    const LEAST_SIZE: f32 = 7.0;
    const LEAST_AREA: f32 = 10.0;
    /// More than the letters of a 100x100 grid and its list.
    const MOST_BLOBS: usize = 15_000;
    let (mut blobs, largest) = (find(plane, recipe), plane.long_side() as f32 / 4.0);
    blobs.retain(|blob| (LEAST_SIZE..largest).contains(&blob.size()) && blob.area >= LEAST_AREA);
    if blobs.len() > MOST_BLOBS {
        blobs.sort_by(|a, b| b.area.total_cmp(&a.area));
        blobs.truncate(MOST_BLOBS);
    }
    blobs
}

/// Joins the runs of ink in each row to those that they touch in the row above.
fn connected(mask: &Plane) -> Vec<Blob> {
    // Each run's row, start and end.
    let mut runs: Vec<[usize; 3]> = Vec::new();
    let (mut groups, mut above) = (Groups::default(), 0..0);
    for (y, row) in mask.pixels.chunks_exact(mask.width).enumerate() {
        let (first, mut end) = (runs.len(), 0);
        while let Some(gap) = memchr::memchr(1, &row[end..]) {
            let start = end + gap;
            end = memchr::memchr(0, &row[start..]).map_or(row.len(), |length| start + length);
            let own = groups.add();
            above.start += runs[above.clone()]
                .iter()
                .take_while(|run| run[2] < start)
                .count();
            above
                .clone()
                .take_while(|&other| runs[other][1] <= end)
                .for_each(|other| groups.join(own, other));
            runs.push([y, start, end]);
        }
        above = first..runs.len();
    }
    // Left, right, bottom and area. A group's first run is its top one.
    let mut bounds = vec![[usize::MAX, 0, 0, 0]; runs.len()];
    for (index, &[y, start, end]) in runs.iter().enumerate() {
        let own = &mut bounds[groups.first(index)];
        *own = [
            own[0].min(start),
            own[1].max(end),
            y + 1,
            own[3] + end - start,
        ];
    }
    let blob = |(run, bounds): (&[usize; 3], [usize; 4])| {
        let (top, [left, right, bottom, area]) = (run[0] as f32, bounds.map(|value| value as f32));
        let centre = Point::new(left + right - 1.0, top + bottom - 1.0) * 0.5;
        Blob {
            centre,
            width: right - left,
            height: bottom - top,
            area,
        }
    };
    runs.iter()
        .zip(bounds)
        .filter(|(_, bounds)| bounds[3] >= 8)
        .map(blob)
        .collect()
}

/// Joins each blob to the next ones on its right that are of its height and level with it,
/// across gaps of up to `reach` heights.
pub fn chains(mut blobs: Vec<Blob>, reach: f32) -> Vec<Vec<Blob>> {
    blobs.sort_by(|a, b| a.left().total_cmp(&b.left()));
    let mut groups = Groups::default();
    blobs.iter().for_each(|_| _ = groups.add());
    for (index, blob) in blobs.iter().enumerate() {
        let gap = |other: &Blob| other.left() - blob.left() - blob.width;
        let follows = |other: &Blob| {
            let (low, high) = (blob.height.min(other.height), blob.height.max(other.height));
            let overlap = ((low + high) / 2.0 - (blob.centre.y - other.centre.y).abs()).min(low);
            overlap > 0.6 * low && high < 2.1 * low && gap(other) < reach * high
        };
        let later = (index + 1..blobs.len())
            .take_while(|&other| gap(&blobs[other]) < 2.0 * reach * blob.height);
        later
            .filter(|&other| follows(&blobs[other]))
            .take(2)
            .for_each(|other| groups.join(index, other));
    }
    let mut chains = vec![Vec::new(); blobs.len()];
    blobs
        .into_iter()
        .enumerate()
        .for_each(|(index, blob)| chains[groups.first(index)].push(blob));
    chains.retain(|chain| !chain.is_empty());
    chains
}

/// Numbered things, joined into groups that go by their first member.
#[derive(Default)]
struct Groups(Vec<usize>);

impl Groups {
    fn add(&mut self) -> usize {
        self.0.push(self.0.len());
        self.0.len() - 1
    }

    fn first(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.first(one), self.first(other));
        self.0[one.max(other)] = one.min(other);
    }
}
