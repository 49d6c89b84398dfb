//! Reads a page together with the next ones, where its grid runs on to them.

use hayro::hayro_syntax::page::Page;

use super::glyph::{Glyph, SIDE};
use super::glyphs::{self, Content};
use super::layer::{self, Layer};
use crate::read::error::ReadError;
use crate::read::fate::Why;
use crate::read::source::split_grid::{FEWEST_COLUMNS, RowShape};
use crate::text;

/// The share of a page's height, at its top and at its bottom, where a header or footer stands.
const MARGIN: f32 = 0.1;
const MOST_HEADER_LINES: usize = 3;
const MOST_PAGES_OF_A_GRID: usize = 8;

/// The text of page `number`, from 1, and whether it has drawings that could be letters.
pub fn text(pages: &[Page], number: usize) -> Result<(Layer, bool), ReadError> {
    let mut content = glyphs::content(&pages[number - 1])?;
    let mut bottom = height(&pages[number - 1]);
    let mut notes = Vec::from_iter(note_on_start(pages, number, &content));
    let mut last = number;
    for next in pages[number..].iter().take(MOST_PAGES_OF_A_GRID - 1) {
        let Some(end) = End::of(&content, bottom) else {
            break;
        };
        // A page that cannot be read is no part of this puzzle.
        let Ok(more) = glyphs::content(next) else {
            break;
        };
        let Some(seam) = Seam::of(end, &more) else {
            break;
        };
        if !seam.is_in_one_grid() {
            notes.extend(seam.may_be_in_one_grid().then(|| {
                format!(
                    "the grid may go on at the top of page {}, which was left out",
                    last + 1
                )
            }));
            break;
        }
        bottom = height(next) + seam.shift();
        seam.close(&mut content, more);
        last += 1;
    }
    notes.extend((last > number).then(|| format!("read one grid from pages {number} to {last}")));
    let mut layer = layer::read(&content)?;
    layer.notes.append(&mut notes);
    layer.pages = last + 1 - number;
    Ok((layer, content.may_draw_letters))
}

fn note_on_start(pages: &[Page], number: usize, content: &Content) -> Option<String> {
    let before = &pages[number.checked_sub(2)?];
    lines(content)
        .iter()
        .take(MOST_HEADER_LINES + 1)
        .find(|line| line.row.is_some())?;
    let end = End::of(&glyphs::content(before).ok()?, height(before))?;
    let may_be_cut = Seam::of(end, content)?.may_be_in_one_grid();
    may_be_cut.then(|| {
        format!(
            "the grid may begin on page {}, which was left out",
            number - 1
        )
    })
}

fn height(page: &Page) -> f32 {
    let (width, height) = page.render_dimensions();
    SIDE * height / width.max(height)
}

/// All that is level on a page.
#[derive(Clone)]
struct PrintedLine {
    text: String,
    baseline: f32,
    size: f32,
    /// If it holds a row of letters: its shape, and where that starts.
    row: Option<(RowShape, f32)>,
}

fn lines(content: &Content) -> Vec<PrintedLine> {
    let pieces = layer::words(content);
    let line = |pieces: &[Glyph]| PrintedLine {
        text: pieces.iter().map(|piece| piece.text.as_str()).collect(),
        baseline: pieces[0].baseline,
        size: pieces[0].size,
        row: row(pieces),
    };
    pieces.chunk_by(Glyph::is_level_with).map(line).collect()
}

fn row(pieces: &[Glyph]) -> Option<(RowShape, f32)> {
    if let [word] = pieces {
        return Some((RowShape::packed(&word.text)?, word.left));
    }
    let is_letter = |piece: &Glyph| {
        text::is_one_letter(&piece.text) && piece.text.starts_with(char::is_alphabetic)
    };
    let letters = pieces
        .split(|piece| !is_letter(piece))
        .max_by_key(|run| run.len())?;
    let shape = RowShape {
        cols: letters.len(),
        is_packed: false,
    };
    (shape.cols >= FEWEST_COLUMNS).then(|| (shape, letters[0].left))
}

/// The rows that `lines` start with, if they are a rectangle.
fn rectangle<'a>(
    lines: impl Iterator<Item = &'a PrintedLine>,
) -> Option<(RowShape, Vec<PrintedLine>)> {
    let mut lines = lines.peekable();
    let (shape, _) = lines.peek()?.row?;
    let is_row = |line: &&PrintedLine| {
        line.row
            .is_some_and(|(own, _)| !own.is_packed || own == shape)
    };
    let rows: Vec<PrintedLine> = lines.take_while(is_row).cloned().collect();
    let is_even = rows
        .iter()
        .all(|line| line.row.is_some_and(|(own, _)| own == shape));
    is_even.then_some((shape, rows))
}

