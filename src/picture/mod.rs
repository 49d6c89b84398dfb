//! Pixels to letters at positions, each with its confidence.
//!
//! A word search is far easier than a page of text: its letters stand apart on a lattice, share one
//! font, and the listed words must lie in the grid.
//!
//! 1. [`decode`] makes a grey [`plane`], in which [`blobs`] finds the ink.
//! 2. [`lattice`] finds blobs in rows and columns, and [`cells`] reads them with one [`network`].
//! 3. [`script`] settles one alphabet for the puzzle.
//! 4. [`lines`] reads the text round the grid with the other network, and [`words`] lays it along
//!    the grid, so that each mends the other.
//!
//! `training/` has the scripts that make the networks' weights.

mod blobs;
mod cell;
mod cells;
mod cutter;
pub mod decode;
mod error;
mod extent;
mod geometry;
mod lattice;
mod lines;
mod network;
mod outline;
mod plane;
mod script;
mod seen;
#[cfg(all(test, feature = "pdf"))]
mod tests;
mod words;

pub use error::PictureError;
pub use geometry::{Point, percentile};
pub use lines::TextLine;

use image::DynamicImage;

use crate::base::progress::Progress;
use crate::puzzle::Position;
use plane::Plane;

/// A cell whose likeliest letter is less likely than this is in doubt.
const SURE: f32 = 0.93;
/// A reading with more of its cells in doubt is not worth correcting.
const MOST_DOUBT: f32 = 0.25;

/// What a picture shows.
#[derive(Debug)]
pub struct Scan {
    pub cols: usize,
    /// In reading order; `None` is a hole.
    pub letters: Vec<Option<char>>,
    /// Each doubtful cell, and its next likeliest letter.
    pub doubts: Vec<(Position, char)>,
    /// Each cell's centre in the picture, and the distance to its nearest neighbour.
    pub centres: Vec<(Point, f32)>,
    pub lines: Vec<TextLine>,
    pub has_another_grid: bool,
}

pub fn scan(image: DynamicImage, progress: &Progress) -> Result<Scan, PictureError> {
    let (plane, scale) = Plane::of(&image);
    drop(image);
    progress.start(cells::PLANS as u64 + 2);
    let cells = cells::find(plane, progress).ok_or(PictureError::NoGrid)?;
    let mut beliefs = script::beliefs(&cells);
    let lines = words::read(&cells, &mut beliefs, progress);
    let at = |index: usize| Position { row: index / cells.cols, col: index % cells.cols };
    let doubts = beliefs.iter().enumerate().filter_map(|(index, belief)| {
        belief
            .as_ref()
            .filter(|belief| belief.confidence() < SURE || cells.cells[index].is_suspect)
            .map(|belief| (at(index), belief.letters[1].0))
    });
    let doubts: Vec<(Position, char)> = doubts.collect();
    if doubts.len() as f32 > MOST_DOUBT * beliefs.iter().flatten().count() as f32 {
        return Err(PictureError::Unclear);
    }
    let centre = |cell: &cell::Cell| {
        let lattice::Frame { centre, across, down } = cell.frame;
        ((centre + Point::new(0.5, 0.5)) * scale, across.length().min(down.length()) * scale)
    };
    Ok(Scan {
        cols: cells.cols,
        letters: beliefs
            .iter()
            .map(|belief| belief.as_ref().map(|belief| belief.letters[0].0))
            .collect(),
        doubts,
        centres: cells.cells.iter().map(centre).collect(),
        lines,
        has_another_grid: cells.has_another_grid,
    })
}

/// A picture as lines of text, with `#` where it is dark.
pub fn silhouette(bytes: &[u8]) -> Result<Vec<String>, PictureError> {
    let grey = DynamicImage::from(decode::opaque(&decode::decode(bytes)?))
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
