//! Picks the grid among the runs: the one that a size line vouches for, or else the one with the
//! most letters that is not the list of another.

use std::ops::Range;

use super::damage::LONGEST_WORD;
use super::row::Style;
use super::runs::{self, Form, Run};
use super::size::{self, Size, Written};
use super::{Line, ReadError, damage, evidence};
use crate::puzzle::WordSearch;
use crate::text::plural;

/// Only this many of the largest runs are weighed against each other.
const RIVALS: usize = 8;
/// Larger runs are neither lists nor searched for rows that belong to one.
const MOST_LETTERS_SEARCHED: usize = 100_000;

pub struct Located {
    pub grid: WordSearch,
    pub run: Run,
    pub size: Option<Size>,
    /// Where the next puzzle starts, or else the end of the file.
    pub end: usize,
}

pub fn grid(lines: &[Line], notes: &mut Vec<String>) -> Result<Located, ReadError> {
    let runs = runs::all(lines);
    let grids = likely_grids(lines, &runs);
    let sizes = size::candidates(lines);
    let (run, size) = match confirmed(lines, &runs, &grids, &sizes, notes) {
        Some((run, size)) => (run, Some(size)),
        None => {
            refute(lines, &runs, grids.first(), &sizes)?;
            let best = grids.first().ok_or(ReadError::NoGrid)?;
            let rivals = grids.iter().filter(|run| is_another_grid(lines, run, best));
            let first = rivals.chain([best]).min_by_key(|run| run.lines.start).unwrap_or(best);
            // The largest may be the only grid, and the first its list, hidden by the damage.
            if first != best {
                let best = without_words(lines, best.clone());
                damage::check(lines, &best, &best.build(lines)?, None)?;
            }
            (without_words(lines, first.clone()), None)
        }
    };
    let grid = run.build(lines)?;
    if size.is_none() {
        damage::check(lines, &run, &grid, None)?;
    }
    notes.extend(doubt(lines, &run, &grid, size));
    let is_next =
        |other: &&Run| other.lines.start >= run.lines.end && is_another_grid(lines, other, &run);
    let next = grids.iter().filter(is_next).map(|other| other.lines.start).min();
    if let Some(next) = next {
        let number = lines[next].number;
        notes.push(format!("line {number}: there is more than one grid; using the first"));
    }
    Ok(Located { grid, run, size, end: next.unwrap_or(lines.len()) })
}

