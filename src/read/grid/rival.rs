//! What a second candidate is to the grid: its list, a map of its answers, or another grid.

use super::candidate::GridCandidate;
use super::cells;
use super::role::LONGEST_WORD;
use super::row::SAMPLE;
use super::survey::LineSurvey;
use crate::read::evidence::Evidence;
use crate::read::line::Line;

/// Words of one length seldom add up to this many letters.
pub const SURELY_A_GRID: usize = 64;
/// Fewer rows or columns than these are too often a few words of one length.
const FEWEST_ROWS: usize = 3;
const FEWEST_COLUMNS: usize = 4;

/// The file's other grids, from the top down.
pub fn other_grids<'a>(
    survey: &LineSurvey,
    grid: &GridCandidate,
    likely: &'a [GridCandidate],
) -> Vec<&'a GridCandidate> {
    let mut others: Vec<&GridCandidate> = likely
        .iter()
        .filter(|other| is_another_grid(survey, other, grid) && !is_list_for(survey, grid, other))
        .collect();
    others.sort_by_key(|other| other.lines.start);
    others
}

/// Whether most lines of `list` are words in `grid`.
pub fn is_list_for(survey: &LineSurvey, grid: &GridCandidate, list: &GridCandidate) -> bool {
    // A map of the answers is made of words too.
    if is_a_map_of(survey, list, grid) || list.form.width > LONGEST_WORD {
        return false;
    }
    // Words may be spelt out, `C A T`, but so many cells are a grid.
    if !list.is_packed() && list.area(survey) >= grid.area(survey) {
        return false;
    }
    let copy = grid
        .is_cheap_to_copy(survey)
        .then(|| cells::copy(survey, grid).ok())
        .flatten();
    Evidence::weigh(copy.as_ref(), |evidence| {
        let words = list
            .sample(survey)
            .filter(|cells| evidence.holds_line(cells))
            .count();
        words * 2 > list.sample(survey).count()
    })
}

/// A key that shows only the answers, `.CAT.`: as many cells as the grid, but fewer letters.
pub fn is_a_map_of(survey: &LineSurvey, other: &GridCandidate, grid: &GridCandidate) -> bool {
    other.area(survey) == grid.area(survey) && other.letters(survey) < grid.letters(survey)
}

/// Whether `other` is a grid in its own right.
pub fn is_another_grid(survey: &LineSurvey, other: &GridCandidate, grid: &GridCandidate) -> bool {
    if other.overlaps(grid) || !are_set_apart(survey, other, grid) {
        return false;
    }
    // Any word of nine letters folds into a square.
    if other.is_folded() && !grid.is_folded() {
        return false;
    }
    if !other.is_packed() {
        return is_another_separated_grid(survey, other, grid);
    }
    if is_too_wide_for_words(survey, other) {
        return true;
    }
    let is_written_alike =
        other.form.spacing == grid.form.spacing && other.arrangement == grid.arrangement;
    if have_one_size(survey, other, grid) {
        let has_holes = other.letters(survey) < other.area(survey);
        if is_written_alike || has_holes {
            return true;
        }
    }
    is_written_alike && could_stand_as_a_puzzle_beside(survey, other, grid)
}

fn is_another_separated_grid(
    survey: &LineSurvey,
    other: &GridCandidate,
    grid: &GridCandidate,
) -> bool {
    if is_a_table_of_answers(survey, other, grid) {
        return false;
    }
    other.form.spacing == grid.form.spacing || other.area(survey) >= SURELY_A_GRID
}

/// `LION 1 2 e` is a word and its place: each row has text beside it, and none of the grid's has.
fn is_a_table_of_answers(survey: &LineSurvey, other: &GridCandidate, grid: &GridCandidate) -> bool {
    other.rows_beside_text(survey) == other.height(survey).min(SAMPLE)
        && grid.rows_beside_text(survey) == 0
}

/// Whether a blank line, a rule, a heading or a number stands between them.
fn are_set_apart(survey: &LineSurvey, a: &GridCandidate, b: &GridCandidate) -> bool {
    let mut between = a.lines.end.min(b.lines.end)..a.lines.start.max(b.lines.start);
    between.any(|index| is_a_break(survey.line(index)))
}

fn is_a_break(line: Line) -> bool {
    !line.is_content() || line.is_numeric()
}

/// Hardly a word is this long, and a phrase would have spaces.
fn is_too_wide_for_words(survey: &LineSurvey, candidate: &GridCandidate) -> bool {
    candidate.form.width > LONGEST_WORD / 2
        && candidate.sample(survey).all(|cells| !cells.contains(' '))
}

fn have_one_size(survey: &LineSurvey, a: &GridCandidate, b: &GridCandidate) -> bool {
    a.form.width == b.form.width && a.height(survey) == b.height(survey)
}

/// Whether it is too large, and too much on its own, to be a few listed words of one length.
fn could_stand_as_a_puzzle_beside(
    survey: &LineSurvey,
    other: &GridCandidate,
    grid: &GridCandidate,
) -> bool {
    if other.form.width < FEWEST_COLUMNS || other.height(survey) < FEWEST_ROWS {
        return false;
    }
    let area = other.area(survey);
    let is_much_smaller = area * 2 < grid.area(survey);
    if is_much_smaller && other.form.width != grid.form.width {
        return false;
    }
    area >= SURELY_A_GRID || survey.neighbours(&other.lines).all(is_a_break)
}
