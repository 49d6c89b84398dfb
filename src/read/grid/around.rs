//! Claims the lines of the grids in the ledger, and gives the rest to the reader of lists.

use std::ops::Range;

use super::candidate::GridCandidate;
use super::row::RowReading;
use super::size::Size;
use super::survey::LineSurvey;
use super::{labels, token};
use crate::read::fate::{Fate, Why};
use crate::read::ledger::{Ledger, Span};
use crate::read::line::Line;

/// A ruler with this many digits is long enough for any grid.
const LONG_RULER: usize = 10;

/// What is not the grid.
#[derive(Default)]
pub struct Around {
    pub above: Vec<Span>,
    /// What is beside the grid, then what follows it as far as the next grid.
    pub below: Vec<Span>,
    pub below_next_grid: Vec<Span>,
    pub size_line: Option<usize>,
    /// Whether the grid is so slight that it may be a few listed words of one length.
    pub may_be_all_words: bool,
    /// Whether its cells stand apart, as no list's letters do.
    pub is_separated: bool,
}

/// Claims `grid`, its ruler and the `others`, which are in the file's order. Gives what is left.
pub fn claim_grids(
    survey: &LineSurvey,
    grid: &GridCandidate,
    size: Option<Size>,
    others: &[&GridCandidate],
    ledger: &mut Ledger,
) -> Around {
    let mut below = claim_rows(survey, grid, ledger);

    let end = survey.lines.len();
    let mut used: Vec<Range<usize>> = others.iter().map(|other| other.lines.clone()).collect();
    let mut later = used
        .iter()
        .map(|other| other.start)
        .filter(|&start| start >= grid.lines.end);
    let second_grid = later.next().unwrap_or(end);
    let third_grid = later.next().unwrap_or(end);
    used.retain(|other| other.start < third_grid);
    for lines in used.iter().cloned().chain(std::iter::once(third_grid..end)) {
        ledger.claim(Span::whole(lines), Fate::LeftOut(Why::OtherGrid));
    }
    if let Some(ruler) = ruler_above(survey, grid, size) {
        ledger.leave_out(ruler, Why::Numbering);
        used.push(ruler.index..ruler.index + 1);
    }
    used.extend(size.map(Size::lines));
    used.sort_by_key(|lines| lines.start);

    below.extend(unused(grid.lines.end..second_grid, &used));
    let touches_text = survey.neighbours(&grid.lines).any(|line| line.is_content());
    Around {
        above: unused(0..grid.lines.start, &used),
        below,
        below_next_grid: unused(second_grid..third_grid, &used),
        size_line: size.map(|size| size.end),
        may_be_all_words: size.is_none() && grid.is_slight(survey) && touches_text,
        is_separated: grid.is_separated(),
    }
}

/// Claims the rows, and gives the text beside them.
fn claim_rows(survey: &LineSurvey, grid: &GridCandidate, ledger: &mut Ledger) -> Vec<Span> {
    let has_labels_to_tell = grid.form.is_labelled && grid.is_cheap_to_copy(survey);
    let mut beside = Vec::new();
    if survey.has_partial_rows() || has_labels_to_tell {
        for (index, row) in grid.rows(survey) {
            let line = Line {
                index,
                start: 0,
                text: &survey.lines[index],
            };
            claim_row(line, row, ledger, &mut beside);
        }
    } else {
        ledger.claim(Span::whole(grid.lines.clone()), Fate::Row);
    }
    beside
}

/// Parts `1 C A T   dog` into its label, its cells and what stands `beside` them.
fn claim_row(line: Line, row: &RowReading, ledger: &mut Ledger, beside: &mut Vec<Span>) {
    let cells = with_their_quotes(line.text, row.span.clone());
    let label = token::tokens(line.text)
        .next()
        .filter(|_| row.form.is_labelled);
    let label_end = label.map_or(0, |label| label.span.end.min(cells.start));
    ledger.leave_out(line.of(&line.text[..label_end]), Why::Numbering);
    ledger.claim(line.of(&line.text[cells.clone()]), Fate::Row);

    let left = line.of(&line.text[label_end..cells.start]);
    let right = line.of(&line.text[cells.end..]);
    for side in [left, right] {
        // A row's number may be repeated on its right.
        if row.is_whole {
            ledger.leave_out(side, Why::Numbering);
        } else if !side.is_gap() {
            beside.push(side.into());
        }
    }
}

/// The line that numbers the columns: `1 2 3 4`, unless it is the size `1 2`.
fn ruler_above<'a>(
    survey: &'a LineSurvey,
    grid: &GridCandidate,
    size: Option<Size>,
) -> Option<Line<'a>> {
    let line = survey.text_above(grid.lines.start)?;
    if size.is_some_and(|size| line.index < size.end) {
        return None;
    }
    let is_long_enough = line.letter_count() >= grid.form.width.min(LONG_RULER);
    (is_long_enough && labels::is_ruler(line.text)).then_some(line)
}

/// The parts of `lines` that lie outside `used`, which is sorted.
fn unused(lines: Range<usize>, used: &[Range<usize>]) -> Vec<Span> {
    let mut spans = Vec::new();
    let mut start = lines.start;
    for taken in used {
        let end = taken.start.min(lines.end);
        if start < end {
            spans.push(Span::whole(start..end));
        }
        start = start.max(taken.end);
    }
    if start < lines.end {
        spans.push(Span::whole(start..lines.end));
    }
    spans
}

/// The outer quotes of `"a","b"` are no part of a list beside it.
fn with_their_quotes(line: &str, cells: Range<usize>) -> Range<usize> {
    let is_quoted = line[..cells.start].ends_with('"') && line[cells.end..].starts_with('"');
    if is_quoted {
        cells.start - 1..cells.end + 1
    } else {
        cells
    }
}
