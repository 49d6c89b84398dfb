//! Gives each letter of a cluster its row and column, if the cluster is a grid.

use super::cluster::{Axis, Bounds, CellGlyph, Cluster};
use super::rulers;
use crate::picture::percentile;
use crate::puzzle::GridBuilder;
use crate::read::source::pdf::glyph::{Edge, Glyph};
use crate::text;

/// How far a letter strays from its column, and a step from a whole number, in pitches.
const SLACK: f32 = 0.3;
/// The longest step of rows that are typed with spaces, in pitches.
const LONGEST_TYPED_STEP: f32 = 1.7;
/// Rows at the top or the bottom that may be something else, such as a title in spaced letters.
const MOST_STRAY_ROWS: usize = 2;
/// How many times wider than high a cell may be, or the reverse: in a grid, in one with few cells,
/// and in one with two rows or columns.
const MOST_STRETCH: f32 = 5.0;
const MOST_STRETCH_OF_FEW: f32 = 2.5;
const MOST_STRETCH_OF_THIN: f32 = 1.3;
const FEW_CELLS: usize = 25;
/// A shape has at most so many places for each letter. Ours are known to be grids.
const MOST_PLACES_PER_LETTER: usize = 4;
const MOST_PLACES: usize = 1 << 20;

pub struct Lattice<'a> {
    /// Rows of one length, with `None` for a hole.
    pub rows: Vec<Vec<Option<CellGlyph<'a>>>>,
    pub rulers: Vec<CellGlyph<'a>>,
    pub bounds: Bounds,
    pub size: f32,
    /// The longer side of a cell.
    pub pitch: f32,
}

impl<'a> Lattice<'a> {
    pub fn of(mut cluster: Cluster<'a>) -> Option<Self> {
        let rulers = rulers::take(&mut cluster);
        let height = cluster.rows.len();
        let trims = (0..=MOST_STRAY_ROWS.min(height / 3))
            .flat_map(|stray| (0..=stray).map(move |top| top..height - (stray - top)));
        let (rows, cluster) = trims
            .map(|kept| Cluster {
                rows: cluster.rows[kept].to_vec(),
            })
            .find_map(|cluster| Some((places(&cluster)?, cluster)))?;
        let pitch = cluster.pitch(Axis::Across).max(cluster.pitch(Axis::Down));
        let (bounds, size) = (Bounds::of(cluster.glyphs()), cluster.size());
        has_letters(&cluster).then_some(Self {
            rows,
            rulers,
            bounds,
            size,
            pitch,
        })
    }

    pub fn cells(&self) -> impl Iterator<Item = CellGlyph<'a>> {
        self.rows.iter().flatten().flatten().copied()
    }

    /// Row by row, with an empty text for a hole.
    pub fn texts(&self) -> impl Iterator<Item = impl Iterator<Item = &'a str>> {
        let text = |cell: &Option<CellGlyph<'a>>| cell.map_or("", |cell| &cell.glyph.text);
        self.rows.iter().map(move |row| row.iter().map(text))
    }
}

/// Rather than sums, short words or signs.
fn has_letters(cluster: &Cluster) -> bool {
    let texts = || cluster.glyphs().map(|glyph| glyph.text.as_str());
    let filled = texts().filter(|text| !GridBuilder::is_hole(text)).count();
    let letters = texts().filter(|text| text::is_one_letter(text) && text::has_letter(text));
    texts().all(text::is_cell) && 2 * letters.count() > filled
}

fn places<'a>(cluster: &Cluster<'a>) -> Option<Vec<Vec<Option<CellGlyph<'a>>>>> {
    if let Some(pitch) = cluster.own_pitch() {
        return aligned(cluster, Glyph::centre, [pitch; 2], MOST_PLACES);
    }
    let [across, down] = [Axis::Across, Axis::Down].map(|axis| cluster.pitch(axis));
    let most_stretch = match cluster.rows.len().min(cluster.width()) {
        ..2 => return None,
        2 => MOST_STRETCH_OF_THIN,
        _ if cluster.count() < FEW_CELLS => MOST_STRETCH_OF_FEW,
        _ => MOST_STRETCH,
    };
    if across.max(down) > most_stretch * across.min(down) {
        return None;
    }
    let is_even = |axis, pitch: f32| {
        cluster
            .steps(axis)
            .iter()
            .all(|&step| step < LONGEST_TYPED_STEP * pitch)
    };
    // Full rows need no columns, which letters typed with spaces between them do not keep.
    if cluster.is_full() && is_even(Axis::Across, across) && is_even(Axis::Down, down) {
        return Some(
            cluster
                .rows
                .iter()
                .map(|row| row.iter().copied().map(Some).collect())
                .collect(),
        );
    }
    let edges: [Edge; 3] = [Glyph::centre, |glyph| glyph.left, |glyph| glyph.right];
    let most = MOST_PLACES.min(MOST_PLACES_PER_LETTER * cluster.count());
    edges
        .into_iter()
        .find_map(|edge| aligned(cluster, edge, [across, down], most))
}

/// The places of letters whose columns line up by this `edge`, if there are at `most` so many.
fn aligned<'a>(
    cluster: &Cluster<'a>,
    edge: Edge,
    [across, down]: [f32; 2],
    most: usize,
) -> Option<Vec<Vec<Option<CellGlyph<'a>>>>> {
    let cols = numbered(cluster.glyphs().map(edge).collect(), across)?;
    let rows = numbered(cluster.glyphs().map(|glyph| glyph.baseline).collect(), down)?;
    let (height, width) = (rows.last()?.1 + 1, cols.last()?.1 + 1);
    let mut places =
        (height.checked_mul(width)? <= most).then(|| vec![vec![None; width]; height])?;
    for cell in cluster.cells() {
        let number =
            |lines: &[(f32, usize)], at: f32| lines[lines.partition_point(|line| line.0 < at)].1;
        let (row, col) = (
            number(&rows, cell.glyph.baseline),
            number(&cols, edge(cell.glyph)),
        );
        if places[row][col].replace(cell).is_some() {
            return None;
        }
    }
    Some(places)
}

/// Where each row or column ends, and its number, if these positions keep to the pitch.
fn numbered(mut positions: Vec<f32>, pitch: f32) -> Option<Vec<(f32, usize)>> {
    positions.sort_by(f32::total_cmp);
    let (mut lines, mut before) = (Vec::new(), None::<(f32, usize)>);
    for line in positions.chunk_by(|a, b| b - a < SLACK * pitch) {
        let (middle, end) = (percentile(line.iter().copied(), 0.5), line[line.len() - 1]);
        let steps = before.map_or(0.0, |(last, _)| (middle - last) / pitch);
        let is_in_step = (steps - steps.round()).abs() < SLACK && steps < MOST_PLACES as f32;
        if !is_in_step || end - line[0] > SLACK * pitch {
            return None;
        }
        let number = before.map_or(0, |(_, last)| last) + steps.round() as usize;
        lines.push((end, number));
        before = Some((middle, number));
    }
    Some(lines)
}
