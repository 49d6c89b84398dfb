//! Picks the grid among the runs: the one that a size line vouches for, or else the first of the
//! likely ones.

use super::row::Style;
use super::runs::{self, Run};
use super::size::{self, Size};
use super::{Line, ReadError, damage, doubt, rivals, size_check};
use crate::puzzle::WordSearch;

pub struct Located {
    pub grid: WordSearch,
    pub run: Run,
    pub size: Option<Size>,
    /// The other grids of the file, in order.
    pub later: Vec<Run>,
}

pub fn grid(lines: &[Line], notes: &mut Vec<String>) -> Result<Located, ReadError> {
    let runs = runs::all(lines);
    let likely = rivals::likely_grids(lines, &runs);
    let rows = size_check::Rows { lines, runs: &runs, best: likely.first() };
    let sizes = size::candidates(lines);
    let (run, size) = match sizes.iter().find_map(|&size| rows.confirm(size, notes)) {
        Some((run, size)) => (run, Some(size)),
        None => {
            sizes.iter().try_for_each(|&size| rows.refute(size))?;
            (first_grid(lines, &likely)?, None)
        }
    };
    let grid = run.build(lines)?;
    if size.is_none() {
        damage::check(lines, &run, &grid, None).map_err(|error| or_no_grid(error, lines, &run))?;
    }
    notes.extend(doubt::note(lines, &run, &grid, size.is_some()));
    let is_later = |other: &Run| {
        other.lines.start >= run.lines.end && rivals::is_another_grid(lines, other, &run)
    };
    let mut later: Vec<Run> = likely.iter().filter(|other| is_later(other)).cloned().collect();
    later.sort_by_key(|other| other.lines.start);
    if let Some(next) = later.first() {
        let may_be_one = next.width == run.width && next.height() != run.height();
        let advice = if may_be_one { " (if they are one grid, delete the gap)" } else { "" };
        let number = lines[next.lines.start].number;
        notes.push(format!("line {number}: there is more than one grid; using the first{advice}"));
    }
    Ok(Located { grid, run, size, later })
}

fn first_grid(lines: &[Line], likely: &[Run]) -> Result<Run, ReadError> {
    let best = likely.first().ok_or(ReadError::NoGrid)?;
    let others = likely.iter().filter(|run| rivals::is_another_grid(lines, run, best));
    let earlier =
        others.filter(|run| run.lines.start < best.lines.start).min_by_key(|run| run.lines.start);
    let best = rivals::without_words(lines, best.clone());
    let Some(earlier) = earlier else { return Ok(best) };
    // The largest may be the only grid, and the earlier one its list, hidden by the damage.
    damage::check(lines, &best, &best.build(lines)?, None)?;
    Ok(rivals::without_words(lines, earlier.clone()))
}

/// A few lines of one width among lines of many widths are more likely a word list than a grid.
fn or_no_grid(damage: ReadError, lines: &[Line], run: &Run) -> ReadError {
    let widths: Vec<usize> =
        lines.iter().filter(|line| !line.is_gap()).take(50).map(Line::letter_count).collect();
    let as_wide = widths.iter().filter(|&&width| width == run.width).count();
    if run.style == Style::Packed && run.height() <= 4 && as_wide * 2 < widths.len() {
        ReadError::PerhapsAList(Box::new(damage))
    } else {
        damage
    }
}
