//! Reads the latest lines of a file that is still coming, if they are rows beyond doubt.

use std::ops::Range;

use super::candidate::{Arrangement, GridCandidate};
use super::size::{self, Size};
use super::survey::LineSurvey;
use super::{cells, row::RowReading};
use crate::base::memory::OutOfMemory;
use crate::puzzle::{Coding, GridBuilder, GridError, WordSearch};
use crate::read::sheet::{self, Sheet};
use crate::text::CaseRules;

/// The lines from `top` on as a grid, if each is a row of one width and nothing else.
pub fn plain_rows(sheet: &mut Sheet, top: usize) -> Option<WordSearch> {
    if has_left_out_since(sheet, top) {
        return None;
    }
    let mut survey = LineSurvey::default();
    survey.lines = sheet.lines.split_off(top);
    let is_surveyed = survey.read(&sheet.codings[top..]).is_ok();
    let grid = is_surveyed.then(|| rectangle(&survey)).flatten();
    sheet.lines.append(&mut survey.release(0..0));
    grid.filter(|grid| is_within_its_size(sheet, top, grid.cols))
}

/// The same with no copy, if each line is `cols` English letters. It empties the `spent` lines,
/// with which the rows start.
pub fn english_rows(
    sheet: &mut Sheet,
    spent: Range<usize>,
    cols: usize,
) -> Result<Option<WordSearch>, OutOfMemory> {
    let top = spent.start;
    let is_english =
        |(line, &coding): (&String, &Coding)| coding != Coding::Other && line.len() == cols;
    let is_every_line = sheet.lines[top..]
        .iter()
        .zip(&sheet.codings[top..])
        .all(is_english);
    if !is_every_line || has_left_out_since(sheet, top) || !is_within_its_size(sheet, top, cols) {
        return Ok(None);
    }
    // English letters are never refused.
    let grid = taken_rows(sheet, spent).map_err(|_| OutOfMemory)?;
    Ok(Some(grid))
}

fn taken_rows(sheet: &mut Sheet, spent: Range<usize>) -> Result<WordSearch, GridError> {
    let mut builder = GridBuilder::new(CaseRules::Standard);
    let mut rows = Vec::with_capacity(sheet.lines.len() - spent.start);
    for (index, line) in sheet.lines.iter_mut().enumerate().skip(spent.start) {
        let line = if spent.contains(&index) {
            std::mem::take(line)
        } else {
            line.clone()
        };
        rows.push(builder.packed_row(line, sheet.codings[index])?);
    }
    builder.finish(rows)
}

/// What the sheet has left out of a line refers to it by its index, so it must stay.
fn has_left_out_since(sheet: &Sheet, top: usize) -> bool {
    sheet.known.last().is_some_and(|known| known.before >= top)
}

fn is_within_its_size(sheet: &Sheet, top: usize, cols: usize) -> bool {
    let sizes = size::readings(&sheet.lines[..top]);
    sizes.into_iter().all(|size| has_room(size, cols, sheet))
}

fn rectangle(survey: &LineSurvey) -> Option<WordSearch> {
    if survey.has_partial_rows() {
        return None;
    }
    let grown = |row: &RowReading| GridCandidate::grow(survey, 0, row, Arrangement::Rectangle);
    let is_every_line =
        |candidate: &GridCandidate| candidate.is_dense && candidate.lines.end == survey.lines.len();
    let unlabelled = survey
        .readings(0)
        .iter()
        .filter(|row| !row.form.is_labelled);
    cells::copy(survey, &unlabelled.map(grown).find(is_every_line)?).ok()
}

/// Whether every line so far can be a row of a grid of this size. Past its end comes the list.
fn has_room(size: Size, cols: usize, sheet: &Sheet) -> bool {
    let lines = size.end..sheet.lines.len();
    let rows = lines.len() + sheet::dropped_among(&sheet.gaps, lines);
    let mut either_way = [size, size.swapped()].into_iter();
    either_way.any(|size| size.cols == cols && rows <= size.rows)
}
