//! Finds the grid among the lines of a file.
//!
//! Each line of the [`survey`] has its readings as a [`row`]. Neighbours that share one make a
//! [`block`]: a window that leaves out rulers, borders, blank spacers and a list at the side.
//! [`choice`] picks a block, with the help of any [`size`] line. [`role`] judges the lines that
//! touch it, and [`cells`] copies it.

mod block;
mod cells;
mod choice;
mod role;
mod row;
mod script;
mod size;
mod survey;

use std::ops::Range;

pub use size::rows_and_cols;

use super::error::{Fault, ReadError};
use super::evidence::Evidence;
use super::fate::{Fate, Why};
use super::ledger::{Doubt, Ledger, Span};
use super::sheet::Sheet;
use crate::puzzle::WordSearch;
use crate::text;
use block::{Block, Layout};
use role::{Judge, MOST_CELLS_COPIED, Role, Side};
use row::Style;
use size::{Size, Written};
use survey::Survey;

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
    let mut survey = Survey::of(std::mem::take(&mut sheet.lines), &sheet.codings)?;
    let located = locate(&survey);
    let is_small =
        |block: &Block| block.area(&survey) <= MOST_CELLS_COPIED || survey.has_partial_rows();
    let block = located.as_ref().ok().map(|(block, ..)| block);
    let copy = block
        .filter(|block| must_keep_rows || is_small(block))
        .map(|block| cells::copy(&survey, block));
    sheet.lines = survey.release(block.map_or(0..0, |block| block.lines.clone()));
    let (block, ledger, around) = located.map_err(|error| error.placed(sheet))?;
    let grid =
        copy.unwrap_or_else(|| cells::take(&survey, &block, sheet.take(block.lines.clone())));
    let grid = grid.map_err(|error| error.placed(sheet))?;
    // Any other pair may be a slip of the finger.
    let is_odd = |cell: &&String| {
        text::letter_count(cell) > 1 && !["ij", "ch", "qu", "ll", "rr"].contains(&cell.as_str())
    };
    let odd = grid.alphabet.letters().iter().filter(is_odd);
    notes
        .extend(odd.map(|cell| format!("read {} as one cell of two letters", text::excerpt(cell))));
    let lines = around.above.iter().chain(&around.below).flat_map(|span| span.pieces(sheet));
    let grid = script::in_one_script(grid, lines.map(|line| line.text), notes)?;
    Ok(Found { grid, ledger, around })
}

fn locate(survey: &Survey) -> Result<(Block, Ledger, Around), ReadError> {
    if survey.lines.iter().all(String::is_empty) {
        return Err(ReadError::Empty);
    }
    let (likely, mut ledger) = (choice::likely(survey)?, Ledger::default());
    let sizes = size::candidates(&survey.lines);
    let confirmed =
        sizes.iter().find_map(|&size| Some((size, choice::confirmed(survey, size, &likely)?)));
    let (block, size) = match confirmed {
        Some((written, (block, size))) => {
            if size != written {
                ledger.doubt(
                    survey.line(size.end - 1),
                    Doubt::ColumnsFirst { rows: size.rows, cols: size.cols },
                );
            }
            ledger.claim(Span::whole(size.start..size.end), Fate::Size);
            (block, Some(size))
        }
        None => {
            sizes.iter().try_for_each(|&size| refute(survey, size, likely.first()))?;
            let first = choice::first_grid(survey, &likely).ok_or(ReadError::NoGrid)?;
            // The largest may be the only grid, and the first its list, hidden by the damage.
            if !first.overlaps(&likely[0]) {
                check_edges(survey, &likely[0], None)?;
            }
            (first.clone(), None)
        }
    };
    ledger.append(
        check_edges(survey, &block, size).map_err(|damage| or_a_list(damage, survey, &block))?,
    );
    ledger.doubts.extend(
        doubt_on_layout(survey, &block, size)
            .map(|doubt| (Span::whole(block.lines.clone()), doubt)),
    );
    let is_other = |other: &&Block| {
        choice::is_another_grid(survey, other, &block)
            && !choice::is_list_for(survey, &block, other)
    };
    let mut others: Vec<&Block> = likely.iter().filter(is_other).collect();
    others.sort_by_key(|other| other.lines.start);
    if let Some(other) = others.first() {
        let may_be_one = other.form == block.form && other.height(survey) != block.height(survey);
        ledger.doubt(survey.line(other.lines.start), Doubt::AnotherGrid { may_be_one });
    }
    let around = around(survey, &block, size, &others, &mut ledger);
    Ok((block, ledger, around))
}

