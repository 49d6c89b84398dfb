//! Each word's name on a small tag at its loop, between two rows so that it hides no letter.

use hayro::hayro_syntax::Pdf;
use image::RgbImage;

use crate::picture::{Point, rasterise};
use crate::render::palette::TINTS;
use crate::render::{Report, page};

/// More would hide the picture.
const MOST_TAGS: usize = 100;
/// In steps of the grid, and in pixels.
const HEIGHT: f32 = 0.42;
const LEAST_HEIGHT: f32 = 11.0;
/// How much of its word's tint a tag has.
const TINT: f32 = 0.45;

/// The middle of a tag, and half of its width and height.
type Spot = (Point, Point);

pub fn draw(image: &mut RgbImage, centres: &[(Point, f32)], report: Report) {
    let words = report.findings().zip(TINTS.iter().cycle());
    let found =
        words.filter_map(|((word, finding), tint)| Some((word, finding.matches.first()?, tint)));
    let found: Vec<_> = found.take(MOST_TAGS).collect();
    // A build with no fonts draws the loops alone.
    let names = page::names(found.iter().map(|own| own.0)).ok();
    let Some(names) = names.and_then(|bytes| Pdf::new(bytes).ok()) else {
        return;
    };
    let mut taken: Vec<Spot> = Vec::new();
    for (&(_, path, &tint), page) in found.iter().zip(names.pages().iter()) {
        let cells = path
            .cells()
            .map(|at| centres[at.row * report.grid.cols + at.col]);
        let cells: Vec<(Point, f32)> = cells.collect();
        let ((width, height), tall) = (
            page.render_dimensions(),
            (HEIGHT * cells[0].1).max(LEAST_HEIGHT),
        );
        let tag = rasterise(page, tall * (width / height).max(1.0));
        let reach = Point::new(tag.width() as f32, tag.height() as f32) * 0.5;
        let middle = free_place(&cells, reach, &taken);
        taken.push((middle, reach));
        paste(image, &tag, middle - reach, tint);
    }
}

/// Over or under the earliest of a word's cells where it covers no other tag.
fn free_place(cells: &[(Point, f32)], reach: Point, taken: &[Spot]) -> Point {
    let beside = |&(centre, pitch): &(Point, f32)| {
        [-0.5, 0.5].map(|side| centre + Point::new(0.0, side * pitch))
    };
    let is_free = |place: &Point| {
        taken.iter().all(|(other, its)| {
            (place.x - other.x).abs() > reach.x + its.x
                || (place.y - other.y).abs() > reach.y + its.y
        })
    };
    cells
        .iter()
        .flat_map(beside)
        .find(is_free)
        .unwrap_or(beside(&cells[0])[0])
}

/// `tag` is black on white. It is moved inside the picture if it would stick out.
fn paste(image: &mut RgbImage, tag: &RgbImage, corner: Point, tint: [u8; 3]) {
    let left = (corner.x as u32).min(image.width().saturating_sub(tag.width()));
    let top = (corner.y as u32).min(image.height().saturating_sub(tag.height()));
    for (x, y, grey) in tag.enumerate_pixels() {
        if let Some(pixel) = image.get_pixel_mut_checked(left + x, top + y) {
            let paper = tint.map(|part| 1.0 - TINT * f32::from(255 - part) / 255.0);
            pixel.0 = paper.map(|paper| (paper * f32::from(grey[0])) as u8);
        }
    }
}
