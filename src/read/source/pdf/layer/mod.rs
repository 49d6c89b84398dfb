//! A page's text layer: its first grid, the lines that go with that, and what is left out.
//!
//! Glyphs join into [`pieces`]. Those fit for cells are cut into clusters along [`gutters`], and a
//! cluster whose letters keep to rows and columns is a [`lattice`].

mod cluster;
mod grids;
mod gutters;
mod lattice;
mod neighbours;
mod pieces;
mod rulers;
mod watermark;

use super::glyph::Glyph;
use super::glyphs::Content;
use crate::picture::TextLine;
use crate::puzzle::{GridBuilder, WordSearch};
use crate::read::error::ReadError;
use crate::read::fate::Why;
use crate::text::{self, CaseRules};
use cluster::CellGlyph;
use lattice::Lattice;

/// How far from a grid its rulers stand, or a row that it may have lost, in pitches.
const BESIDE: f32 = 2.0;

/// What a page's text holds.
pub struct Layer {
    /// If its letters stand apart in rows and columns.
    pub grid: Option<WordSearch>,
    /// All the other text that a person sees with this grid.
    pub lines: Vec<TextLine>,
    pub left_out: Vec<(Why, String)>,
    pub notes: Vec<String>,
    /// More than one, if the grid runs on to the next pages.
    pub pages: usize,
}

/// A page's words and lone letters, line by line from the left.
pub fn words(content: &Content) -> Vec<Glyph> {
    let [plain, ..] = watermark::plain_faint_and_huge(&content.glyphs);
    pieces::pieces(plain)
        .into_iter()
        .map(|piece| piece.whole)
        .collect()
}

pub fn read(content: &Content) -> Result<Layer, ReadError> {
    let kinds = watermark::plain_faint_and_huge(&content.glyphs).map(pieces::pieces);
    let wholes: Vec<&Glyph> = kinds.iter().flatten().map(|piece| &piece.whole).collect();
    let mut others = find_grids(&wholes, kinds[0].len());
    let first = neighbours::take_first(&mut others);
    let (mut left_out, mut notes) = (Vec::new(), Vec::new());
    for run in content.left_out.chunk_by(|a, b| a.0 == b.0) {
        let pieces = pieces::pieces(run.iter().map(|(_, glyph)| glyph).collect());
        left_out.extend(
            pieces::lines(pieces.iter())
                .into_iter()
                .map(|line| (run[0].0, line.text)),
        );
    }

    let mut is_taken = vec![false; wholes.len()];
    for cell in first.iter().chain(&others).flat_map(Lattice::cells) {
        is_taken[cell.index] = true;
    }
    for grid in first.iter().chain(&others) {
        let mut rulers = rulers::beside(grid.bounds, &near(grid, &wholes, &is_taken));
        rulers.extend(&grid.rulers);
        rulers.retain(|cell| !std::mem::replace(&mut is_taken[cell.index], true));
        left_out.extend((!rulers.is_empty()).then(|| (Why::Numbering, spaced(&rulers))));
    }

    let mut flags = is_taken.iter();
    let [mut lines, faint, huge] = kinds
        .each_ref()
        .map(|kind| pieces::lines(kind.iter().filter(|_| flags.next() == Some(&false))));
    let (over, clear): (Vec<Glyph>, Vec<Glyph>) = faint
        .into_iter()
        .chain(huge)
        .partition(|line| watermark::is_over(line, first.as_ref().map(|grid| grid.bounds), &lines));
    left_out.extend(over.into_iter().map(|line| (Why::Watermark, line.text)));
    for line in clear {
        lines.insert(
            lines.partition_point(|other| other.baseline < line.baseline),
            line,
        );
    }

    let mut grid = None;
    if let Some(first) = &first {
        let rules = CaseRules::of(first.texts().flatten());
        grid = Some(GridBuilder::new(rules).grid(first.texts())?);
        notes.extend(losses(first, near(first, &wholes, &is_taken), content));
        if !others.is_empty() {
            notes.push("there is more than one grid on the page; using the first".into());
        }
        let rows = others
            .iter()
            .flat_map(Lattice::texts)
            .map(|row| row.collect::<Vec<_>>().join(" "));
        let theirs = neighbours::take_their_lines(first, &others, &mut lines);
        let texts = rows.chain(theirs.into_iter().map(|line| line.text));
        left_out.extend(texts.map(|text| (Why::OtherGrid, text)));
    }
    let line = |Glyph {
                    text,
                    left,
                    right,
                    baseline,
                    size,
                    ..
                }| TextLine {
        text,
        left,
        right,
        middle: baseline,
        size,
        is_clear: true,
        ..TextLine::default()
    };
    Ok(Layer {
        grid,
        lines: lines.into_iter().map(line).collect(),
        left_out,
        notes,
        pages: 1,
    })
}