/// Refuses a damaged row that touches the block, and notes a line that could be a row. Under a
/// confirmed size exactly that many rows are the grid, so there is nothing to refuse.
fn check_edges(survey: &Survey, block: &Block, size: Option<Size>) -> Result<Ledger, ReadError> {
    let grid = (block.area(survey) <= MOST_CELLS_COPIED
        || block.form.width <= role::LONGEST_WORD && size.is_none())
    .then(|| cells::copy(survey, block))
    .transpose()?;
    let (judge, mut ledger) = (Judge::new(survey, block), Ledger::default());
    for side in [Side::Above, Side::Below] {
        let Some(index) = judge.outward(side).next() else { continue };
        let is_size = size.is_some_and(|size| (size.start..size.end).contains(&index));
        let is_separated = block.form.style != Style::Packed;
        let doubt = Evidence::weigh(grid.as_ref(), |evidence| match judge.role(side, evidence) {
            _ if is_size => Ok(None),
            Role::Damaged { found, is_at_edge } if size.is_none() => {
                Err(damage(block, index, found, is_at_edge))
            }
            Role::Damaged { found, .. } => {
                Ok((is_separated || found > role::LONGEST_WORD).then_some(index))
            }
            Role::Row | Role::Doubtful => {
                Ok((!evidence.holds_line(survey.line(index).text)).then_some(index))
            }
            Role::Other => Ok(judge.stray_row(side, evidence).filter(|_| size.is_none())),
        })?;
        doubt.into_iter().for_each(|index| ledger.doubt(survey.line(index), Doubt::LikeARow));
    }
    if block.form.style == Style::Packed && block.lines.len() > 1 && size.is_none() {
        let Range { start, end } = block.lines;
        for (outer, rest) in [(start, start + 1..end), (end - 1, start..end - 1)] {
            if Judge::new(survey, &block.on(rest)).is_in_another_case(&survey.line(outer)) {
                ledger.doubt(survey.line(outer), Doubt::LikeATitle);
            }
        }
    }
    Ok(ledger)
}

fn damage(block: &Block, index: usize, found: usize, at_edge: bool) -> ReadError {
    match block.form.width {
        width if width == found => Fault::OddRow(width).at(index),
        wanted => Fault::DamagedRow { found, wanted, at_edge }.at(index),
    }
}

/// A few short lines of one width can be chance.
fn is_slight(survey: &Survey, block: &Block) -> bool {
    block.form.style == Style::Packed && block.lines.len() <= 4 && block.area(survey) < 100
}

fn or_a_list(error: ReadError, survey: &Survey, block: &Block) -> ReadError {
    let lines = (0..survey.lines.len()).filter(|&index| !survey.is_blank(index)).take(50);
    let is_rare =
        lines.clone().filter(|&index| block.takes(survey, index)).count() * 2 < lines.count();
    if is_rare && is_slight(survey, block) {
        ReadError::PerhapsAList(Box::new(error))
    } else {
        error
    }
}

/// Refuses the file if these numbers are meant as a size, which the rows did not confirm.
fn refute(survey: &Survey, size: Size, best: Option<&Block>) -> Result<(), ReadError> {
    if best.is_some_and(|best| best.lines.start < size.end) {
        return Ok(());
    }
    let (line, first, is_pair) =
        (size.end - 1, size.next_line(survey), size.written == Written::Pair);
    let next = survey
        .readings(first)
        .first()
        .map(|row| Block::grow(survey, first, row, Layout::Rectangle));
    let is_as_wide = |block: &&Block| [size.rows, size.cols].contains(&block.form.width);
    let best = best.filter(|best| !matches!(best.layout, Layout::Folded(_)));
    let as_wide = best
        .filter(is_as_wide)
        .or(next.as_ref().filter(is_as_wide).filter(|_| is_pair || best.is_none()));
    let block = match as_wide.or(best).or(next.as_ref()) {
        _ if is_pair && size.rows.min(size.cols) == 0 => return Err(Fault::ZeroSize.at(line)),
        None if is_pair => {
            return Err(Fault::TooFewRows { promised: size.rows, found: 0 }.at(line));
        }
        Some(block)
            if is_pair
                || as_wide.is_some()
                    && (size.written != Written::Square || block.lines.start == first) =>
        {
            block
        }
        _ => return Ok(()),
    };
    check_edges(survey, block, None)?;
    let grid = cells::copy(survey, block)?;
    let meant = if grid.cols == size.cols { size } else { size.swapped() };
    if grid.cols != meant.cols || grid.rows >= meant.rows {
        return Err(Fault::WrongSize {
            promised: (size.rows, size.cols),
            found: (grid.rows, grid.cols),
        }
        .at(line));
    }
    let is_one_short = grid.rows + 1 == meant.rows && block.layout == Layout::Rectangle;
    Err(match Judge::new(survey, block).width(block.lines.end).filter(|_| is_one_short) {
        Some(found) => damage(block, block.lines.end, found, false),
        None => Fault::TooFewRows { promised: meant.rows, found: grid.rows }.at(line),
    })
}

