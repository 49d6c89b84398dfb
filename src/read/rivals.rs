//! Weighs the runs against each other: which are grids, and which are words that happen to be of
//! one length.

use std::ops::Range;

use super::damage::{self, LONGEST_WORD};
use super::row::Style;
use super::runs::{Form, Run};
use super::{Line, evidence};
use crate::text;

/// Only this many of the largest runs are weighed.
const RIVALS: usize = 8;
/// Larger runs are neither lists nor searched for rows that belong to one.
const MOST_LETTERS_SEARCHED: usize = 100_000;
/// Words of one length seldom add up to this many letters.
const SURELY_A_GRID: usize = 64;

/// The largest runs that could be a grid with no size line, less those that are lists.
pub fn likely_grids(lines: &[Line], runs: &[Run]) -> Vec<Run> {
    let rivals = largest(lines, runs);
    let could_be_list = |run: &Run| {
        run.style == Style::Packed
            && (run.width <= LONGEST_WORD || run.letters <= MOST_LETTERS_SEARCHED)
    };
    let mut is_list = vec![false; rivals.len()];
    for (number, rival) in rivals.iter().enumerate() {
        let is_suspect =
            |&other: &usize| other != number && !is_list[other] && could_be_list(&rivals[other]);
        let suspects: Vec<usize> = (0..rivals.len()).filter(is_suspect).collect();
        if is_list[number] || suspects.is_empty() {
            continue;
        }
        let Ok(grid) = rival.build(lines) else { continue };
        for other in suspects {
            is_list[other] = evidence::is_list_for(&grid, &lines[rivals[other].lines.clone()]);
        }
    }
    rivals.into_iter().zip(is_list).filter(|(_, is_list)| !is_list).map(|(run, _)| run).collect()
}

/// The largest runs that do not overlap. A list sorted by length may crowd out a small grid, but it
/// never has separated cells, so the largest run that has them is always among these.
fn largest(lines: &[Line], runs: &[Run]) -> Vec<Run> {
    let mut largest: Vec<Run> = Vec::new();
    for run in runs.iter().filter_map(|run| unsized_grid(lines, run)) {
        let has_place =
            largest.len() < RIVALS || largest.len() == RIVALS && run.style != Style::Packed;
        if has_place && !largest.iter().any(|larger| larger.overlaps(&run)) {
            largest.push(run);
        }
    }
    largest
}

/// With no size line a grid is at least 2x2, or one line that holds a square of nine or more.
fn unsized_grid(lines: &[Line], run: &Run) -> Option<Run> {
    if run.height() > 1 {
        return (run.width > 1).then(|| run.clone());
    }
    let (line, side) = (&lines[run.lines.start], run.width.isqrt());
    if side < 3 || side * side != run.width || line.is_capitalised() {
        return None;
    }
    let is_whole_rows = |piece: &str| text::letters(piece).count().is_multiple_of(side);
    let is_prose = run.style == Style::Packed && !line.text.split_whitespace().all(is_whole_rows);
    (!is_prose).then(|| Run { form: Form::Folded, width: side, ..run.clone() })
}

/// Whether `other` is a grid in its own right, set apart from `run` and written like it.
pub fn is_another_grid(lines: &[Line], other: &Run, run: &Run) -> bool {
    if other.overlaps(run) || other.style != run.style {
        return false;
    }
    let is_break =
        |index: usize| lines.get(index).is_none_or(|line| !line.is_content() || line.is_numeric());
    let mut between = run.lines.end.min(other.lines.end)..run.lines.start.max(other.lines.start);
    if !between.any(is_break) {
        return false;
    }
    if other.style != Style::Packed {
        return other.form == run.form || other.form != Form::Folded;
    }
    let is_twin = other.width == run.width && other.height() == run.height();
    let is_comparable = other.width >= 4
        && other.height() >= 3
        && (other.letters * 2 >= run.letters || other.width == run.width);
    let stands_alone = is_break(other.lines.start.wrapping_sub(1)) && is_break(other.lines.end);
    other.form == run.form
        && (is_twin || is_comparable && (stands_alone || other.letters >= SURELY_A_GRID))
}

/// `run` less the outer rows that are a title, or words of a list that touches it.
pub fn without_words(lines: &[Line], run: Run) -> Run {
    if run.form != Form::Rectangle || run.letters > MOST_LETTERS_SEARCHED {
        return run;
    }
    let is_listed = |index: usize| lines.get(index).is_some_and(Line::is_content);
    let belongs_elsewhere = |index: usize, neighbour: usize, rest: Range<usize>| {
        let (line, rest) = (&lines[index], run.on(rest));
        let may_be_word = run.style == Style::Packed && run.width > 2 && is_listed(neighbour);
        let is_word = || rest.build(lines).is_ok_and(|grid| evidence::line_in(&grid, line));
        let is_foreign =
            || line.is_bare_heading() || damage::is_foreign(line, &lines[rest.lines.clone()]);
        rest.height() >= 2 && (is_foreign() || may_be_word && is_word())
    };
    let Range { mut start, mut end } = run.lines;
    for _ in 0..LONGEST_WORD {
        if belongs_elsewhere(end - 1, end, start..end - 1) {
            end -= 1;
        } else if belongs_elsewhere(start, start.wrapping_sub(1), start + 1..end) {
            start += 1;
        } else {
            break;
        }
    }
    run.on(start..end)
}
