//! Pixels to letters at positions, each with its confidence.
//!
//! A word search is far easier than a page of text: its letters stand apart on a lattice, share one
//! font, and the listed words must lie in the grid.
//!
//! 1. [`decode`] makes a grey [`plane`], in which [`blobs`] finds the ink.
//! 2. [`lattice`] and [`ragged`] find blobs in rows, and a [`sighting`] is the one that reads best.
//! 3. [`survey`] reads its cells with one [`network`], as [`cutter`] and [`glyph`] prepare them.
//! 4. Each [`candidate`] is a part of them that may be the grid. [`outline`] finds its holes, and
//!    [`edges`] where it may be wrong. [`script`] settles one alphabet for it.
//! 5. [`lines`] reads the text round it with the other network, and [`words`] lays that along the
//!    grid, so that each mends the other. The [`verdict`] is for the candidate with the most words.
//! 6. Those words may [`overturn`] a letter, and [`likeness`] carries what is known to other cells.
//!
//! `training/` has the scripts that make the networks' weights.

mod blobs;
mod candidate;
mod cell;
mod cutter;
pub mod decode;
mod edges;
mod error;
mod extent;
mod geometry;
mod glyph;
mod lattice;
mod likeness;
mod lines;
mod network;
mod outline;
mod overturn;
mod plane;
mod ragged;
mod rasterise;
mod script;
mod seen;
mod sighting;
mod survey;
#[cfg(all(test, feature = "pdf"))]
mod tests;
mod typeface;
mod verdict;
mod words;

pub use error::PictureError;
pub use geometry::{Point, percentile};
pub use lines::TextLine;
pub use rasterise::rasterise;

use image::DynamicImage;

use crate::base::progress::Progress;
use crate::puzzle::{Position, Rule};
use candidate::Candidate;
use edges::EdgeDoubt;
use lines::Straightened;
use plane::Plane;
use script::Belief;
use verdict::{Jury, Transcript};

/// A cell whose likeliest letter is less likely than this is in doubt.
const SURE: f32 = 0.93;
/// With more than this share of its cells in doubt, a picture is poor.
const POOR: f32 = 0.08;
/// In place of [`SURE`], for a cell of a poor picture, or one whose letter has been changed.
const VERY_SURE: f32 = 0.98;
/// A reading with more of its cells in doubt is not worth correcting.
const MOST_DOUBT: f32 = 0.25;

/// What a picture shows.
#[derive(Debug)]
pub struct Scan {
    pub cols: usize,
    /// In reading order; `None` is a hole.
    pub letters: Vec<Option<char>>,
    /// Each doubtful cell, and its next likeliest letter unless it is a hole.
    pub doubts: Vec<(Position, Option<char>)>,
    /// Each cell's centre in the picture, and the distance to its nearest neighbour.
    pub centres: Vec<(Point, f32)>,
    pub lines: Vec<TextLine>,
    pub edges: Vec<EdgeDoubt>,
    pub has_another_grid: bool,
}

/// `rule` is how the listed words may run.
pub fn scan(image: DynamicImage, rule: Rule, progress: &Progress) -> Result<Scan, PictureError> {
    let (plane, coloured, scale) = Plane::of(&image);
    drop(image);
    progress.start(sighting::PLANS as u64 + 1);
    let sighting = sighting::find(plane, coloured, progress).ok_or(PictureError::NoGrid)?;
    let jury = Jury {
        rule,
        blur: sighting.recipe.blur / 3,
    };
    let best = jury.best(Candidate::likeliest(sighting.survey()));
    let Transcript {
        cells,
        mut beliefs,
        lines,
    } = best.ok_or(PictureError::NoGrid)?;
    let cols = cells.cols;
    let least = least_confidence(&beliefs)?;
    if rule == Rule::Straight {
        overturn::by_words(&verdict::listed(&lines), &mut beliefs, cols);
    }
    let before = beliefs.clone();
    likeness::improve(&cells.cells, &mut beliefs, SURE);
    let doubts = doubts(&cells, &before, &beliefs, least);
    let next = |at: Position| {
        (
            at,
            beliefs[at.row * cols + at.col]
                .as_ref()
                .map(|belief| belief.letters[1].0),
        )
    };
    let letters: Vec<_> = beliefs
        .iter()
        .map(|belief| Some(belief.as_ref()?.letter()))
        .collect();
    let words = lines
        .iter()
        .filter(|line| line.is_clear)
        .flat_map(|line| line.text.split(", "));
    let mut edges: Vec<_> = words
        .filter_map(|word| edges::run_off(word, &letters, cols))
        .collect();
    edges.extend(&cells.edges);
    edges.sort();
    edges.dedup();
    let centre = |cell: &cell::Cell| {
        let lattice::Frame {
            centre,
            across,
            down,
        } = cell.frame;
        (
            (centre + Point::new(0.5, 0.5)) * scale,
            across.length().min(down.length()) * scale,
        )
    };
    let (doubts, centres) = (
        doubts.into_iter().map(next).collect(),
        cells.cells.iter().map(centre).collect(),
    );
    Ok(Scan {
        cols,
        letters,
        doubts,
        centres,
        lines,
        edges,
        has_another_grid: sighting.has_another_grid,
    })
}