/// The first `plain` pieces are neither faint nor huge. The rest may be a watermark that spoils the
/// grid, or cells of it, as in a key whose other letters are grey.
fn find_grids<'a>(pieces: &[&'a Glyph], plain: usize) -> Vec<Lattice<'a>> {
    let with_all = (plain < pieces.len()).then(|| grids::find(pieces));
    let largest = |grids: &Vec<Lattice>| grids.iter().map(|grid| grid.cells().count()).max();
    let without = grids::find(&pieces[..plain]);
    with_all
        .filter(|grids| largest(grids) > largest(&without))
        .unwrap_or(without)
}

/// The pieces in or beside a grid that have no part yet.
fn near<'a>(grid: &Lattice, pieces: &[&'a Glyph], is_taken: &[bool]) -> Vec<CellGlyph<'a>> {
    let all = (0..)
        .zip(pieces)
        .map(|(index, glyph)| CellGlyph { index, glyph });
    let is_near = |cell: &CellGlyph| grid.bounds.is_within(BESIDE * grid.pitch, cell.glyph);
    all.filter(|cell| !is_taken[cell.index] && is_near(cell))
        .collect()
}

fn spaced(cells: &[CellGlyph]) -> String {
    cells
        .iter()
        .map(|cell| cell.glyph.text.as_str())
        .collect::<Vec<_>>()
        .join(" ")
}

/// Notes on what looks like a part of the grid, and is not in it.
fn losses(grid: &Lattice, mut near: Vec<CellGlyph>, content: &Content) -> Vec<String> {
    let is_like =
        |glyph: &Glyph| grids::ONE_TYPE.contains(&(glyph.size / grid.size)) && !glyph.is_faint;
    let is_inside = |glyph: &Glyph| grid.bounds.is_within(0.0, glyph);
    near.retain(|cell| is_like(cell.glyph) && cell.glyph.text.contains(char::is_alphanumeric));
    let entries = near.chunk_by(|a, b| pieces::is_in_entry(a.glyph, b.glyph));
    let is_lone = |cell: &CellGlyph| text::is_one_letter(&cell.glyph.text);
    let lost = entries.filter(|entry| entry.iter().all(is_lone) || is_inside(entry[0].glyph));
    let lost: Vec<CellGlyph> = lost.flatten().copied().collect();
    let mut notes = Vec::new();
    if lost.len() > 1 || lost.iter().any(|cell| is_inside(cell.glyph)) {
        let letters = text::excerpt(&spaced(&lost));
        notes.push(format!(
            "left out {letters}, which may be part of a row or column of the grid"
        ));
    }
    let blanks = content
        .glyphs
        .iter()
        .filter(|glyph| glyph.text.is_empty() && !glyph.is_mark());
    let blanks = blanks
        .filter(|glyph| is_like(glyph) && is_inside(glyph))
        .count();
    if blanks > 0 && grid.texts().flatten().any(str::is_empty) {
        let signs = text::plural(blanks, "sign");
        notes.push(format!(
            "the font gives no letter for {signs} in the grid; --set fills a hole"
        ));
    }
    notes
}
