//! A line that stands in no columns: a run of words, perhaps after a label, or one word and its
//! clue.

use super::aside;
use super::cell::Cell;
use super::context::Context;
use super::marker::{self, Series};
use super::separator::at_any_mark;
use super::table::Row;
use super::{run, word};
use crate::read::fate::{Fate, Why};
use crate::read::ledger::{Doubt, Ledger};
use crate::read::line::{self, CELL_BREAK, Line};
use crate::text;

pub fn claim(context: Context, row: &Row, series: Option<Series>, ledger: &mut Ledger) {
    let line = row.line;
    if line.text.chars().all(char::is_alphabetic) && row.marker.is_none() {
        return ledger.claim(line, Fate::Word);
    }
    let halves = at_any_mark(line).filter(|[head, tail]| {
        let is_one_word = head.is_quoted || run::cells(head.piece, None).len() == 1;
        tail.is_filled() && is_one_word && !is_a_note(row)
    });
    match halves.filter(|_| !context.evidence.holds(line.text)) {
        Some([head, tail]) => {
            row.marker
                .inspect(|&marker| ledger.leave_out(marker, Why::Numbering));
            claim_halves(context, line, [head, tail], series, ledger);
        }
        None if context.has_own_cells(line) => {
            for entry in line
                .text
                .split(['\t', CELL_BREAK])
                .map(|part| Cell::bare(line.of(part)))
            {
                word::claim(context, &entry, series, ledger, |_| {});
            }
        }
        None if row.cells.len() == 1 && row.cells[0].piece == line.trimmed() => {
            claim_run(context, run::cells(line, series), series, ledger);
        }
        None => {
            let (markers, cells) = row
                .cells
                .iter()
                .cloned()
                .partition::<Vec<_>, _>(|it| Some(it.piece) == row.marker);
            markers
                .iter()
                .for_each(|marker| ledger.leave_out(marker.piece, Why::Numbering));
            claim_run(context, cells, series, ledger);
        }
    }
}

fn is_a_note(row: &Row) -> bool {
    row.cells.iter().any(|cell| aside::is_note(cell.piece.text))
}

/// `cat: a pet` has a clue after its word, and `Pets: cat, dog` a label before its words.
fn claim_halves(
    context: Context,
    line: Line,
    [head, tail]: [Cell; 2],
    series: Option<Series>,
    ledger: &mut Ledger,
) {
    let (evidence, after) = (context.evidence, run::cells(tail.piece, None));
    let are_words_after = evidence.holds_most(after.iter().map(|cell| cell.piece.text))
        | evidence.holds_line(tail.piece.text);
    // The `A` of `A: ant, ape` is in most grids.
    let is_head_telling = text::width(head.piece.text) > 2 || !are_words_after;
    let is_head_listed = evidence.holds(without_remark(&head)) && is_head_telling;
    let is_a_label = match context.has_grid() {
        _ if head.is_quoted => false,
        true if line::names_the_list(head.piece.text) => are_words_after || !is_head_listed,
        true => !is_head_listed && (are_words_after || after.len() > 1),
        false => line::names_the_list(head.piece.text) && after.len() > 1,
    };
    if is_a_label {
        ledger.claim(head.piece, Fate::Heading);
        claim_run(context, after, None, ledger);
    } else if is_head_listed || head.is_quoted || !context.has_grid() {
        word::claim(context, &head, series, ledger, |ledger| {
            ledger.claim_cell(&tail, Fate::Clue)
        });
        if !context.has_grid() {
            ledger.doubt(line, Doubt::WordAndClue);
        }
    } else {
        ledger.leave_out(line, Why::NotAWord);
    }
}

fn without_remark<'a>(cell: &Cell<'a>) -> &'a str {
    cell.piece.text.split(" (").next().unwrap_or_default()
}

fn claim_run(context: Context, mut cells: Vec<Cell>, series: Option<Series>, ledger: &mut Ledger) {
    end_as_a_list(&mut cells, ledger);
    let last = cells.len().saturating_sub(1);
    for (index, cell) in cells.iter().enumerate() {
        if aside::is_note(cell.piece.text) {
            ledger.claim_cell(cell, Fate::Note);
        } else if index < last && is_a_marker_apart(cell, series) {
            ledger.leave_out(cell.piece, Why::Numbering);
        } else {
            word::claim(context, cell, series, ledger, |_| {});
            if !context.has_grid() && cell.piece.is_sentence() {
                ledger.doubt(cell.piece, Doubt::Sentence);
            }
        }
    }
}

/// `1.` before a tab or a quoted word.
fn is_a_marker_apart(cell: &Cell, series: Option<Series>) -> bool {
    let text = cell.piece.text;
    let is_in_the_series = series.is_some_and(|series| marker::rank_alone(text, series).is_some());
    !cell.is_quoted && (is_in_the_series || line::is_marker(text))
}

/// `cat, dog, and hen.` ends with `hen`.
fn end_as_a_list(cells: &mut [Cell], ledger: &mut Ledger) {
    let [
        _,
        _,
        ..,
        Cell {
            piece,
            is_quoted: false,
            ..
        },
    ] = cells
    else {
        return;
    };
    let word = piece.text.strip_prefix("and ").unwrap_or(piece.text);
    let word = word
        .strip_suffix('.')
        .filter(|rest| !rest.contains('.'))
        .unwrap_or(word);
    ledger.leave_out(piece.before(piece.of(word)), Why::Conjunction);
    *piece = piece.of(word);
}
