//! Finds a page's grids: which pieces could be cells, which of those are in one type, and which of
//! those stand in rows and columns.

use super::cluster::{CellGlyph, Cluster};
use super::lattice::Lattice;
use super::{gutters, pieces};
use crate::picture::percentile;
use crate::read::source::pdf::glyph::Glyph;
use crate::text;

/// Sizes that are one type, as shares of the usual size. A pair such as `IJ` is set smaller.
pub const ONE_TYPE: std::ops::Range<f32> = 0.78..1.2;
/// The same for a letter in a row of that type. A wide cluster is shrunk to fit its cell.
const IN_ITS_ROW: std::ops::Range<f32> = 0.25..1.5;
const MOST_TYPES: usize = 6;
/// So many lone letters on end are no part of the words beside them.
const FEWEST_BY_A_WORD: usize = 5;
/// The longest number of a row or a column, in digits.
const LONGEST_LABEL: usize = 3;
/// A grid with under this share of the largest one's letters is an example or an ornament.
const LEAST_SHARE: f32 = 0.2;

pub fn find<'a>(pieces: &[&'a Glyph]) -> Vec<Lattice<'a>> {
    let (mut lone, mut words) = lone_letters(pieces);
    words.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
    let mut grids = Vec::new();
    for _ in 0..MOST_TYPES {
        let clusters = gutters::clusters(take_one_type(&mut lone), &words);
        grids.extend(clusters.into_iter().filter_map(Lattice::of));
    }
    // Bullets, tick boxes and the short words of prose have more text among them.
    grids.retain(|grid| 2 * grid.bounds.overlaps(&words).count() < grid.cells().count());
    grids.retain(|grid| !is_lines_of_dots(grid));
    let most = grids
        .iter()
        .map(|grid| grid.cells().count())
        .max()
        .unwrap_or(0);
    grids.retain(|grid| grid.cells().count() as f32 >= LEAST_SHARE * most as f32);
    grids
}

/// Dots may fill the gaps of a shape, but in a table of contents they are nearly all there is.
fn is_lines_of_dots(grid: &Lattice) -> bool {
    let dots = grid.cells().filter(|cell| cell.glyph.text == ".");
    dots.count() * 10 > grid.cells().count() * 9
}

/// The pieces that could be cells or their labels, and the others that have letters.
fn lone_letters<'a>(pieces: &[&'a Glyph]) -> (Vec<CellGlyph<'a>>, Vec<&'a Glyph>) {
    let is_short = |CellGlyph {
                        glyph: Glyph { text, .. },
                        ..
                    }: &CellGlyph| {
        // Two Han letters are a word.
        text::is_one_letter(text)
            || text::is_cell(text) && text::letters(text).all(|letter| text::width(letter) < 2)
            || text.len() <= LONGEST_LABEL && text.bytes().all(|byte| byte.is_ascii_digit())
    };
    let all: Vec<CellGlyph> = (0..)
        .zip(pieces)
        .map(|(index, glyph)| CellGlyph { index, glyph })
        .collect();
    let (mut lone, mut words) = (Vec::new(), Vec::new());
    for entry in all.chunk_by(|a, b| pieces::is_in_entry(a.glyph, b.glyph)) {
        for run in entry.chunk_by(|a, b| is_short(a) == is_short(b)) {
            if is_short(&run[0]) && run.len() >= FEWEST_BY_A_WORD.min(entry.len()) {
                lone.extend(run);
            } else {
                words.extend(run.iter().map(|cell| cell.glyph));
            }
        }
    }
    words.retain(|word| text::has_letter(&word.text));
    (lone, words)
}

fn take_one_type<'a>(lone: &mut Vec<CellGlyph<'a>>) -> Cluster<'a> {
    let size = percentile(lone.iter().map(|cell| cell.glyph.size), 0.5);
    let is_like = |cell: &CellGlyph| ONE_TYPE.contains(&(cell.glyph.size / size));
    let mut taken = Vec::new();
    for row in Cluster::new(std::mem::take(lone)).rows {
        let is_in_type = row.iter().any(is_like);
        let is_fitted = |cell: &CellGlyph| {
            is_in_type
                && !cell.glyph.text.is_ascii()
                && IN_ITS_ROW.contains(&(cell.glyph.size / size))
        };
        // A letter between two others belongs with them, whatever its size.
        let inside = row
            .iter()
            .position(is_like)
            .zip(row.iter().rposition(is_like));
        for (place, cell) in row.into_iter().enumerate() {
            let is_inside = inside.is_some_and(|(first, last)| (first..=last).contains(&place));
            let is_letter_inside = is_inside && !cell.glyph.text.starts_with(char::is_numeric);
            let belongs = is_like(&cell) || is_fitted(&cell) || is_letter_inside;
            if belongs { &mut taken } else { &mut *lone }.push(cell);
        }
    }
    Cluster::new(taken)
}
