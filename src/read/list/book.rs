//! A file of lists to hide, with a puzzle to each tab or column. One to each row is a [`Layout`].

use super::apply::TableReader;
use super::context::Context;
use super::layout::{Layout, Role};
use super::table::{Row, Table};
use super::vocabulary::{self, Meaning};
use crate::read::fate::{Fate, Why};
use crate::read::ledger::{Claim, Ledger, Span};
use crate::read::line::Line;
use crate::read::sheet::Origin;
use crate::text;

/// Each tab of a workbook is a table of its own, named for its tab unless it has a title.
pub fn by_tab<'a>(context: Context<'a>, lines: &[Line<'a>]) -> Ledger {
    let tab = |line: &Line| match context.sheet.origin(line.index) {
        Origin::Cell { tab, .. } => tab,
        _ => None,
    };
    if lines
        .iter()
        .find(|line| !line.is_gap())
        .and_then(tab)
        .is_none()
    {
        return super::read(context, lines);
    }
    let mut ledger = Ledger::default();
    let tabs = lines.chunk_by(|a, b| tab(a) == tab(b));
    let is_one_of_several = tabs.clone().nth(1).is_some();
    for lines in tabs {
        if is_one_of_several && is_of_notes(tab(&lines[0]).as_deref(), lines) {
            let mut filled = lines.iter().filter(|line| !line.is_gap());
            filled
                .next()
                .inspect(|&&first| ledger.leave_out(first, Why::TabOfNotes));
            filled.for_each(|&line| ledger.leave_out(line, Why::AsAbove));
            continue;
        }
        let mut own = super::read(context, lines);
        if let Some(name) = tab(&lines[0]).filter(|_| is_one_of_several) {
            for summary in &mut own.summaries {
                *summary = format!("tab {}: {summary}", text::excerpt(&name));
            }
        }
        if starts_untitled(&own) {
            let name = tab(&lines[0]).filter(|name| !vocabulary::is_unnamed_tab(name));
            start_a_list(&mut ledger, lines[0], name.as_deref().unwrap_or(""));
        }
        ledger.append(own);
    }
    ledger
}

/// Whether most lines of a tab are a sentence and nothing else, or any is on one named `Read me`.
fn is_of_notes(name: Option<&str>, lines: &[Line]) -> bool {
    let is_prose = |line: &&Line| {
        let mut cells = line.text.split('\t').filter(|cell| !cell.trim().is_empty());
        cells
            .next()
            .is_some_and(|cell| line.of(cell).is_sentence() && !cell.contains(':'))
            && cells.next().is_none()
    };
    let filled = lines.iter().filter(|line| !line.is_gap());
    let sentences = filled.clone().filter(is_prose).count();
    sentences * 2 > filled.count() || sentences > 0 && name.is_some_and(vocabulary::is_tab_of_notes)
}

fn starts_untitled(ledger: &Ledger) -> bool {
    let mut fates = ledger.claims.iter().map(|claim| claim.fate);
    fates.find(|fate| matches!(fate, Fate::Title | Fate::Group | Fate::Word)) == Some(Fate::Word)
}

/// For a title that is not among the lines.
fn start_a_list(ledger: &mut Ledger, Line { index, .. }: Line, title: &str) {
    let span = Span {
        lines: index..index + 1,
        bytes: 0..0,
    };
    ledger.claims.push(Claim {
        span,
        fate: Fate::Title,
        read_as: Some(title.into()),
    });
}

/// The first row has the titles. A second may say `Word` and `Clue`.
pub fn by_column<'a>(context: Context<'a>, table: &Table<'a>) -> Ledger {
    let [titles, below @ ..] = &table.rows[..] else {
        return Ledger::default();
    };
    let header = below.first().filter(|row| names_words_and_clues(row));
    let rows = &below[usize::from(header.is_some())..];
    let is_of_clues = |column: usize| {
        let head = header.and_then(|header| header.filled(column));
        head.is_some_and(|head| vocabulary::meaning(&head.text()) == Some(Meaning::Clue))
    };
    let roles = vec![Role::Word, Role::ClueOf(0)];
    let layout = Layout {
        separator: table.separator.clone(),
        has_header: false,
        roles,
        rest: Role::Unused,
    };
    let mut reader = TableReader {
        context,
        table,
        layout: &layout,
        header,
        ledger: Ledger::default(),
    };
    table
        .asides
        .iter()
        .for_each(|(_, aside)| reader.aside(*aside, false));
    header.inspect(|header| reader.header(header));
    for (column, cells) in columns(rows, is_of_clues).into_iter().enumerate() {
        let title = titles.filled(column);
        if is_numbering(&cells) {
            let all = title
                .into_iter()
                .chain(cells.iter().flat_map(|row| &row.cells));
            all.for_each(|cell| reader.ledger.leave_out(cell.piece, Why::Numbering));
            continue;
        }
        match (title, cells.first()) {
            (Some(title), _) => reader.ledger.claim_cell(title, Fate::Title),
            (None, Some(first)) => start_a_list(&mut reader.ledger, first.line, ""),
            (None, None) => {}
        }
        cells.iter().for_each(|row| reader.row(row));
    }
    reader.ledger
}

fn names_words_and_clues(row: &Row) -> bool {
    row.cells
        .iter()
        .filter(|cell| cell.is_filled())
        .all(|cell| {
            matches!(
                vocabulary::exact_meaning(&cell.text()),
                Some(Meaning::Word | Meaning::Clue)
            )
        })
}

/// Each column as rows of a word and its clue. A column of clues is left empty.
fn columns<'a>(rows: &[Row<'a>], is_of_clues: impl Fn(usize) -> bool) -> Vec<Vec<Row<'a>>> {
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let are_clues: Vec<bool> = (0..=width)
        .map(|column| column > 0 && is_of_clues(column))
        .collect();
    let mut columns = vec![Vec::new(); width];
    for row in rows {
        for column in (0..row.cells.len()).filter(|&column| !are_clues[column]) {
            let cells = row.cells[column..]
                .iter()
                .take(if are_clues[column + 1] { 2 } else { 1 });
            let own = Row {
                cells: cells.cloned().collect(),
                marker: None,
                ..*row
            };
            columns[column].extend((own.filled_cells() > 0).then_some(own));
        }
    }
    columns
}

/// `1, 2, 3`
fn is_numbering(rows: &[Row]) -> bool {
    let is_own_number = |(row, number): (&Row, usize)| {
        row.cells[0].piece.text.trim_end_matches('.').parse() == Ok(number)
    };
    !rows.is_empty() && rows.iter().zip(1..).all(is_own_number)
}