/// Rows of letters with nothing under them but a footer.
struct End {
    shape: RowShape,
    /// From the bottom.
    rows: Vec<PrintedLine>,
    first_lines: Vec<String>,
}

impl End {
    fn of(content: &Content, bottom: f32) -> Option<Self> {
        let lines = lines(content);
        let is_footer =
            |line: &&PrintedLine| line.row.is_none() && line.baseline > bottom - MARGIN * SIDE;
        let (shape, rows) = rectangle(lines.iter().rev().skip_while(is_footer))?;
        let first_lines = lines
            .into_iter()
            .take(MOST_HEADER_LINES)
            .map(|line| line.text)
            .collect();
        Some(Self {
            shape,
            rows,
            first_lines,
        })
    }
}

/// Where a page ends with rows, and the next one starts with rows like them.
struct Seam {
    end: End,
    /// From the top.
    below: Vec<PrintedLine>,
    /// Something stands over the lower rows that is no running header or page number.
    has_new_title: bool,
}

impl Seam {
    fn of(end: End, next: &Content) -> Option<Self> {
        let lines = lines(next);
        let is_alike = |line: &PrintedLine| line.row.is_some_and(|(shape, _)| shape == end.shape);
        let (header, rest) = lines.split_at(
            lines
                .iter()
                .take(MOST_HEADER_LINES + 1)
                .position(is_alike)?,
        );
        let (_, below) = rectangle(rest.iter())?;
        let is_repeated = |line: &PrintedLine| {
            !line.text.contains(char::is_alphabetic) || end.first_lines.contains(&line.text)
        };
        Some(Self {
            has_new_title: !header.iter().all(is_repeated),
            below,
            end,
        })
    }

    fn is_in_one_grid(&self) -> bool {
        let left = |line: &PrintedLine| line.row.map_or(0.0, |(_, left)| left);
        let is_in_line =
            (left(&self.end.rows[0]) - left(&self.below[0])).abs() < self.below[0].size;
        let fits = self
            .end
            .shape
            .is_one_grid(self.end.rows.len(), self.below.len());
        is_in_line && fits && !self.has_new_title && !self.is_the_same_grid()
    }

    fn is_the_same_grid(&self) -> bool {
        let above = self.end.rows.iter().rev().map(|line| &line.text);
        above.eq(self.below.iter().map(|line| &line.text))
    }

    /// Two squares are two puzzles, and so are two grids of one size with a title each.
    fn may_be_in_one_grid(&self) -> bool {
        let (above, below) = (self.end.rows.len(), self.below.len());
        if self.end.shape.is_packed {
            return self.end.shape.is_one_grid(above, below)
                || above.min(below) > 2 && above != below;
        }
        let are_twins = above == below && (self.has_new_title || self.is_the_same_grid());
        above.min(below) < self.end.shape.cols && !are_twins
    }

    /// How far down the next page moves, for its first row to follow the last one.
    fn shift(&self) -> f32 {
        let mut pairs = self.end.rows.windows(2).chain(self.below.windows(2));
        let pitch = pairs
            .next()
            .map_or(0.0, |pair| (pair[0].baseline - pair[1].baseline).abs());
        self.end.rows[0].baseline + pitch - self.below[0].baseline
    }

    /// Puts the next page under this one, without the footer and the header between them.
    fn close(&self, content: &mut Content, mut next: Content) {
        let (last, first) = (&self.end.rows[0], &self.below[0]);
        let footer = content
            .glyphs
            .extract_if(.., |glyph| glyph.top() > last.baseline);
        let header = next
            .glyphs
            .extract_if(.., |glyph| glyph.baseline < first.baseline - first.size);
        content.left_out.extend(
            footer
                .chain(header)
                .map(|glyph| (Why::PageFurniture, glyph)),
        );
        let moved = |glyph: Glyph| Glyph {
            baseline: glyph.baseline + self.shift(),
            ..glyph
        };
        content.glyphs.extend(next.glyphs.into_iter().map(moved));
        content.left_out.extend(
            next.left_out
                .into_iter()
                .map(|(why, glyph)| (why, moved(glyph))),
        );
    }
}
