//! Numbers that no rows confirm: a wrong size is refused, and any other number is let be.

use super::candidate::{Arrangement, GridCandidate};
use super::role::Edges;
use super::size::{Size, Written};
use super::survey::LineSurvey;
use super::{cells, check};
use crate::read::error::{Fault, ReadError};

/// Refuses the file if these numbers are meant as a size. `best` is the likeliest grid.
pub fn refuse_if_meant(
    survey: &LineSurvey,
    size: Size,
    best: Option<&GridCandidate>,
) -> Result<(), ReadError> {
    // A size stands above its grid.
    if best.is_some_and(|best| best.lines.start < size.end) {
        return Ok(());
    }
    let is_pair = size.written == Written::Pair;
    if is_pair && size.rows.min(size.cols) == 0 {
        return Err(Fault::ZeroSize.at(size.last_line()));
    }
    let best = best.filter(|best| !best.is_folded());
    if let Some(rows) = rows_meant_by(survey, size, best) {
        check::edges(survey, &rows, None)?;
        let grid = cells::copy(survey, &rows)?;
        let height = grid.rows + survey.dropped_among(&rows.lines);
        return Err(mismatch(survey, size, &rows, (height, grid.cols)));
    }
    if is_pair {
        return Err(Fault::TooFewRows {
            promised: size.rows,
            found: 0,
        }
        .at(size.last_line()));
    }
    Ok(())
}

/// The rows that `size` was written for. A pair such as `7 9` is always meant as a size. Other
/// numbers are meant so only over rows of that width, and a lone `7` only straight over them.
fn rows_meant_by(
    survey: &LineSurvey,
    size: Size,
    best: Option<&GridCandidate>,
) -> Option<GridCandidate> {
    let first = size.next_line(survey);
    let next = survey
        .readings(first)
        .first()
        .map(|row| GridCandidate::grow(survey, first, row, Arrangement::Rectangle));
    let is_as_wide =
        |candidate: &&GridCandidate| [size.rows, size.cols].contains(&candidate.form.width);
    if size.written == Written::Pair {
        let mut choices = best.into_iter().chain(&next);
        return choices.clone().find(is_as_wide).or(choices.next()).cloned();
    }
    let rows = best.or(next.as_ref()).filter(is_as_wide)?;
    (size.written != Written::Square || rows.lines.start == first).then(|| rows.clone())
}

/// Says how `rows`, which have the `found` height and width, differ from `size`.
fn mismatch(
    survey: &LineSurvey,
    size: Size,
    rows: &GridCandidate,
    found: (usize, usize),
) -> ReadError {
    let (height, width) = found;
    let meant = if width == size.cols || height == size.rows {
        size
    } else {
        size.swapped()
    };
    if width != meant.cols || height >= meant.rows {
        return Fault::WrongSize {
            promised: (size.rows, size.cols),
            found,
        }
        .at(size.last_line());
    }
    let is_one_short = height + 1 == meant.rows && rows.arrangement == Arrangement::Rectangle;
    if is_one_short && let Some(cells) = Edges::new(survey, rows).width(rows.lines.end) {
        return check::damage(rows, rows.lines.end, cells, false);
    }
    Fault::TooFewRows {
        promised: meant.rows,
        found: height,
    }
    .at(size.last_line())
}
