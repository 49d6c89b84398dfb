//! Checks the chosen grid: what is surely damaged is refused, and what may be misread is noted.

use std::ops::Range;

use super::candidate::{Arrangement, GridCandidate};
use super::cells;
use super::role::{Edges, LONGEST_WORD, LineRole, Side};
use super::row::Spacing;
use super::size::Size;
use super::survey::LineSurvey;
use crate::read::error::{Fault, ReadError};
use crate::read::evidence::Evidence;
use crate::read::ledger::{Doubt, Ledger};
use crate::text;

/// How many lines are looked at to tell whether a file is mostly rows.
const OPENING_LINES: usize = 50;

/// Refuses a damaged row that touches the grid, and notes a line that could be a row. Under a
/// confirmed size exactly that many rows are the grid, so there is nothing to refuse.
pub fn edges(
    survey: &LineSurvey,
    grid: &GridCandidate,
    size: Option<Size>,
) -> Result<Ledger, ReadError> {
    let may_refuse_a_word = grid.form.width <= LONGEST_WORD && size.is_none();
    let needs_copy = grid.is_cheap_to_copy(survey) || may_refuse_a_word;
    let copy = needs_copy.then(|| cells::copy(survey, grid)).transpose()?;
    let edges = Edges::new(survey, grid);
    let mut ledger = Ledger::default();
    for side in [Side::Above, Side::Below] {
        let doubtful = Evidence::weigh(copy.as_ref(), |evidence| {
            line_like_a_row(&edges, side, size, evidence)
        })?;
        if let Some(index) = doubtful {
            ledger.doubt(survey.line(index), Doubt::LikeARow);
        }
    }
    if size.is_none() {
        note_rows_like_titles(survey, grid, &mut ledger);
    }
    Ok(ledger)
}

/// The line on one side that was left out but could be a row. A damaged row is an error.
fn line_like_a_row(
    edges: &Edges,
    side: Side,
    size: Option<Size>,
    evidence: &Evidence,
) -> Result<Option<usize>, ReadError> {
    let Some(index) = edges.outward(side).next() else {
        return Ok(None);
    };
    if size.is_some_and(|size| size.lines().contains(&index)) {
        return Ok(None);
    }
    let is_like_a_row = match edges.role(side, evidence) {
        LineRole::Damaged { found, is_at_edge } if size.is_none() => {
            return Err(damage(edges.candidate, index, found, is_at_edge));
        }
        LineRole::Damaged { found, .. } => !edges.candidate.is_packed() || found > LONGEST_WORD,
        LineRole::Row | LineRole::Doubtful => !evidence.holds_line(edges.survey.line(index).text),
        LineRole::Other if size.is_none() => return Ok(edges.stray_row(side, evidence)),
        LineRole::Other => false,
    };
    Ok(is_like_a_row.then_some(index))
}

/// Notes a first or last row that is written as a title is: `Pets` over `CATS` and `DOGS`.
fn note_rows_like_titles(survey: &LineSurvey, grid: &GridCandidate, ledger: &mut Ledger) {
    if !grid.is_packed() || grid.lines.len() < 2 {
        return;
    }
    let Range { start, end } = grid.lines;
    for (outer, rest) in [(start, start + 1..end), (end - 1, start..end - 1)] {
        if Edges::new(survey, &grid.on(rest)).is_in_another_case(&survey.line(outer)) {
            ledger.doubt(survey.line(outer), Doubt::LikeATitle);
        }
    }
}

/// The error for line `index`, which should be a row of `candidate` and has `found` cells.
pub fn damage(candidate: &GridCandidate, index: usize, found: usize, at_edge: bool) -> ReadError {
    match candidate.form.width {
        width if width == found => Fault::OddRow(width).at(index),
        wanted => Fault::DamagedRow {
            found,
            wanted,
            at_edge,
        }
        .at(index),
    }
}

/// Adds that the file may be a list alone, if the damaged grid is a small part of it.
pub fn or_a_list(error: ReadError, survey: &LineSurvey, grid: &GridCandidate) -> ReadError {
    let filled = (0..survey.lines.len()).filter(|&index| !survey.is_blank(index));
    let opening = filled.take(OPENING_LINES);
    let rows = opening
        .clone()
        .filter(|&index| grid.takes(survey, index))
        .count();
    if rows * 2 < opening.count() && grid.is_slight(survey) {
        return ReadError::PerhapsAList(Box::new(error));
    }
    error
}

/// Wherever the arrangement is only the likeliest of several.
pub fn doubt_on_arrangement(
    survey: &LineSurvey,
    grid: &GridCandidate,
    size: Option<Size>,
) -> Option<Doubt> {
    if let Arrangement::Folded(cols) = grid.arrangement {
        let is_one_sized_line = size.is_some() && grid.lines.len() <= 1;
        return (!is_one_sized_line).then_some(Doubt::RunsOn { cols });
    }
    // A size, or delimiters, leave no doubt where a cell stands.
    if size.is_some() || matches!(grid.form.spacing, Spacing::Delimited(_)) {
        return None;
    }
    if grid.arrangement == Arrangement::Shape {
        let has_one_width = grid
            .rows(survey)
            .all(|(_, row)| row.form.width == grid.form.width);
        return has_one_width.then_some(Doubt::UnevenIndent);
    }
    grid.sample(survey)
        .all(|cells| has_gutter(cells, grid.form.spacing))
        .then_some(Doubt::Gutter)
}

/// Whether a row could be the rows of two grids side by side: `C A T   D O G`.
pub fn has_gutter(cells: &str, spacing: Spacing) -> bool {
    let gutter = if spacing == Spacing::Packed {
        " "
    } else {
        "   "
    };
    let mut parts = cells
        .split(gutter)
        .map(str::trim)
        .filter(|part| !part.is_empty());
    parts.clone().count() > 1 && !parts.any(text::is_one_letter)
}
