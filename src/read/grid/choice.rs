//! Which candidates are likely to be grids, and which of those comes first.

use std::cmp::Reverse;

use super::candidate::{self, Arrangement, GridCandidate};
use super::row::{RowReading, SAMPLE};
use super::survey::LineSurvey;
use super::{cells, labels, rival, role, shape};
use crate::base::memory::OutOfMemory;
use crate::read::evidence::Evidence;

/// Only this many of the largest packed candidates, and as many others, are weighed.
const MOST_WEIGHED: usize = 12;
/// They are looked for among this many.
const MOST_TRIMMED: usize = 4 * MOST_WEIGHED;
/// What a row's label weighs, in letters. It outweighs the reading in which the label is a cell.
const LABEL_WEIGHT: usize = 2;
/// How many times more a letter weighs if it stands apart, as no list's letters do.
const SEPARATED_WEIGHT: usize = 3;

/// The candidates that could be a grid and share no line, the likeliest first.
pub fn likely(survey: &LineSurvey) -> Result<Vec<GridCandidate>, OutOfMemory> {
    let mut weighed = largest(survey)?;
    weighed.sort_by_cached_key(|candidate| {
        (
            Reverse(weight(survey, candidate)),
            candidate.arrangement != Arrangement::Shape,
            candidate.form.spacing,
            candidate.step,
        )
    });
    let mut likely: Vec<GridCandidate> = Vec::new();
    for candidate in &weighed {
        let is_beaten = likely.iter().any(|better| better.overlaps(candidate));
        if is_beaten
            || candidate.letters(survey) == 0
            || takes_labels_for_a_shape(candidate, &weighed)
        {
            continue;
        }
        likely.push(candidate.clone());
    }
    drop_lists(survey, &mut likely);
    Ok(likely)
}

/// The largest sound candidates, trimmed. Packed ones are counted apart, since a long list makes
/// many.
fn largest(survey: &LineSurvey) -> Result<Vec<GridCandidate>, OutOfMemory> {
    let mut all = candidate::all(survey)?;
    all.retain(|candidate| {
        candidate.arrangement != Arrangement::Shape || shape::is_shaped(survey, candidate)
    });
    all.sort_by_cached_key(|candidate| Reverse(candidate.area(survey)));
    let mut largest = Vec::new();
    for is_packed in [false, true] {
        let of_kind = all
            .iter()
            .filter(|candidate| candidate.is_packed() == is_packed)
            .take(MOST_TRIMMED);
        let trimmed = of_kind.map(|candidate| role::trimmed(survey, candidate.clone()));
        let sound = trimmed
            .filter(|candidate| is_sound(survey, candidate) && !swallows_a_list(survey, candidate));
        largest.extend(sound.take(MOST_WEIGHED));
    }
    Ok(largest)
}

/// Whether the lines bear out its labels and its shape, if it has them.
pub fn is_sound(survey: &LineSurvey, candidate: &GridCandidate) -> bool {
    if candidate.form.is_labelled && !labels::are_true(survey, candidate) {
        return false;
    }
    candidate.arrangement != Arrangement::Shape || shape::is_shaped(survey, candidate)
}

/// Row numbers, and the indented ruler over them, stand like the cells of a shape.
fn takes_labels_for_a_shape(candidate: &GridCandidate, others: &[GridCandidate]) -> bool {
    if candidate.arrangement != Arrangement::Shape || candidate.form.is_labelled {
        return false;
    }
    others
        .iter()
        .any(|other| other.form.is_labelled && other.overlaps(candidate))
}

/// Drops each candidate that is the list of another. The likelier are asked first.
fn drop_lists(survey: &LineSurvey, likely: &mut Vec<GridCandidate>) {
    let mut next = 0;
    while let Some(grid) = likely.get(next).cloned() {
        likely.retain(|other| other.overlaps(&grid) || !rival::is_list_for(survey, &grid, other));
        next = likely
            .iter()
            .position(|other| other.overlaps(&grid))
            .unwrap_or(next)
            + 1;
    }
}

/// Whether its rows are each a narrower row and a word beside it: `C A T  dog`. Where a scan has
/// lost spaces, it has not lost them at the same end of every row.
fn swallows_a_list(survey: &LineSurvey, candidate: &GridCandidate) -> bool {
    if candidate.arrangement != Arrangement::Rectangle {
        return false;
    }
    let Some((first, whole)) = candidate.rows(survey).next() else {
        return false;
    };
    let mut cores = candidate
        .readings_like_its_rows(survey, first)
        .filter(|core| core.span.len() < whole.span.len());
    cores.any(|core| has_a_list_beside(survey, candidate, core))
}

/// Whether every row can be read as narrowly as `core`, with a word left over.
fn has_a_list_beside(survey: &LineSurvey, candidate: &GridCandidate, core: &RowReading) -> bool {
    let narrow = GridCandidate {
        form: core.form,
        start: core.start,
        is_dense: false,
        ..candidate.clone()
    };
    let left_over = narrow.rows(survey).take(SAMPLE).map(|(index, row)| {
        let line = &survey.lines[index];
        [&line[..row.span.start], &line[row.span.end..]].concat()
    });
    if left_over.clone().count() != candidate.sample(survey).count() {
        return false;
    }
    // Beside cells that stand apart, letters that run together can only be words.
    if !candidate.is_packed() {
        return true;
    }
    let grid = candidate
        .is_cheap_to_copy(survey)
        .then(|| cells::copy(survey, &narrow).ok())
        .flatten();
    Evidence::weigh(grid.as_ref(), |evidence| {
        evidence.holds_most(left_over.clone())
    })
}

/// Its letters, which count for more where chance is less likely to have lined them up.
fn weight(survey: &LineSurvey, candidate: &GridCandidate) -> usize {
    let mut weight = candidate.letters(survey);
    if candidate.form.is_labelled && weight > 0 {
        weight += LABEL_WEIGHT * candidate.height(survey);
    }
    if candidate.is_separated() {
        weight *= SEPARATED_WEIGHT;
    }
    weight
}

/// The first grid of the file that is written like the likeliest, and is no map of its answers.
pub fn first_grid<'a>(
    survey: &LineSurvey,
    likely: &'a [GridCandidate],
) -> Option<&'a GridCandidate> {
    let best = likely.first()?;
    let others = likely
        .iter()
        .filter(|other| other.form.spacing == best.form.spacing)
        .filter(|other| rival::is_another_grid(survey, other, best))
        .filter(|other| !rival::is_a_map_of(survey, other, best));
    others
        .chain([best])
        .min_by_key(|candidate| candidate.lines.start)
}
