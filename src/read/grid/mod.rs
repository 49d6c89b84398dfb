//! Finds the grid among the lines of a file.
//!
//! Each line of the [`sheet`] has its readings as a [`row`]. Neighbours that share one make a
//! [`block`]: a window that leaves out rulers, borders, blank spacers and a list at the side.
//! [`choice`] picks a block, with the help of any [`size`] line. [`role`] judges the lines that
//! touch it, and [`cells`] copies it.

mod block;
mod cells;
mod choice;
mod role;
mod row;
mod sheet;
mod size;

pub use sheet::Sheet;
pub use size::{numbers, rows_and_cols};

use super::around::Around;
use super::evidence::Evidence;
use super::{Line, ReadError};
use crate::puzzle::WordSearch;
use crate::text;
use block::{Block, Layout};
use role::{Judge, MOST_CELLS_COPIED, Role, Side};
use row::Style;
use size::{Size, Written};

pub fn find(mut sheet: Sheet, notes: &mut Vec<String>) -> Result<(WordSearch, Around), ReadError> {
    if sheet.is_empty() {
        return Err(ReadError::Empty);
    }
    let likely = choice::likely(&sheet)?;
    let sizes = size::candidates(&sheet.lines);
    let confirmed =
        sizes.iter().find_map(|&size| Some((size, choice::confirmed(&sheet, size, &likely)?)));
    let (block, size) = match confirmed {
        Some((written, (block, size))) => {
            if size != written {
                let rows = text::plural(size.rows, "row");
                notes.push(format!(
                    "line {}: the size gives columns first; read as {rows} of {}",
                    size.end, size.cols
                ));
            }
            (block, Some(size))
        }
        None => {
            sizes.iter().try_for_each(|&size| refute(&sheet, size, likely.first()))?;
            let first = choice::first_grid(&sheet, &likely).ok_or(ReadError::NoGrid)?;
            // The largest may be the only grid, and the first its list, hidden by the damage.
            if !first.overlaps(&likely[0]) {
                check_edges(&sheet, &likely[0], None, &mut Vec::new())?;
            }
            (first.clone(), None)
        }
    };
    check_edges(&sheet, &block, size, notes).map_err(|damage| or_a_list(damage, &sheet, &block))?;
    notes.extend(
        note_on_layout(&sheet, &block, size)
            .map(|note| format!("line {}: {note}", block.lines.start + 1)),
    );
    let mut others: Vec<&Block> = likely
        .iter()
        .filter(|other| {
            choice::is_another_grid(&sheet, other, &block)
                && !choice::is_list_for(&sheet, &block, other)
        })
        .collect();
    others.sort_by_key(|other| other.lines.start);
    if let Some(other) = others.first() {
        let may_be_one = other.form == block.form && other.height(&sheet) != block.height(&sheet);
        let advice = if may_be_one { " (if they are one grid, delete the gap)" } else { "" };
        let (unused, used) = (other.lines.start + 1, block.lines.start + 1);
        notes.push(format!(
            "line {unused}: there is more than one grid; using the one at line {used}{advice}"
        ));
    }
    let mut around = around(&sheet, &block, size, &others)?;
    around.may_be_all_words = size.is_none()
        && is_slight(&sheet, &block)
        && sheet.neighbours(&block.lines).any(|line| line.is_content());
    let mut rows = std::mem::take(&mut sheet.lines);
    rows.truncate(block.lines.end);
    rows.drain(..block.lines.start);
    let grid = cells::take(&sheet, &block, rows)?;
    // Any other pair may be a slip of the finger.
    let is_odd = |cell: &&String| {
        text::letter_count(cell) > 1 && !["ij", "ch", "qu", "ll", "rr"].contains(&cell.as_str())
    };
    let odd = grid.alphabet.letters().iter().filter(is_odd);
    notes
        .extend(odd.map(|cell| format!("read {} as one cell of two letters", text::excerpt(cell))));
    Ok((grid, around))
}

/// Refuses a damaged row that touches the block, and notes a line that could be a row. Under a
/// confirmed size exactly that many rows are the grid, so there is nothing to refuse.
fn check_edges(
    sheet: &Sheet,
    block: &Block,
    size: Option<Size>,
    notes: &mut Vec<String>,
) -> Result<(), ReadError> {
    let grid = (block.area(sheet) <= MOST_CELLS_COPIED
        || block.form.width <= role::LONGEST_WORD && size.is_none())
    .then(|| cells::copy(sheet, block))
    .transpose()?;
    let judge = Judge::new(sheet, block);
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
                Ok((!evidence.holds_line(&sheet.line(index).text)).then_some(index))
            }
            Role::Other => Ok(judge.stray_row(side, evidence).filter(|_| size.is_none())),
        })?;
        notes.extend(doubt.map(|index| {
            let text = text::excerpt(sheet.line(index).text.trim());
            format!(
                "line {}: this looks like a row, but was not read as part of the grid: {text}",
                index + 1
            )
        }));
    }
    Ok(())
}

fn damage(block: &Block, index: usize, found: usize, at_edge: bool) -> ReadError {
    match (index + 1, block.form.width) {
        (line, width) if width == found => ReadError::OddRow { line, width },
        (line, wanted) => ReadError::DamagedRow { line, found, wanted, at_edge },
    }
}

/// A few short lines of one width can be chance.
fn is_slight(sheet: &Sheet, block: &Block) -> bool {
    block.form.style == Style::Packed && block.lines.len() <= 4 && block.area(sheet) < 100
}