/// Wherever the layout is only the likeliest of several.
fn doubt_on_layout(survey: &Survey, block: &Block, size: Option<Size>) -> Option<Doubt> {
    let gap = if block.form.style == Style::Packed { " " } else { "   " };
    let has_gutter = |cells: &str| {
        let parts = cells.split(gap).map(str::trim).filter(|part| !part.is_empty());
        parts.clone().count() > 1 && !parts.into_iter().any(text::is_one_letter)
    };
    let is_positional = !matches!(block.form.style, Style::Delimited(_)) && size.is_none();
    let has_one_width = || block.rows(survey).all(|(_, row)| row.form.width == block.form.width);
    match block.layout {
        Layout::Folded(cols) if size.is_none() || block.lines.len() > 1 => {
            Some(Doubt::RunsOn { cols })
        }
        Layout::Shape if is_positional && has_one_width() => Some(Doubt::UnevenIndent),
        Layout::Rectangle if is_positional && block.sample(survey).all(has_gutter) => {
            Some(Doubt::Gutter)
        }
        _ => None,
    }
}

/// Claims the rows and the other grids, and gives what is left.
fn around(
    survey: &Survey,
    block: &Block,
    size: Option<Size>,
    others: &[&Block],
    ledger: &mut Ledger,
) -> Around {
    let mut below = Vec::new();
    if survey.has_partial_rows()
        || block.form.is_labelled && block.area(survey) <= MOST_CELLS_COPIED
    {
        for (index, row) in block.rows(survey) {
            let line = super::line::Line { index, start: 0, text: &survey.lines[index] };
            let label = row::fields(line.text).next().filter(|_| row.form.is_labelled);
            let cells = with_their_quotes(line.text, row.span.clone());
            let (label, left) = line.text[..cells.start]
                .split_at(label.map_or(0, |label| label.span.end.min(cells.start)));
            ledger.leave_out(line.of(label), Why::Numbering);
            ledger.claim(line.of(&line.text[cells.clone()]), Fate::Row);
            for side in [left, &line.text[cells.end..]].map(|side| line.of(side)) {
                // A row's number may be repeated on its right.
                if row.is_whole {
                    ledger.leave_out(side, Why::Numbering)
                } else if !side.is_gap() {
                    below.push(side.into())
                }
            }
        }
    } else {
        ledger.claim(Span::whole(block.lines.clone()), Fate::Row);
    }
    let mut used: Vec<Range<usize>> = others.iter().map(|other| other.lines.clone()).collect();
    let mut later = used.iter().map(|other| other.start).filter(|&start| start >= block.lines.end);
    let end = survey.lines.len();
    let [second, third] = [(); 2].map(|()| later.next().unwrap_or(end));
    used.retain(|other| other.start < third);
    for lines in used.iter().cloned().chain(std::iter::once(third..end)) {
        ledger.claim(Span::whole(lines), Fate::LeftOut(Why::OtherGrid));
    }
    let is_size = |index: &usize| size.is_some_and(|size| size.end > *index);
    let above = (0..block.lines.start).rev().take(3).find(|&index| !survey.line(index).is_gap());
    let is_ruler = |&index: &usize| row::is_ruler(survey.line(index).text) && !is_size(&index);
    if let Some(ruler) = above
        .filter(is_ruler)
        .filter(|&index| survey.line(index).letter_count() >= block.form.width.min(10))
    {
        ledger.leave_out(survey.line(ruler), Why::Numbering);
        used.push(ruler..ruler + 1);
    }
    used.extend(size.map(|size| size.start..size.end));
    used.sort_by_key(|lines| lines.start);
    let open = |Range { mut start, end }: Range<usize>| {
        let mut spans = Vec::new();
        for lines in used.iter().chain([&(end..end)]) {
            spans.extend(
                (start < lines.start.min(end)).then(|| Span::whole(start..lines.start.min(end))),
            );
            start = start.max(lines.end);
        }
        spans
    };
    below.extend(open(block.lines.end..second));
    Around {
        above: open(0..block.lines.start),
        below,
        below_next_grid: open(second..third),
        size_line: size.map(|size| size.end),
        may_be_all_words: size.is_none()
            && is_slight(survey, block)
            && survey.neighbours(&block.lines).any(|line| line.is_content()),
        is_separated: block.form.style != Style::Packed
            && !matches!(block.layout, Layout::Folded(_)),
    }
}

/// The outer quotes of `"a","b"` are no part of a list beside it.
fn with_their_quotes(line: &str, cells: Range<usize>) -> Range<usize> {
    let is_quoted = line[..cells.start].ends_with('"') && line[cells.end..].starts_with('"');
    if is_quoted { cells.start - 1..cells.end + 1 } else { cells }
}
