//! A note for the user wherever the reading is only the likeliest of several.

use super::row::Style;
use super::runs::{Form, Run};
use super::{Line, damage, evidence};
use crate::puzzle::WordSearch;

/// In narrower grids, too many words are as wide as a row.
const NARROWEST_DOUBTED: usize = 4;

pub fn note(lines: &[Line], run: &Run, grid: &WordSearch, has_size: bool) -> Option<String> {
    let first = lines[run.lines.start].number;
    match run.form {
        Form::Folded if !has_size => {
            Some(format!("line {first}: read this one line as a {0}x{0} grid", grid.cols))
        }
        Form::Shape if !has_size && run.letters == run.height() * run.width => Some(format!(
            "line {first}: the rows are indented unevenly, so the grid is read as a shape"
        )),
        Form::Rectangle if !has_size && has_gutter(&lines[run.lines.clone()], run.style) => {
            Some(format!(
                "line {first}: the wide gap in every row is closed up; if these are two grids, keep one"
            ))
        }
        Form::Rectangle if grid.cols >= NARROWEST_DOUBTED => {
            let number = left_out_row(lines, run, grid, has_size)?.number;
            Some(format!(
                "line {number}: this looks like a row, but was not read as part of the grid"
            ))
        }
        _ => None,
    }
}

/// Whether each row has a gap of three spaces or more, and closer cells elsewhere.
fn has_gutter(rows: &[Line], style: Style) -> bool {
    let is_split = |row: &Line| {
        let parts = row.text.split("   ").map(str::trim).filter(|part| !part.is_empty());
        parts.clone().count() > 1 && !parts.into_iter().any(crate::text::is_one_letter)
    };
    !matches!(style, Style::Delimited(_)) && rows.iter().all(is_split)
}

fn left_out_row<'a>(
    lines: &'a [Line],
    run: &Run,
    grid: &WordSearch,
    has_size: bool,
) -> Option<&'a Line> {
    let rows = &lines[run.lines.clone()];
    let is_unexplained = |line: &&Line| {
        line.is_content() && !damage::is_foreign(line, rows) && !evidence::line_in(grid, line)
    };
    let is_row = |line: &&Line| {
        run.style.row(&line.text).is_some_and(|row| row.filled == run.width) && is_unexplained(line)
    };
    let (above, below) = (&lines[..run.lines.start], &lines[run.lines.end..]);
    if has_size {
        return below.first().filter(is_row);
    }
    // A row that lost its separators, or a cut one with the list a blank line further on.
    let touching = [above.last(), below.first()].into_iter().flatten();
    let unseparated = touching.filter(|line| line.letter_count() == grid.cols).find(is_unexplained);
    let is_alone =
        below.get(1).is_some_and(Line::is_gap) && below.iter().skip(2).any(|line| !line.is_gap());
    let cut = below
        .first()
        .filter(|line| is_alone && run.style.row(&line.text).is_some())
        .filter(is_unexplained);
    let is_double_spaced = rows[rows.len() - 1].number >= rows[0].number + 2 * (rows.len() - 1);
    let beyond_a_gap = |outward: &mut dyn Iterator<Item = &'a Line>| {
        let mut outward = outward.skip_while(|line| line.is_gap());
        let line = outward.next().filter(is_row)?;
        (is_double_spaced || outward.next().is_none_or(|next| next.is_gap() || is_row(&next)))
            .then_some(line)
    };
    unseparated
        .or(cut)
        .or_else(|| beyond_a_gap(&mut above.iter().rev()))
        .or_else(|| beyond_a_gap(&mut below.iter()))
}
