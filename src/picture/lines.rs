//! Finds the lines of text round the grid, on the page as it would look from straight above.

use super::blobs::{self, Blob, Groups, Recipe};
use super::cells::Cells;
use super::geometry::{Perspective, Point, percentile};
use super::plane::Plane;

/// What the network was trained on: the height of a strip, of the ink in it, and how it is widened.
pub const STRIP: usize = 24;
const INK: f32 = 16.0;
const STRETCH: f32 = 1.07;
const MARGIN: usize = 7;
const MOST_BLOBS: usize = 6000;
const MOST_LINES: usize = 400;

/// Text, and where it stands on its page.
#[derive(Clone, Debug, Default)]
pub struct TextLine {
    pub text: String,
    pub left: f32,
    pub right: f32,
    pub middle: f32,
    /// About the height of a capital.
    pub size: f32,
    /// Whether every letter was read clearly.
    pub is_clear: bool,
}

/// The straightened page.
pub struct Straightened {
    pub plane: Plane,
    /// The centres of the grid's letters, and how far each reaches.
    letters: Vec<Point>,
    reach: Point,
    capital: f32,
}

impl Straightened {
    pub fn of(Cells { plane, cells, cols, capital, .. }: &Cells) -> Option<Self> {
        let filled = || cells.iter().enumerate().filter(|(_, cell)| !cell.is_hole);
        let across = percentile(filled().map(|(_, cell)| cell.frame.across.length()), 0.5);
        let down = percentile(filled().map(|(_, cell)| cell.frame.down.length()), 0.5);
        let middle = Point::new(*cols as f32 * across, (cells.len() / cols) as f32 * down) * 0.5;
        let flat = |index: usize| {
            Point::new((index % cols) as f32 * across, (index / cols) as f32 * down) - middle
        };
        let pairs = || filled().map(|(index, cell)| (flat(index), cell.frame.centre));
        let (to_picture, to_page) =
            (Perspective::fit(pairs())?, Perspective::fit(pairs().map(|(a, b)| (b, a)))?);
        let (width, height, far) =
            (plane.width as f32, plane.height as f32, plane.long_side() as f32);
        let corners = [(0.0, 0.0), (width, 0.0), (0.0, height), (width, height)]
            .map(|(x, y)| to_page.map(Point::new(x, y)));
        let span = |axis: fn(&Point) -> f32| {
            let values = corners.iter().map(axis);
            (
                values.clone().fold(0.0, f32::min).max(-far).floor(),
                values.fold(0.0, f32::max).min(far),
            )
        };
        let ((left, right), (top, bottom)) = (span(|point| point.x), span(|point| point.y));
        let corner = Point::new(left, top);
        let grey = |point: Point| plane.at(to_picture.map(point + corner));
        Some(Self {
            plane: Plane::from_fn((right - left) as usize + 1, (bottom - top) as usize + 1, grey),
            letters: pairs().map(|(_, centre)| to_page.map(centre) - corner).collect(),
            reach: Point::new(across, down) * 0.65,
            capital: *capital,
        })
    }

    /// Each line with no text yet, and its strip for the network. `plane` is this page's or its negative.
    pub fn strips(&self, plane: &Plane, blur: usize) -> Vec<(TextLine, Vec<f32>)> {
        let recipe = Recipe {
            blur,
            cut: 0.42,
            reach: (self.capital * 0.55).max(7.0) as usize,
            is_ruled: false,
        };
        let mut blobs = blobs::find(plane, recipe);
        blobs.retain(|blob| {
            let is_cell = |&letter: &Point| {
                (letter.x - blob.centre.x).abs() < self.reach.x
                    && (letter.y - blob.centre.y).abs() < self.reach.y
            };
            ((0.2 * self.capital).max(5.0)..3.0 * self.capital).contains(&blob.height)
                && blob.width < 14.0 * blob.height
                && !self.letters.iter().any(is_cell)
        });
        blobs.truncate(MOST_BLOBS);
        let mut chains = chains(blobs);
        chains.sort_by_key(|chain| std::cmp::Reverse(chain.len().min(4)));
        chains.iter().filter_map(|chain| strip(plane, chain)).take(MOST_LINES).collect()
    }
}

fn left(blob: &Blob) -> f32 {
    blob.centre.x - blob.width / 2.0
}

/// Joins each blob to the next ones on its right that are of its height and level with it.
fn chains(mut blobs: Vec<Blob>) -> Vec<Vec<Blob>> {
    blobs.sort_by(|a, b| left(a).total_cmp(&left(b)));
    let mut groups = Groups::default();
    blobs.iter().for_each(|_| _ = groups.add());
    for (index, blob) in blobs.iter().enumerate() {
        let gap = |other: &Blob| left(other) - left(blob) - blob.width;
        let follows = |other: &Blob| {
            let (low, high) = (blob.height.min(other.height), blob.height.max(other.height));
            let overlap = ((low + high) / 2.0 - (blob.centre.y - other.centre.y).abs()).min(low);
            overlap > 0.6 * low && high < 2.1 * low && gap(other) < 1.25 * high
        };
        let later =
            (index + 1..blobs.len()).take_while(|&other| gap(&blobs[other]) < 2.5 * blob.height);
        later
            .filter(|&other| follows(&blobs[other]))
            .take(2)
            .for_each(|other| groups.join(index, other));
    }
    let mut chains = vec![Vec::new(); blobs.len()];
    blobs.into_iter().enumerate().for_each(|(index, blob)| chains[groups.first(index)].push(blob));
    chains.retain(|chain| !chain.is_empty());
    chains
}

fn strip(plane: &Plane, chain: &[Blob]) -> Option<(TextLine, Vec<f32>)> {
    let (start, end) =
        (left(&chain[0]), chain.iter().map(|blob| left(blob) + blob.width).fold(0.0, f32::max));
    let size = percentile(chain.iter().map(|blob| blob.height), 0.8);
    let foot = |blob: &Blob| blob.centre + Point::new(0.0, blob.height / 2.0);
    let steps =
        chain.iter().take(60).flat_map(|a| chain.iter().take(60).map(move |b| foot(b) - foot(a)));
    let slopes = steps.filter(|step| step.x > size && chain.len() >= 4).map(|step| step.y / step.x);
    let (slope, x) = (percentile(slopes, 0.5).clamp(-0.15, 0.15), (start + end) / 2.0);
    let edges = |side: f32| {
        chain
            .iter()
            .map(move |blob| blob.centre.y + side * blob.height / 2.0 - slope * (blob.centre.x - x))
    };
    let (top, bottom) = (edges(-1.0).fold(f32::MAX, f32::min), edges(1.0).fold(0.0, f32::max));
    let (step, middle) = ((bottom - top) / INK, (top + bottom) / 2.0);
    let width = ((end - start) / step * STRETCH) as usize + 2 * MARGIN;
    if end - start < 1.2 * size || width > 1500 {
        return None;
    }
    let across = Point::new(1.0, slope) * (step / STRETCH);
    let mut strip =
        plane.patch(Point::new(x, middle), across, Point::new(0.0, step), (width, STRIP));
    // Whatever stands just beyond the ends is no part of the line.
    for row in strip.chunks_mut(width) {
        row[..MARGIN / 2].fill(0.0);
        row[width - MARGIN / 2..].fill(0.0);
    }
    Some((TextLine { left: start, right: end, middle, size, ..TextLine::default() }, strip))
}
