//! Copies a candidate's cells into a grid.

use super::candidate::{Arrangement, GridCandidate};
use super::row::{self, RowReading, Spacing};
use super::survey::LineSurvey;
use super::token;
use crate::base::memory;
use crate::puzzle::{Coding, GridBuilder, GridError, WordSearch};
use crate::read::error::{Fault, ReadError};
use crate::text;

/// The grid of a candidate that is still being judged.
pub fn copy(survey: &LineSurvey, candidate: &GridCandidate) -> Result<WordSearch, ReadError> {
    let lines = survey.lines[candidate.lines.clone()]
        .iter()
        .map(|line| memory::copy(line));
    take(survey, candidate, lines.collect::<Result<_, _>>()?)
}

/// Turns the candidate's own `lines` into rows where they lie, so a huge grid is in memory only
/// once.
pub fn take(
    survey: &LineSurvey,
    candidate: &GridCandidate,
    lines: Vec<String>,
) -> Result<WordSearch, ReadError> {
    let mut builder = GridBuilder::new(survey.case_rules(&candidate.lines));
    let line_at = |index: usize| lines[index - candidate.lines.start].as_str();
    let rows = candidate
        .lines
        .clone()
        .filter_map(|index| Some((line_at(index), candidate.row(survey, index)?)));
    let rows = rows.filter(|(line, _)| !super::survey::is_border(line));
    if let Arrangement::Folded(width) = candidate.arrangement {
        let cells = rows.flat_map(|(line, row)| row::cells(line, row, candidate.form.spacing));
        return fold(builder, cells.map(|(_, cell)| cell), width);
    }
    let shape = (candidate.arrangement == Arrangement::Shape).then(|| Ruling {
        margin: rows.clone().map(|(_, row)| row.start).min().unwrap_or(0),
        pitch: row::pitch(rows, candidate.form.spacing),
    });
    // Lines that read alike share one look-up.
    let mut row = None;
    let mut alike = 0;
    let rows = lines.into_iter().enumerate().filter_map(|(offset, line)| {
        let index = candidate.lines.start + offset;
        if alike > 0 && row.is_some() {
            alike -= 1;
        } else {
            row = candidate
                .row(survey, index)
                .filter(|_| !super::survey::is_border(&line));
            alike = survey.alike_after(index);
        }
        let codes = codes(&mut builder, line, row?, candidate.form.spacing, shape);
        Some(codes.map_err(|cause| error_at(index, cause)))
    });
    let rows = rows.collect::<Result<_, ReadError>>()?;
    Ok(builder.finish(rows)?)
}

/// Cuts cells that run on into rows of `width`.
fn fold<'a>(
    mut builder: GridBuilder,
    cells: impl Iterator<Item = &'a str>,
    width: usize,
) -> Result<WordSearch, ReadError> {
    let mut cells = cells.peekable();
    let mut rows = Vec::new();
    while cells.peek().is_some() {
        memory::push(&mut rows, builder.row(cells.by_ref().take(width))?)?;
    }
    Ok(builder.finish(rows)?)
}

fn error_at(index: usize, cause: GridError) -> ReadError {
    match cause {
        GridError::OutOfMemory(cause) => cause.into(),
        cause => Fault::Cell(cause).at(index),
    }
}

/// Where the columns of a grid that is read by position stand.
#[derive(Clone, Copy)]
struct Ruling {
    margin: usize,
    /// From one column to the next.
    pitch: usize,
}

/// Whether the line is its cells and nothing else: `CAT`.
#[inline]
fn is_unbroken(line: &str, row: &RowReading, spacing: Spacing) -> bool {
    if row.coding != Coding::Other {
        return true;
    }
    spacing == Spacing::Packed
        && row.span.len() == line.len()
        && memchr::memchr(b' ', line.as_bytes()).is_none()
}

/// One row of the grid, by the quickest way that its reading allows.
#[inline]
fn codes(
    builder: &mut GridBuilder,
    line: String,
    row: &RowReading,
    spacing: Spacing,
    shape: Option<Ruling>,
) -> Result<Vec<u8>, GridError> {
    if shape.is_none() && is_unbroken(&line, row, spacing) {
        return builder.packed_row(line, row.coding);
    }
    if shape.is_none()
        && !row.has_pairs
        && let Some(packed) = closed_up(&line[row.span.clone()], row.form.width)
    {
        return builder.packed_row(packed, Coding::Other);
    }
    let is_by_position = shape.is_some() || matches!(spacing, Spacing::Delimited(_));
    let Ruling { margin, pitch } = shape.unwrap_or(Ruling {
        margin: row.start,
        pitch: 1,
    });
    let mut filled = 0;
    builder.row(row::cells(&line, row, spacing).flat_map(|(offset, cell)| {
        let col = if is_by_position {
            (offset - margin + pitch / 2) / pitch
        } else {
            0
        };
        let holes = col.saturating_sub(filled);
        filled += holes + 1;
        std::iter::repeat_n("", holes).chain([cell])
    }))
}

/// `cells` without their separators, if its `width` letters are evenly spaced.
fn closed_up(cells: &str, width: usize) -> Option<String> {
    let pitch = (cells.chars().count() - 1) / (width - 1).max(1);
    let packed: String = match cells.is_ascii() {
        true => String::from_utf8(cells.bytes().step_by(pitch.max(1)).collect()).ok()?,
        false => cells.chars().step_by(pitch.max(1)).collect(),
    };
    let is_even = packed.chars().count() == width
        && !packed
            .bytes()
            .fold(false, |any, byte| any | token::is_separator(byte));
    (is_even && text::is_one_character_a_letter(cells)).then_some(packed)
}
