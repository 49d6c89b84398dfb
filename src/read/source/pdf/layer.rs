//! A page's text layer. The letters that stand alone go to the same lattice as a picture's blobs.

use super::glyphs::{Content, Glyph};
use crate::picture::extent::{Extent, Key};
use crate::picture::{Blob, Point, TextLine, lattice, percentile};
use crate::puzzle::{GridBuilder, WordSearch};
use crate::read::ReadError;
use crate::read::fate::Why;
use crate::text::{self, CaseRules};

/// Gaps, in ems: the widest inside a word, and the widest inside an entry of a list.
const IN_A_WORD: f32 = 0.14;
const IN_AN_ENTRY: f32 = 0.75;

/// What a page's text holds.
pub struct Layer {
    /// If its letters stand apart in rows and columns.
    pub grid: Option<WordSearch>,
    /// All the other text that a person sees with this grid.
    pub lines: Vec<TextLine>,
    pub left_out: Vec<(Why, String)>,
    pub notes: Vec<String>,
}

/// The words and lone letters of a page, line by line from the left.
fn pieces(glyphs: &[Glyph]) -> Vec<Glyph> {
    let mut glyphs: Vec<&Glyph> =
        glyphs.iter().filter(|glyph| !glyph.text.trim().is_empty()).collect();
    glyphs.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
    let mut pieces: Vec<Glyph> = Vec::new();
    for line in glyphs.chunk_by_mut(|a, b| b.baseline - a.baseline < 0.1 * a.size.min(b.size)) {
        line.sort_by(|a, b| a.left.total_cmp(&b.left));
        // Some programs make bold type by printing each letter twice.
        let copies = line.chunk_by(|a, b| a.text == b.text && b.left - a.left < 0.1 * a.size);
        let first = pieces.len();
        for glyph in copies.map(|copies| copies[0]) {
            match pieces[first..]
                .last_mut()
                .filter(|last| glyph.left - last.right < IN_A_WORD * glyph.size)
            {
                Some(last) => join(last, glyph, ""),
                None => pieces.push(glyph.clone()),
            }
        }
    }
    pieces
}

/// Adds the text on the right, which in a right-to-left script comes first.
fn join(text: &mut Glyph, next: &Glyph, gap: &str) {
    let is_mark = next.right - next.left < 0.01 * next.size;
    if text::is_right_to_left(&next.text) && !is_mark {
        text.text = format!("{}{gap}{}", next.text, text.text);
    } else {
        text.text.extend([gap, &next.text]);
    }
    text.right = text.right.max(next.right);
}

fn lines<'a>(pieces: impl Iterator<Item = &'a Glyph>) -> Vec<TextLine> {
    let mut lines: Vec<Glyph> = Vec::new();
    for piece in pieces {
        let follows = |last: &&mut Glyph| {
            (last.baseline - piece.baseline).abs() < 0.3 * piece.size
                && (-0.1..IN_AN_ENTRY).contains(&((piece.left - last.right) / piece.size))
        };
        match lines.last_mut().filter(follows) {
            Some(last) => join(last, piece, " "),
            None => lines.push(piece.clone()),
        }
    }
    let line = |Glyph { text, left, right, baseline, size }| TextLine {
        text,
        left,
        right,
        middle: baseline,
        size,
        is_clear: true,
    };
    lines.into_iter().map(line).collect()
}

pub fn read(content: &Content) -> Result<Layer, ReadError> {
    let (pieces, mut notes) = (pieces(&content.glyphs), Vec::new());
    let letters: Vec<usize> = (0..pieces.len())
        .filter(|&index| {
            text::is_cell(&pieces[index].text) && text::has_letter(&pieces[index].text)
        })
        .collect();
    // The lattice is tuned to letters of a picture's size.
    let scale = 30.0 / percentile(letters.iter().map(|&index| pieces[index].size), 0.5);
    let blob = |&index: &usize| {
        let Glyph { left, right, baseline, size, .. } = pieces[index];
        let side = size * scale;
        Blob {
            centre: Point::new((left + right) / 2.0, baseline) * scale,
            width: side,
            height: side,
            area: side * side,
        }
    };
    let mut lattices = lattice::find(&letters.iter().map(blob).collect::<Vec<_>>());
    let is_level =
        |lattice: &lattice::Lattice| lattice.seed.across.y.abs() < 0.05 * lattice.seed.across.x;
    lattices.retain(|lattice| {
        is_level(lattice) && lattice.core.score >= 0.35 * lattice.core.keys().count() as f32
    });
    // Of grids of one size on a page, the first.
    let top =
        |lattice: &lattice::Lattice| lattice.members.values().map(|member| member.index).min();
    let best = lattices.first().map_or(0.0, |best| best.core.score);
    let peers: Vec<_> = lattices.iter().filter(|lattice| lattice.core.score > 0.8 * best).collect();
    let Some(lattice) = peers.iter().min_by_key(|lattice| top(lattice)) else {
        return Ok(Layer { grid: None, lines: lines(pieces.iter()), left_out: Vec::new(), notes });
    };
    notes.extend(
        (peers.len() > 1)
            .then(|| "there is more than one grid on the page; using the first".into()),
    );
    let piece_at = |key: Key| lattice.members.get(&key).map(|member| letters[member.index]);
    let size =
        percentile(lattice.core.keys().filter_map(piece_at).map(|index| pieces[index].size), 0.5);
    let piece_at = |key: Key| {
        piece_at(key).filter(|&index| (0.85..1.15).contains(&(pieces[index].size / size)))
    };
    let mut extent = lattice.core.clone();
    extent.extend(|key| piece_at(key).is_some(), |key| piece_at(key).is_some());
    extent.trim_rulers(|key| piece_at(key).map(|index| pieces[index].text.parse::<u8>().is_ok()));
    let extent = Extent::round(extent.keys().filter(|&key| piece_at(key).is_some()), 0);
    let cells: Vec<&str> =
        extent.keys().map(|key| piece_at(key).map_or("", |index| &pieces[index].text)).collect();
    let rows = cells.chunks(extent.cols.len()).map(|row| row.iter().copied());
    let grid = GridBuilder::new(CaseRules::of(cells.iter().copied())).grid(rows)?;
    let mut is_cell = vec![false; pieces.len()];
    extent.keys().filter_map(piece_at).for_each(|index| is_cell[index] = true);
    for other in peers.iter().filter(|&other| !std::ptr::eq(other, lattice)) {
        other.members.values().for_each(|member| is_cell[letters[member.index]] = true);
    }
    let others = pieces.iter().zip(is_cell).filter(|(_, is_cell)| !is_cell).map(|(piece, _)| piece);
    Ok(Layer { grid: Some(grid), lines: lines(others), left_out: Vec::new(), notes })
}