fn or_a_list(error: ReadError, sheet: &Sheet, block: &Block) -> ReadError {
    let lines = (0..sheet.lines.len()).filter(|&index| !sheet.is_blank(index)).take(50);
    let is_rare =
        lines.clone().filter(|&index| block.takes(sheet, index)).count() * 2 < lines.count();
    if is_rare && is_slight(sheet, block) {
        ReadError::PerhapsAList(Box::new(error))
    } else {
        error
    }
}

/// Refuses the file if these numbers are meant as a size, which the rows did not confirm.
fn refute(sheet: &Sheet, size: Size, best: Option<&Block>) -> Result<(), ReadError> {
    if best.is_some_and(|best| best.lines.start < size.end) {
        return Ok(());
    }
    let (line, first, is_pair) = (size.end, size.next_line(sheet), size.written == Written::Pair);
    let next =
        sheet.readings(first).first().map(|row| Block::grow(sheet, first, row, Layout::Rectangle));
    let is_as_wide = |block: &&Block| [size.rows, size.cols].contains(&block.form.width);
    let best = best.filter(|best| !matches!(best.layout, Layout::Folded(_)));
    let as_wide = best
        .filter(is_as_wide)
        .or(next.as_ref().filter(is_as_wide).filter(|_| is_pair || best.is_none()));
    let block = match as_wide.or(best).or(next.as_ref()) {
        _ if is_pair && size.rows.min(size.cols) == 0 => return Err(ReadError::ZeroSize { line }),
        None if is_pair => {
            return Err(ReadError::TooFewRows { line, promised: size.rows, found: 0 });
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
    check_edges(sheet, block, None, &mut Vec::new())?;
    let grid = cells::copy(sheet, block)?;
    let meant = if grid.cols == size.cols { size } else { size.swapped() };
    if grid.cols != meant.cols || grid.rows >= meant.rows {
        return Err(ReadError::WrongSize {
            line,
            promised: (size.rows, size.cols),
            found: (grid.rows, grid.cols),
        });
    }
    let is_one_short = grid.rows + 1 == meant.rows && block.layout == Layout::Rectangle;
    Err(match Judge::new(sheet, block).width(block.lines.end).filter(|_| is_one_short) {
        Some(found) => damage(block, block.lines.end, found, false),
        None => ReadError::TooFewRows { line, promised: meant.rows, found: grid.rows },
    })
}

/// A note wherever the layout is only the likeliest of several.
fn note_on_layout(sheet: &Sheet, block: &Block, size: Option<Size>) -> Option<String> {
    let has_gutter = |cells: &str| {
        let parts = cells.split("   ").map(str::trim).filter(|part| !part.is_empty());
        parts.clone().count() > 1 && !parts.into_iter().any(text::is_one_letter)
    };
    let is_positional = !matches!(block.form.style, Style::Delimited(_)) && size.is_none();
    match block.layout {
        Layout::Folded(width) if size.is_none() || block.lines.len() > 1 => {
            Some(format!("the letters run on, so they are read in rows of {width}"))
        }
        Layout::Shape
            if is_positional
                && block.rows(sheet).all(|(_, row)| row.form.width == block.form.width) =>
        {
            Some("the rows are indented unevenly, so the grid is read as a shape".into())
        }
        Layout::Rectangle if is_positional && block.sample(sheet).all(has_gutter) => {
            Some("the wide gap in every row is closed up; if these are two grids, keep one".into())
        }
        _ => None,
    }
}

/// The text outside the block, less the size and the other grids.
fn around(
    sheet: &Sheet,
    block: &Block,
    size: Option<Size>,
    others: &[&Block],
) -> Result<Around, ReadError> {
    let copy = |lines: std::ops::Range<usize>| {
        let is_used = |index: &usize| {
            size.is_some_and(|size| (size.start..size.end).contains(index))
                || others.iter().any(|other| other.lines.contains(index))
        };
        let mut copies = Vec::new();
        for index in lines.filter(|index| !is_used(index)) {
            let text = crate::base::memory::copy(sheet.as_written(index))?;
            crate::base::memory::push(&mut copies, Line { number: index + 1, text })?;
        }
        Ok::<_, ReadError>(copies)
    };
    let has_sides = sheet.has_partial_rows();
    let beside = block
        .rows(sheet)
        .take_while(|_| has_sides)
        .filter(|(_, row)| !row.is_whole)
        .flat_map(|(index, row)| {
            let line = &sheet.lines[index];
            let label = row::fields(line)
                .next()
                .filter(|_| row.form.is_labelled)
                .map_or(0, |label| label.span.end);
            let sides = [&line[label.min(row.span.start)..row.span.start], &line[row.span.end..]];
            sides
                .into_iter()
                .filter(|side| text::has_letter(side))
                .map(move |side| Line { number: index + 1, text: side.into() })
        });
    let mut later =
        others.iter().map(|other| other.lines.start).filter(|&start| start >= block.lines.end);
    let [second, third] = [(); 2].map(|()| later.next().unwrap_or(sheet.lines.len()));
    Ok(Around {
        above: copy(0..block.lines.start)?,
        below: beside.chain(copy(block.lines.end..second)?).collect(),
        below_next_grid: copy(second..third)?,
        size_line: size.map(|size| size.end),
        may_be_all_words: false,
    })
}
