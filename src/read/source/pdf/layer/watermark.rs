//! Level text that is faint or huge is a watermark if it lies over other text. Anywhere else it may
//! be a title or a list.

use super::cluster::Bounds;
use crate::picture::percentile;
use crate::read::source::pdf::glyph::Glyph;

/// Huge type is so many times the page's usual size.
const HUGE: f32 = 2.5;
/// Faint text this near to a line is over it, in ems of that line: it is between a list's entries.
const REACH: f32 = 0.4;

/// The plain glyphs, the faint and the huge. They are joined apart, lest they mix into one word.
pub fn plain_faint_and_huge(glyphs: &[Glyph]) -> [Vec<&Glyph>; 3] {
    let usual = percentile(glyphs.iter().map(|glyph| glyph.size), 0.5);
    let mut kinds = [const { Vec::new() }; 3];
    for glyph in glyphs {
        let kind = if glyph.size > HUGE * usual {
            2
        } else {
            usize::from(glyph.is_faint)
        };
        kinds[kind].push(glyph);
    }
    kinds
}

/// `plain` are the lines of plain text, from the top.
pub fn is_over(line: &Glyph, grid: Option<Bounds>, plain: &[Glyph]) -> bool {
    let (bounds, reach) = (
        Bounds::of([line].into_iter()),
        if line.is_faint { REACH } else { 0.0 },
    );
    let first = plain.partition_point(|other| other.baseline < line.top() - line.size);
    let mut near = plain[first..]
        .iter()
        .take_while(|other| other.top() < line.baseline + line.size);
    grid.is_some_and(|grid| grid.is_within(0.0, line))
        || near.any(|other| bounds.is_within(reach * other.size, other))
}