/// Below which a cell of this picture is in doubt.
fn least_confidence(beliefs: &[Option<Belief>]) -> Result<f32, PictureError> {
    let unsure = beliefs
        .iter()
        .flatten()
        .filter(|belief| belief.confidence() < SURE)
        .count();
    let unsure = unsure as f32 / beliefs.iter().flatten().count() as f32;
    if unsure > MOST_DOUBT {
        return Err(PictureError::Unclear);
    }
    Ok(if unsure > POOR { VERY_SURE } else { SURE })
}

/// `before` and `after` are the beliefs without and with the likeness of other cells.
fn doubts(
    cells: &outline::Cells,
    before: &[Option<Belief>],
    after: &[Option<Belief>],
    least: f32,
) -> Vec<Position> {
    let is_doubtful = |index: usize| {
        let is_suspect = cells.cells[index].is_suspect;
        let (Some(before), Some(after)) = (&before[index], &after[index]) else {
            return is_suspect;
        };
        // In a poor picture, different letters are too alike for their likeness to lift a doubt.
        let is_poor = least > SURE;
        let has_changed = before.letter() != after.letter();
        let is_unsure = after.confidence() < if has_changed { VERY_SURE } else { least }
            || is_poor && before.confidence() < least;
        !after.is_confirmed && (is_unsure || is_suspect) || after.confidence() < SURE
    };
    let all = Position::all(after.len() / cells.cols, cells.cols).enumerate();
    all.filter(|&(index, _)| is_doubtful(index))
        .map(|(_, at)| at)
        .collect()
}

/// The text of a picture with no grid. `letters`, in rows of `cols`, are what its words may spell.
pub fn list(mut image: DynamicImage, letters: &[Option<char>], cols: usize) -> Vec<TextLine> {
    /// Letters in clear lines: with so many, the page is the right way up.
    const UPRIGHT: usize = 25;
    let known = |letter: char| Belief {
        letters: vec![(letter, 1.0)],
        legibility: 1.0,
        is_confirmed: false,
    };
    let beliefs: Vec<Option<Belief>> = letters.iter().map(|letter| letter.map(known)).collect();
    let mut best = (0, Vec::new());
    for _ in 0..4 {
        let page = Straightened::alone(Plane::of(&image).0);
        let lines = words::read(&page, 0, &mut beliefs.clone(), cols);
        let clear = lines
            .iter()
            .filter(|line| line.is_clear)
            .map(|line| line.text.chars().count());
        let clear = clear.filter(|&letters| letters > 2).sum();
        best = if clear > best.0 { (clear, lines) } else { best };
        if best.0 >= UPRIGHT {
            break;
        }
        image = image.rotate90();
    }
    best.1
}

/// A picture as lines of text, with `#` where it is dark.
pub fn silhouette(bytes: &[u8]) -> Result<Vec<String>, PictureError> {
    let grey = DynamicImage::from(decode::on_backdrop(&decode::decode(bytes)?, 255))
        .thumbnail(500, 500)
        .into_luma8();
    let [black, white] =
        [0.005, 0.995].map(|share| percentile(grey.iter().map(|&pixel| pixel.into()), share));
    let mark = |&pixel: &u8| {
        if f32::from(pixel) < ((black + white) / 2.0).max(black + 1.0).min(245.0) {
            '#'
        } else {
            ' '
        }
    };
    Ok(grey
        .chunks(grey.width().max(1) as usize)
        .map(|row| row.iter().map(mark).collect())
        .collect())
}
