//! Finds the lines of text round the grid, on the page as it would look from straight above.

use super::blobs::{self, Blob, Recipe};
use super::geometry::{Perspective, Point, percentile};
use super::outline::Cells;
use super::plane::{Plane, normalised};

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
    /// Whether it is all words that lie along the grid.
    pub is_laid: bool,
    /// Whether the picture's edge may have taken part of it.
    pub is_cut: bool,
    /// In the picture, as it lies.
    pub ends: [Point; 2],
}

impl TextLine {
    pub fn covers(&self, point: Point) -> bool {
        let [start, end] = self.ends;
        let along = end - start;
        let share = ((point - start).dot(along) / along.dot(along).max(1.0)).clamp(0.0, 1.0);
        (point - start - along * share).length() < self.size * 0.6
    }
}

/// The straightened page.
pub struct Straightened {
    pub plane: Plane,
    /// The centres of the grid's letters, and how far each reaches.
    letters: Vec<Point>,
    reach: Point,
    capital: f32,
    view: Option<View>,
}

/// How a straightened page lies in its picture.
struct View {
    to_picture: Perspective,
    corner: Point,
    /// The picture's width and height.
    size: Point,
}

impl Straightened {
    /// A page with no grid, taken as it lies. Most of its blobs are letters.
    pub fn alone(plane: Plane) -> Self {
        let plane = if plane.has_light_letters() {
            plane.inverted()
        } else {
            plane
        };
        let recipe = Recipe {
            blur: 1,
            cut: 0.45,
            reach: plane.stroke(),
            is_ruled: false,
        };
        let chains = blobs::chains(blobs::letter_sized(&plane, recipe), blobs::RUNNING);
        let letters = chains.iter().filter(|chain| chain.len() > 2).flatten();
        let capital = percentile(letters.map(|blob| blob.height), 0.7);
        Self {
            plane,
            letters: Vec::new(),
            reach: Point::default(),
            view: None,
            capital,
        }
    }

    pub fn of(
        Cells {
            plane,
            cells,
            cols,
            capital,
            ..
        }: &Cells,
    ) -> Option<Self> {
        let filled = || cells.iter().enumerate().filter(|(_, cell)| !cell.is_hole);
        let across = percentile(filled().map(|(_, cell)| cell.frame.across.length()), 0.5);
        let down = percentile(filled().map(|(_, cell)| cell.frame.down.length()), 0.5);
        let middle = Point::new(*cols as f32 * across, (cells.len() / cols) as f32 * down) * 0.5;
        let flat = |index: usize| {
            Point::new((index % cols) as f32 * across, (index / cols) as f32 * down) - middle
        };
        let pairs = || filled().map(|(index, cell)| (flat(index), cell.frame.centre));
        let (to_picture, to_page) = (
            Perspective::fit(pairs())?,
            Perspective::fit(pairs().map(|(a, b)| (b, a)))?,
        );
        let (width, height, far) = (
            plane.width as f32,
            plane.height as f32,
            plane.long_side() as f32,
        );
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
            plane: Plane::from_fn(
                (right - left) as usize + 1,
                (bottom - top) as usize + 1,
                grey,
            ),
            letters: pairs()
                .map(|(_, centre)| to_page.map(centre) - corner)
                .collect(),
            reach: Point::new(across, down) * 0.65,
            capital: *capital,
            view: Some(View {
                to_picture,
                corner,
                size: Point::new(width, height),
            }),
        })
    }

    fn placed(&self, line: TextLine) -> TextLine {
        /// In pixels.
        const AT_THE_EDGE: f32 = 3.0;
        let Some(View {
            to_picture,
            corner,
            size,
        }) = &self.view
        else {
            return line;
        };
        let ends =
            [line.left, line.right].map(|x| to_picture.map(Point::new(x, line.middle) + *corner));
        let margin = |end: &Point| end.x.min(end.y).min(size.x - end.x).min(size.y - end.y);
        TextLine {
            ends,
            is_cut: ends.iter().any(|end| margin(end) < AT_THE_EDGE),
            ..line
        }
    }

    /// Each line with no text yet, and its strip for the network. `plane` is this page's or its
    /// negative.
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
        let chains = blobs::chains(blobs, blobs::RUNNING).into_iter();
        let (spaced, mut chains): (Vec<_>, Vec<_>) = chains.partition(|chain| is_spaced(chain));
        // A list in step with the grid has gaps of nearly its pitch, between letters as low as an
        // `a`.
        let reach = blobs::SPACED.max(2.0 * self.reach.x / self.capital);
        chains.extend(
            blobs::chains(spaced.concat(), reach)
                .iter()
                .flat_map(|chain| spaced_words(chain)),
        );
        chains.sort_by_key(|chain| std::cmp::Reverse(chain.len().min(4)));
        chains
            .iter()
            .filter_map(|chain| strip(plane, chain))
            .take(MOST_LINES)
            .map(|(line, strip)| (self.placed(line), strip))
            .collect()
    }
}

