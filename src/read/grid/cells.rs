//! Copies a block's cells into a grid.

use super::block::{Block, Layout};
use super::row::{self, Row, Style};
use super::survey::Survey;
use crate::base::memory;
use crate::puzzle::{Coding, GridBuilder, GridError, WordSearch};
use crate::read::error::{Fault, ReadError};
use crate::text;

/// The grid of a block that is still being judged.
pub fn copy(survey: &Survey, block: &Block) -> Result<WordSearch, ReadError> {
    let lines = survey.lines[block.lines.clone()].iter().map(|line| memory::copy(line));
    take(survey, block, lines.collect::<Result<_, _>>()?)
}

/// Turns the block's own `lines` into rows where they lie, so a huge grid is in memory only once.
pub fn take(survey: &Survey, block: &Block, lines: Vec<String>) -> Result<WordSearch, ReadError> {
    let mut builder = GridBuilder::new(survey.case_rules(&block.lines));
    let line_at = |index: usize| lines[index - block.lines.start].as_str();
    let rows =
        block.lines.clone().filter_map(|index| Some((line_at(index), block.row(survey, index)?)));
    let rows = rows.filter(|(line, _)| !super::survey::is_border(line));
    if let Layout::Folded(width) = block.layout {
        let cells = rows.flat_map(|(line, row)| row::cells(line, row, block.form.style));
        let (mut cells, mut rows) = (cells.map(|(_, cell)| cell).peekable(), Vec::new());
        while cells.peek().is_some() {
            memory::push(&mut rows, builder.row(cells.by_ref().take(width))?)?;
        }
        return Ok(builder.finish(rows)?);
    }
    let shape = (block.layout == Layout::Shape).then(|| {
        (
            rows.clone().map(|(_, row)| row.start).min().unwrap_or(0),
            row::pitch(rows, block.form.style),
        )
    });
    let (mut row, mut alike) = (None, 0);
    let rows = lines.into_iter().enumerate().filter_map(|(offset, line)| {
        let index = block.lines.start + offset;
        if alike > 0 && row.is_some() {
            alike -= 1;
        } else {
            row = block.row(survey, index).filter(|_| !super::survey::is_border(&line));
            alike = survey.alike_after(index);
        }
        Some(codes(&mut builder, line, row?, block.form.style, shape).map_err(
            |cause| match cause {
                GridError::OutOfMemory(cause) => cause.into(),
                cause => Fault::Cell(cause).at(index),
            },
        ))
    });
    let rows = rows.collect::<Result<_, ReadError>>()?;
    Ok(builder.finish(rows)?)
}

/// `shape` has the margin and the pitch of a grid that is read by position.
#[inline]
fn codes(
    builder: &mut GridBuilder,
    line: String,
    row: &Row,
    style: Style,
    shape: Option<(usize, usize)>,
) -> Result<Vec<u8>, GridError> {
    let is_unbroken = row.coding != Coding::Other
        || style == Style::Packed
            && row.span.len() == line.len()
            && memchr::memchr(b' ', line.as_bytes()).is_none();
    if shape.is_none() && is_unbroken {
        return builder.packed_row(line, row.coding);
    }
    if shape.is_none()
        && !row.has_pairs
        && let Some(packed) = closed_up(&line[row.span.clone()], row.form.width)
    {
        return builder.packed_row(packed, Coding::Other);
    }
    let is_by_position = shape.is_some() || matches!(style, Style::Delimited(_));
    let (margin, pitch) = shape.unwrap_or((row.start, 1));
    let mut filled = 0;
    builder.row(row::cells(&line, row, style).flat_map(|(offset, cell)| {
        let col = if is_by_position { (offset - margin + pitch / 2) / pitch } else { 0 };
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
        && !packed.bytes().fold(false, |any, byte| any | row::is_separator(byte));
    (is_even && text::is_one_character_a_letter(cells)).then_some(packed)
}