/// The largest runs that could be a grid with no size line, less those that are lists.
fn likely_grids(lines: &[Line], runs: &[Run]) -> Vec<Run> {
    let mut rivals: Vec<Run> = Vec::new();
    for run in runs.iter().filter_map(|run| unsized_grid(lines, run)) {
        if !rivals.iter().any(|larger| larger.overlaps(&run)) {
            rivals.push(run);
        }
        if rivals.len() == RIVALS {
            break;
        }
    }
    // Lists sorted by length make many runs, but never of separated cells.
    let separated =
        runs.iter().find(|run| run.style != Style::Packed && run.height() > 1 && run.width > 1);
    rivals.extend(separated.filter(|run| !rivals.iter().any(|other| other.overlaps(run))).cloned());
    let could_be_list = |run: &Run| {
        run.style == Style::Packed
            && rivals.len() > 1
            && (run.width <= LONGEST_WORD || run.letters <= MOST_LETTERS_SEARCHED)
    };
    let mut is_list = vec![false; rivals.len()];
    for (number, rival) in rivals.iter().enumerate() {
        let suspects = (0..rivals.len())
            .filter(|&other| other != number && !is_list[other] && could_be_list(&rivals[other]));
        let suspects: Vec<usize> = suspects.collect();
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

/// With no size line a grid is at least 2x2, or one line that holds a square of nine or more.
fn unsized_grid(lines: &[Line], run: &Run) -> Option<Run> {
    if run.height() > 1 {
        return (run.width > 1).then(|| run.clone());
    }
    let (line, side) = (&lines[run.lines.start], run.width.isqrt());
    let mut pieces = line.text.split_whitespace().map(|piece| crate::text::letters(piece).count());
    let is_prose = run.style == Style::Packed && !pieces.all(|letters| letters % side.max(1) == 0);
    let is_square = side >= 3 && side * side == run.width && !is_prose && !line.is_capitalised();
    is_square.then(|| Run { form: Form::Folded, width: side, ..run.clone() })
}

fn confirmed(
    lines: &[Line],
    runs: &[Run],
    grids: &[Run],
    sizes: &[Size],
    notes: &mut Vec<String>,
) -> Option<(Run, Size)> {
    // A count before a list, or the first row of a grid of digits, can look confirmed too.
    let is_believable = |size: &Size, run: &Run| match grids.first() {
        Some(best) if best.lines.end <= size.start => best.letters < run.letters,
        Some(best) if best.lines.contains(&(size.end - 1)) => {
            size.written == Written::Pair && best.lines.end <= run.lines.end
                || run.letters > best.letters
                || size.written == Written::PairAndCount
                    && size.counts(lines, &lines[run.lines.end..])
        }
        Some(best) if !best.overlaps(run) && best.letters > run.letters => {
            size.written <= Written::PairAndCount
                && !best
                    .build(lines)
                    .is_ok_and(|grid| evidence::is_list_for(&grid, &lines[run.lines.clone()]))
                || lines[run.lines.end..best.lines.start.max(run.lines.end)]
                    .iter()
                    .any(Line::is_numeric)
        }
        _ => true,
    };
    // Part of a damaged grid can fit a swapped size, or a lone number, by chance.
    let confirm = |size: Size, is_weak: bool| {
        let run = size.confirm(lines, runs).filter(|run| is_believable(&size, run))?;
        (run.form != Form::Rectangle || !damage::goes_on(lines, &run, size, is_weak)).then_some(run)
    };
    sizes.iter().find_map(|&size| {
        let straight = confirm(size, size.written == Written::Square);
        let swapped = confirm(size.swapped(), true);
        let start = |run: &Option<Run>| run.as_ref().map_or(usize::MAX, |run| run.lines.start);
        // Listed words may happen to confirm the one, further down than the grid does the other.
        let is_best = |run: &Option<Run>| {
            run.as_ref().zip(grids.first()).is_some_and(|(run, best)| run.overlaps(best))
        };
        if straight.is_some() && (is_best(&straight) || !is_best(&swapped))
            || start(&straight) == start(&swapped)
        {
            return Some((straight?, size));
        }
        let (number, rows, cols) = (lines[size.end - 1].number, size.cols, size.rows);
        notes.push(format!(
            "line {number}: the size gives columns first; read as {} of {cols}",
            plural(rows, "row")
        ));
        Some((swapped?, size.swapped()))
    })
}

/// Refuses the file if numbers above the grid are a size that the rows contradict.
fn refute(
    lines: &[Line],
    runs: &[Run],
    best: Option<&Run>,
    sizes: &[Size],
) -> Result<(), ReadError> {
    for size in sizes.iter().filter(|size| best.is_none_or(|best| size.end <= best.lines.start)) {
        let line = lines[size.end - 1].number;
        let later = || runs.iter().filter(|run| run.lines.start >= size.end);
        let as_wide = later().find(|run| run.width == size.cols || run.width == size.rows);
        let largest = best.filter(|best| best.form != Form::Folded).or(later().next());
        let run =
            as_wide.filter(|run| largest.is_none_or(|l| l.letters <= run.letters * 2)).or(largest);
        let is_meant = |run: &Run| {
            let is_next = lines[size.end..run.lines.start].iter().all(Line::is_gap);
            match size.written {
                Written::Pair => true,
                _ if best.is_some_and(|best| !best.overlaps(run)) => false,
                Written::Square => is_next && run.width == size.cols,
                _ => [size.rows, size.cols].contains(&run.width),
            }
        };
        match run {
            _ if size.written == Written::Pair && size.rows.min(size.cols) == 0 => {
                return Err(ReadError::ZeroSize { line });
            }
            Some(run) if is_meant(run) => return Err(size.contradiction(lines, run)),
            None if size.written == Written::Pair => {
                return Err(ReadError::TooFewRows { line, promised: size.rows, found: 0 });
            }
            _ => {}
        }
    }
    Ok(())
}

/// Whether `other` is a grid in its own right, rather than some words of one length.
fn is_another_grid(lines: &[Line], other: &Run, run: &Run) -> bool {
    let is_apart = |between: Range<usize>| {
        lines[between].iter().any(|line| line.is_gap() || line.is_heading() || line.is_numeric())
    };
    let is_alone = |index: usize| {
        lines.get(index).is_none_or(|line| line.is_gap() || line.is_heading() || line.is_numeric())
    };
    let is_substantial = other.style != Style::Packed
        || other.width == run.width && other.height() == run.height()
        || other.width >= 4
            && other.height() >= 3
            && (other.letters * 2 >= run.letters || other.width == run.width)
            && (is_alone(other.lines.start.wrapping_sub(1)) && is_alone(other.lines.end)
                || other.letters >= 64);
    !other.overlaps(run)
        && other.style == run.style
        && (other.form == run.form || other.style != Style::Packed && other.form != Form::Folded)
        && is_substantial
        && is_apart(run.lines.end.min(other.lines.end)..run.lines.start.max(other.lines.start))
}

/// `run` less the outer rows that are a title, or words of a list that touches it.
fn without_words(lines: &[Line], mut run: Run) -> Run {
    if run.form != Form::Rectangle || run.letters > MOST_LETTERS_SEARCHED {
        return run;
    }
    let is_listed =
        |index: usize| lines.get(index).is_some_and(|line| !line.is_gap() && !line.is_heading());
    let belongs_elsewhere = |index: usize, neighbour: usize, rest: &Run| {
        let line = &lines[index];
        let is_word = || rest.build(lines).is_ok_and(|grid| evidence::line_in(&grid, line));
        rest.height() >= 2
            && (line.is_bare_heading()
                || damage::is_foreign(line, &lines[rest.lines.clone()])
                || run.style == Style::Packed && run.width > 2 && is_listed(neighbour) && is_word())
    };
    let mut range = run.lines.clone();
    for _ in 0..LONGEST_WORD {
        let Range { start, end } = range;
        if belongs_elsewhere(end - 1, end, &run.on(start..end - 1)) {
            range.end -= 1;
        } else if belongs_elsewhere(start, start.wrapping_sub(1), &run.on(start + 1..end)) {
            range.start += 1;
        } else {
            break;
        }
    }
    run.letters = run.letters.min(range.len() * run.width);
    run.lines = range;
    run
}

/// A note where the reading is the likeliest of several.
fn doubt(lines: &[Line], run: &Run, grid: &WordSearch, size: Option<Size>) -> Option<String> {
    let first = lines[run.lines.start].number;
    let width = |line: &Line| run.style.row(&line.text).map(|row| row.filled);
    let is_row = |line: &Line| {
        width(line) == Some(run.width)
            && run.width > 3
            && !line.is_gap()
            && !line.is_heading()
            && !damage::is_foreign(line, &lines[run.lines.clone()])
            && !evidence::line_in(grid, line)
    };
    let is_double_spaced = lines[run.lines.end - 1].number >= first + 2 * (run.height() - 1);
    let is_lone_row = |outward: &mut dyn Iterator<Item = &Line>| {
        let mut outward = outward.skip_while(|line| line.is_gap());
        let line = outward.next().filter(|line| is_row(line))?;
        (is_double_spaced || outward.next().is_none_or(|next| next.is_gap() || is_row(next)))
            .then_some(line.number)
    };
    match run.form {
        Form::Folded if size.is_none() => {
            Some(format!("line {first}: read this one line as a {0}x{0} grid", grid.cols))
        }
        Form::Shape if size.is_none() && run.letters == run.height() * run.width => Some(format!(
            "line {first}: the rows are indented unevenly, so the grid is read as a shape"
        )),
        Form::Rectangle => {
            let next = lines.get(run.lines.end).filter(|line| is_row(line)).map(|line| line.number);
            let stray = || {
                is_lone_row(&mut lines[..run.lines.start].iter().rev())
                    .or_else(|| is_lone_row(&mut lines[run.lines.end..].iter()))
            };
            let number = if size.is_some() { next } else { stray() }?;
            Some(format!(
                "line {number}: this is as wide as a row, but was not read as part of the grid"
            ))
        }
        _ => None,
    }
}