/// Whether every letter stands apart, as in a list that is set in step with the grid.
fn is_spaced(chain: &[Blob]) -> bool {
    /// In heights: about a word space.
    const APART: f32 = 0.45;
    chain
        .windows(2)
        .all(|two| two[1].left() - two[0].left() - two[0].width > APART * two[0].height)
}

/// Parts spaced letters where they stand nearly twice as far apart as usual.
fn spaced_words(chain: &[Blob]) -> impl Iterator<Item = Vec<Blob>> {
    let step = |left: &Blob, right: &Blob| right.centre.x - left.centre.x;
    let usual = percentile(chain.windows(2).map(|two| step(&two[0], &two[1])), 0.5);
    chain
        .chunk_by(move |left, right| step(left, right) < 1.8 * usual)
        .map(Vec::from)
}

/// A strip with only the columns that are within two pixels of a letter, or in its margins.
fn closed_up(strip: &[f32], width: usize) -> Vec<f32> {
    let is_ink = |x: usize| strip[x..].iter().step_by(width).any(|&ink| ink > 0.4);
    let is_kept = |x: usize| !(MARGIN..width - MARGIN).contains(&x) || (x - 2..x + 2).any(is_ink);
    let kept: Vec<usize> = (0..width).filter(|&x| is_kept(x)).collect();
    strip
        .chunks(width)
        .flat_map(|row| kept.iter().map(|&x| row[x]))
        .collect()
}

fn strip(plane: &Plane, chain: &[Blob]) -> Option<(TextLine, Vec<f32>)> {
    let (start, end) = (
        chain[0].left(),
        chain
            .iter()
            .map(|blob| blob.left() + blob.width)
            .fold(0.0, f32::max),
    );
    let size = percentile(chain.iter().map(|blob| blob.height), 0.8);
    let foot = |blob: &Blob| blob.centre + Point::new(0.0, blob.height / 2.0);
    let steps = chain
        .iter()
        .take(60)
        .flat_map(|a| chain.iter().take(60).map(move |b| foot(b) - foot(a)));
    let slopes = steps
        .filter(|step| step.x > size && chain.len() >= 4)
        .map(|step| step.y / step.x);
    let (slope, x) = (
        percentile(slopes, 0.5).clamp(-0.15, 0.15),
        (start + end) / 2.0,
    );
    let edges = |side: f32| {
        chain
            .iter()
            .map(move |blob| blob.centre.y + side * blob.height / 2.0 - slope * (blob.centre.x - x))
    };
    let (top, bottom) = (
        edges(-1.0).fold(f32::MAX, f32::min),
        edges(1.0).fold(0.0, f32::max),
    );
    let (step, middle) = ((bottom - top) / INK, (top + bottom) / 2.0);
    let width = ((end - start) / step * STRETCH) as usize + 2 * MARGIN;
    if end - start < 1.2 * size || width > 1500 {
        return None;
    }
    let across = Point::new(1.0, slope) * (step / STRETCH);
    let mut strip = normalised(plane.greys(
        Point::new(x, middle),
        across,
        Point::new(0.0, step),
        (width, STRIP),
    ));
    // Whatever stands just beyond the ends is no part of the line.
    for row in strip.chunks_mut(width) {
        row[..MARGIN / 2].fill(0.0);
        row[width - MARGIN / 2..].fill(0.0);
    }
    let strip = if is_spaced(chain) {
        closed_up(&strip, width)
    } else {
        strip
    };
    Some((
        TextLine {
            left: start,
            right: end,
            middle,
            size,
            ..TextLine::default()
        },
        strip,
    ))
}
