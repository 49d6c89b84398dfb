//! Finds the grid among the lines of a file.
//!
//! The [`survey`] splits each line into [`token`]s and lists its readings as a [`row`]. Neighbours
//! that share a reading make a [`candidate`]: a window that leaves out rulers, borders, blank
//! spacers and a list at the side. If the rows [`confirm`] a [`size`] line, they are the grid.
//! Otherwise [`choice`] picks the first likely candidate. [`check`] refuses or notes what is odd
//! about it, by the [`role`] of the lines that touch it. [`cells`] copies it, and [`around`] gives
//! what is left.

mod around;
mod candidate;
mod cells;
mod check;
mod choice;
mod confirm;
mod labels;
mod plain;
mod refute;
mod rival;
mod role;
mod row;
mod script;
mod shape;
mod size;
mod split;
mod survey;
#[cfg(test)]
mod tests;
mod token;

pub use around::Around;
pub use plain::{english_rows, plain_rows};
pub use size::rows_and_cols;

use super::error::ReadError;
use super::fate::Fate;
use super::ledger::{Doubt, Ledger, Span};
use super::sheet::Sheet;
use crate::puzzle::WordSearch;
use crate::text;
use candidate::GridCandidate;
use size::Size;
use survey::LineSurvey;

/// Pairs that some languages write in one cell. Any other may be a slip of the finger.
const USUAL_PAIRS: [&str; 5] = ["ij", "ch", "qu", "ll", "rr"];

pub struct Found {
    pub grid: WordSearch,
    /// The rows, their numbers, the size and any other grid.
    pub ledger: Ledger,
    pub around: Around,
}

/// The rows of a huge grid are moved out of the sheet, unless it `must_keep_rows`.
pub fn find(
    sheet: &mut Sheet,
    must_keep_rows: bool,
    notes: &mut Vec<String>,
) -> Result<Found, ReadError> {
    let mut survey = LineSurvey::of(std::mem::take(&mut sheet.lines), &sheet.codings)?;
    survey.gaps.clone_from(&sheet.gaps);
    let located = locate(&survey);
    let candidate = located.as_ref().ok().map(|(candidate, ..)| candidate);
    let copy = candidate
        .filter(|candidate| {
            must_keep_rows || candidate.is_cheap_to_copy(&survey) || survey.has_partial_rows()
        })
        .map(|candidate| cells::copy(&survey, candidate));
    sheet.lines = survey.release(candidate.map_or(0..0, |candidate| candidate.lines.clone()));
    let (candidate, ledger, around) = located.map_err(|error| error.placed(sheet))?;
    sheet.grid_lines = candidate.lines.clone();
    let grid = copy
        .unwrap_or_else(|| cells::take(&survey, &candidate, sheet.take(candidate.lines.clone())));
    let grid = grid.map_err(|error| error.placed(sheet))?;
    if !sheet.gaps.is_empty() && script::has_only_look_alikes(&grid) {
        let cause = "the grid has Cyrillic or Greek look-alikes, which may be Latin letters";
        return Err(ReadError::NeedsWholeReading(cause.into()));
    }
    note_unusual_pairs(&grid, notes);
    let lines = around
        .above
        .iter()
        .chain(&around.below)
        .flat_map(|span| span.pieces(sheet));
    let grid = script::in_one_script(grid, lines.map(|line| line.text), notes)?;
    Ok(Found {
        grid,
        ledger,
        around,
    })
}

fn note_unusual_pairs(grid: &WordSearch, notes: &mut Vec<String>) {
    for cell in grid.alphabet.letters() {
        if text::letter_count(cell) > 1 && !USUAL_PAIRS.contains(&cell) {
            notes.push(format!(
                "read {} as one cell of two letters",
                text::excerpt(cell)
            ));
        }
    }
}

/// Chooses the grid's lines, checks them, and parts the rest of the file round them.
fn locate(survey: &LineSurvey) -> Result<(GridCandidate, Ledger, Around), ReadError> {
    if survey.lines.iter().all(String::is_empty) {
        return Err(ReadError::Empty);
    }
    let mut ledger = Ledger::default();
    let likely = choice::likely(survey)?;
    let (grid, size) = choose(survey, &likely, &mut ledger)?;

    let edge_doubts = check::edges(survey, &grid, size);
    ledger.append(edge_doubts.map_err(|damage| check::or_a_list(damage, survey, &grid))?);
    if let Some(doubt) = check::doubt_on_arrangement(survey, &grid, size) {
        ledger.doubts.push((Span::whole(grid.lines.clone()), doubt));
    }
    let others = rival::other_grids(survey, &grid, &likely);
    if let Some(other) = others.first() {
        let mut between = grid.lines.end..other.lines.start;
        let may_be_one =
            other.form == grid.form && between.all(|index| survey.line(index).is_gap());
        ledger.doubt(
            survey.line(other.lines.start),
            Doubt::AnotherGrid { may_be_one },
        );
    }
    let around = around::claim_grids(survey, &grid, size, &others, &mut ledger);
    Ok((grid, ledger, around))
}

/// The rows that confirm a size line, with that size, or else the first likely grid.
fn choose(
    survey: &LineSurvey,
    likely: &[GridCandidate],
    ledger: &mut Ledger,
) -> Result<(GridCandidate, Option<Size>), ReadError> {
    let sizes = size::readings(&survey.lines);
    for &written in &sizes {
        let Some((grid, size)) = confirm::confirmed(survey, written, likely) else {
            continue;
        };
        if size != written {
            let doubt = Doubt::ColumnsFirst {
                rows: size.rows,
                cols: size.cols,
            };
            ledger.doubt(survey.line(size.last_line()), doubt);
        }
        ledger.claim(Span::whole(size.lines()), Fate::Size);
        return Ok((grid, Some(size)));
    }
    for &size in &sizes {
        refute::refuse_if_meant(survey, size, likely.first())?;
    }
    let first = choice::first_grid(survey, likely).ok_or(ReadError::NoGrid)?;
    // The largest may be the only grid, and the first its list, hidden by the damage.
    if !first.overlaps(&likely[0]) {
        check::edges(survey, &likely[0], None)?;
    }
    Ok((first.clone(), None))
}
