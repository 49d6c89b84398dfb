//! Looks for the rows that confirm a size line.

use super::candidate::{Arrangement, GridCandidate};
use super::rival::{self, SURELY_A_GRID};
use super::row::RowReading;
use super::size::{FURTHEST, Size, Written};
use super::survey::LineSurvey;
use super::{cells, choice, role};

/// The candidate that confirms `size`, and the size as it had to be read: rows first if it can be.
pub fn confirmed(
    survey: &LineSurvey,
    size: Size,
    likely: &[GridCandidate],
) -> Option<(GridCandidate, Size)> {
    let is_firm = size.written != Written::Square;
    let mut found = Vec::new();
    found.extend(
        of_size(survey, size, likely, is_firm)
            .into_iter()
            .map(|candidate| (candidate, size)),
    );
    if size.rows != size.cols {
        let swapped = size.swapped();
        found.extend(
            of_size(survey, swapped, likely, false)
                .into_iter()
                .map(|candidate| (candidate, swapped)),
        );
    }
    let best = likely.first();
    found.retain(|(candidate, size)| is_believable(survey, *size, candidate, best));
    found.into_iter().min_by_key(|(candidate, _)| {
        let may_be_words = best.is_some_and(|best| may_be_words_of(survey, candidate, best));
        (candidate.is_folded(), may_be_words, candidate.lines.start)
    })
}

/// Three listed words of four letters confirm `3 4`, while the grid may confirm it as `4 3`.
fn may_be_words_of(survey: &LineSurvey, candidate: &GridCandidate, best: &GridCandidate) -> bool {
    !best.overlaps(candidate) && candidate.area(survey) < best.area(survey).min(SURELY_A_GRID)
}

/// A count before a list, or the first row of a grid of digits, can look confirmed too. So
/// `candidate` is weighed against `best`, which would be the grid if there were no size.
fn is_believable(
    survey: &LineSurvey,
    size: Size,
    candidate: &GridCandidate,
    best: Option<&GridCandidate>,
) -> bool {
    let Some(best) = best else { return true };
    if candidate.area(survey) > best.area(survey) {
        return true;
    }
    if best.lines.contains(&size.last_line()) {
        return is_a_size_though_it_fits_as_a_row(survey, size, candidate, best);
    }
    // A size stands above its grid.
    if best.lines.start < size.end {
        return false;
    }
    let best_has_its_own_size =
        || (candidate.lines.end..best.lines.start).any(|index| survey.line(index).is_numeric());
    if best.overlaps(candidate) || best_has_its_own_size() {
        return true;
    }
    // A number alone on its line may count the words of a list.
    let may_be_a_count = matches!(size.written, Written::TwoLines | Written::Square);
    if may_be_a_count && candidate.area(survey) < best.area(survey) {
        return false;
    }
    !rival::is_list_for(survey, best, candidate)
}

/// `2 2` over `1 2` and `3 4` is a size if it leaves no row over. So is `2 3 5` if five words
/// follow.
fn is_a_size_though_it_fits_as_a_row(
    survey: &LineSurvey,
    size: Size,
    candidate: &GridCandidate,
    best: &GridCandidate,
) -> bool {
    match size.written {
        Written::Pair => best.lines.end <= candidate.lines.end,
        Written::PairAndCount(count) => {
            let below = candidate.lines.end..survey.lines.len();
            below.filter(|&index| !survey.is_blank(index)).count() == count
        }
        Written::TwoLines | Written::Square => false,
    }
}

/// The candidates of exactly this size: those that start on the next line, then any of `likely`, or
/// else cells that run on. Only a size that `is_firm` may take the first rows of a taller
/// candidate.
fn of_size(
    survey: &LineSurvey,
    size: Size,
    likely: &[GridCandidate],
    is_firm: bool,
) -> Vec<GridCandidate> {
    let first = size.next_line(survey);
    let mut candidates = Vec::new();
    for arrangement in [Arrangement::Shape, Arrangement::Rectangle] {
        for row in survey.readings(first) {
            if arrangement == Arrangement::Rectangle && row.form.width != size.cols {
                continue;
            }
            let whole = GridCandidate::grow(survey, first, row, arrangement);
            let Some(top) = whole.first_rows(survey, size.rows) else {
                continue;
            };
            if choice::is_sound(survey, &top)
                && (is_firm || leaves_no_row_out(survey, &top, &whole))
            {
                candidates.push(top);
            }
        }
    }
    candidates.extend(
        likely
            .iter()
            .filter(|candidate| candidate.lines.start >= size.end)
            .cloned(),
    );
    candidates.retain(|candidate| has_size(survey, candidate, size));
    if candidates.is_empty() {
        let mut later = (first..survey.lines.len()).take(FURTHEST);
        candidates
            .extend(later.find_map(|index| folded(survey, size, index, index == first && is_firm)));
    }
    candidates
}

/// Whether what `whole` has below `top` is no rows. One packed line may be a word as long as a row.
fn leaves_no_row_out(survey: &LineSurvey, top: &GridCandidate, whole: &GridCandidate) -> bool {
    let spare_lines = usize::from(whole.is_packed());
    top.lines.end + spare_lines >= whole.lines.end
        || role::trimmed(survey, whole.clone()).lines == top.lines
}

fn has_size(survey: &LineSurvey, candidate: &GridCandidate, size: Size) -> bool {
    if candidate.height(survey) != size.rows {
        return false;
    }
    match candidate.arrangement {
        Arrangement::Rectangle => candidate.form.width == size.cols,
        Arrangement::Shape => {
            cells::copy(survey, candidate).is_ok_and(|grid| grid.cols == size.cols)
        }
        Arrangement::Folded(_) => false,
    }
}

/// The lines from `first` on, if their cells add up to `size`: `CATDOG` under `2 3`.
fn folded(survey: &LineSurvey, size: Size, first: usize, may_wrap: bool) -> Option<GridCandidate> {
    if size.rows < 2 {
        return None;
    }
    let mut plain = survey
        .readings(first)
        .iter()
        .filter(|row| row.is_whole && !row.form.is_labelled);
    plain.find_map(|row| folded_like(survey, size, first, row, may_wrap))
}

/// As [`folded`], with each line read like `row`. Rows that are merely too few, or damaged, could
/// add up by chance, so most of the lines must be unlike a row in width.
fn folded_like(
    survey: &LineSurvey,
    size: Size,
    first: usize,
    row: &RowReading,
    may_wrap: bool,
) -> Option<GridCandidate> {
    let area = size.rows.checked_mul(size.cols)?;
    let candidate = GridCandidate {
        start: 0,
        ..GridCandidate::of_one_row(first, row, Arrangement::Folded(size.cols))
    };
    let mut cells = 0;
    let mut like_rows = 0;
    let mut end = first;
    while cells < area && (end == first || may_wrap) {
        if !candidate.takes(survey, end) {
            return None;
        }
        let width = candidate.row(survey, end)?.form.width;
        like_rows += usize::from(is_about_a_row(width, size));
        cells += width;
        end += 1;
    }
    (cells == area && like_rows * 2 < end - first).then(|| candidate.on(first..end))
}

/// Whether `width` is that of a row, give or take a cell, or that of a column.
fn is_about_a_row(width: usize, size: Size) -> bool {
    width > 1 && (width.abs_diff(size.cols) <= 1 || width == size.rows)
}
