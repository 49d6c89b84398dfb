//! Reads the latest lines of a file that is still coming, if they are rows beyond doubt.

use super::candidate::{Arrangement, GridCandidate};
use super::size::{self, Size};
use super::survey::LineSurvey;
use super::{cells, row::RowReading};
use crate::puzzle::WordSearch;
use crate::read::sheet::{self, Sheet};

/// The lines from `top` on as a grid, if each is a row of one width and nothing else.
pub fn plain_rows(sheet: &mut Sheet, top: usize) -> Option<WordSearch> {
    // What the sheet has left out of these lines refers to them by their indices.
    if sheet.known.last().is_some_and(|known| known.before >= top) {
        return None;
    }
    let mut survey = LineSurvey::default();
    survey.lines = sheet.lines.split_off(top);
    let is_surveyed = survey.read(&sheet.codings[top..]).is_ok();
    let grid = is_surveyed.then(|| rectangle(&survey)).flatten();
    sheet.lines.append(&mut survey.release(0..0));
    let sizes = size::readings(&sheet.lines[..top]);
    grid.filter(|grid| sizes.iter().all(|&size| has_room(size, grid.cols, sheet)))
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
