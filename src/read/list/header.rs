//! Whether a table's first row is a header: by what it says, or by how it differs from the rest.

use super::column::{Column, Nature};
use super::context::Context;
use super::separator::script_of;
use super::table::{Row, Table};
use super::vocabulary::{self, Meaning};
use super::word_count;
use crate::read::sheet::Kind;

pub fn is_header(context: Context, table: &Table) -> bool {
    let [first, below @ ..] = &table.rows[..] else {
        return false;
    };
    let heads: Vec<_> = first
        .cells
        .iter()
        .filter(|cell| cell.is_filled())
        .map(|cell| cell.text())
        .collect();
    let heads: Vec<&str> = heads.iter().map(AsRef::as_ref).collect();
    let is_listed = || {
        let telling: Vec<&&str> = heads.iter().filter(|head| head.len() > 3).collect();
        context.evidence.holds_most(telling)
    };
    let is_marked = context.sheet.kind(first.line.index) == Kind::Header;
    if !table.has_columns() {
        return (is_marked || names_words(&heads, below)) && !is_listed();
    }
    if is_marked {
        return !is_listed();
    }
    let is_short = heads.iter().all(|head| !is_a_sentence(head));
    let columns = Column::all(below, table.width);
    let differences = || differences(first, &columns);
    let is_header = match known(&heads) {
        _ if !is_short => false,
        0 | 1 if heads.iter().any(|head| context.evidence.holds(head)) => false,
        0 => differences() >= 2,
        1 if heads.len() > 1 => differences() >= 1,
        // `english,inglés` above `french,francés` is a list of languages.
        _ => !below.first().is_some_and(is_of_languages),
    };
    is_header && !is_listed()
}

/// `Die Antwort ist richtig.`, but not `No.`
fn is_a_sentence(head: &str) -> bool {
    word_count(head) > 5
        || head.ends_with(['!', '?'])
        || word_count(head) > 2 && head.ends_with('.')
}

/// How many rows stand above a header that names the words or the clues: a title, a date, a name.
pub fn rows_above(rows: &[Row]) -> usize {
    const MOST: usize = 5;
    let is_plainly_a_header = |row: &Row| {
        let meanings = row
            .cells
            .iter()
            .filter_map(|cell| vocabulary::exact_meaning(&cell.text()));
        let meanings: Vec<Meaning> = meanings.collect();
        meanings.len() > 1
            && meanings
                .iter()
                .any(|it| matches!(it, Meaning::Word | Meaning::Clue))
    };
    let Some(index) = rows.iter().take(MOST + 1).position(is_plainly_a_header) else {
        return 0;
    };
    // `hot,cold` above `question,answer` is a row like it.
    let is_unlike = |row: &Row| {
        row.filled_cells() < rows[index].filled_cells() || row.cells[0].piece.text.ends_with(':')
    };
    let is_above_rows = rows
        .get(index + 1)
        .is_some_and(|next| next.filled_cells() > 1);
    if is_above_rows && rows[..index].iter().all(is_unlike) {
        index
    } else {
        0
    }
}

/// `Word` above one column, or a file that holds only `Word,Clue`.
fn names_words(heads: &[&str], below: &[Row]) -> bool {
    let is_capitalised = |head: &&str| head.starts_with(char::is_uppercase);
    let meanings: Option<Vec<Meaning>> = heads
        .iter()
        .map(|head| vocabulary::exact_meaning(head))
        .collect();
    match (heads, &meanings.unwrap_or_default()[..]) {
        ([head], [Meaning::Word]) => is_capitalised(head) || ["word", "words"].contains(head),
        _ if !below.is_empty() => false,
        (_, [Meaning::Side, Meaning::Side]) => heads.iter().all(is_capitalised),
        // `English, French, German` is three words.
        (_, [first, others @ ..]) => others.iter().any(|other| other != first),
        (_, []) => false,
    }
}

/// How many are in the vocabulary. A phrase counts only beside a header that is no phrase.
fn known(heads: &[&str]) -> usize {
    let is_a_name = |head: &&str| !head.contains(' ') || head.ends_with(char::is_numeric);
    let meanings = heads
        .iter()
        .filter(|head| vocabulary::meaning(head).is_some());
    let is_any_a_name = meanings.clone().any(is_a_name);
    let are_all_known = meanings.clone().count() == heads.len();
    if is_any_a_name || are_all_known {
        meanings.count()
    } else {
        0
    }
}

fn is_of_languages(row: &Row) -> bool {
    let first = row.cells.iter().find(|cell| cell.is_filled());
    first.is_some_and(|cell| {
        cell.piece.text.len() > 3 && vocabulary::exact_meaning(&cell.text()) == Some(Meaning::Side)
    })
}

/// How unlike their columns the first row's cells are. Two points make a header by themselves.
fn differences(first: &Row, columns: &[Column]) -> usize {
    let heads = first.cells.iter().map(|cell| cell.text());
    heads
        .zip(columns)
        .map(|(head, column)| difference(&head, column))
        .sum()
}

fn difference(head: &str, column: &Column) -> usize {
    let is_text = head.contains(char::is_alphabetic);
    let is_of_numbers = matches!(column.nature, Nature::Numbering | Nature::Numbers);
    if is_of_numbers && !head.contains(char::is_numeric) {
        return 2;
    }
    if column.filled.len() < 3 || !is_text {
        return 0;
    }
    if is_a_program_s_name(head) && !column.is_nearly_all(is_a_program_s_name) {
        return 2;
    }
    if column
        .script()
        .is_some_and(|script| script_of(head) != Some(script))
    {
        return 2;
    }
    let is_alone_capitalised = head.starts_with(char::is_uppercase)
        && column.is_nearly_all(|cell| cell.starts_with(char::is_lowercase));
    let is_a_word_over_sentences =
        word_count(head) == 1 && column.is_nearly_all(|cell| word_count(cell) > 2);
    let is_no_tag = column.nature == Nature::Tags && column.filled.iter().all(|cell| cell != head);
    [is_alone_capitalised, is_a_word_over_sentences, is_no_tag]
        .into_iter()
        .filter(|is| *is)
        .count()
}

/// `part_of_speech`
fn is_a_program_s_name(text: &str) -> bool {
    text.trim_matches('_').contains('_') && !text.contains(' ')
}

/// Whether a later row is a header again, as at the top of another page or table.
pub fn comes_again(context: Context, header: &Row, row: &Row) -> bool {
    let texts = |row: &Row| -> Vec<String> {
        row.cells
            .iter()
            .filter(|cell| cell.is_filled())
            .map(|cell| cell.text().into())
            .collect()
    };
    let starts_alike = header.cells.first().map(|cell| cell.piece.text)
        == row.cells.first().map(|cell| cell.piece.text);
    let is_all_names = || {
        let texts = texts(row);
        texts.len() > 1 && texts.iter().all(|text| vocabulary::meaning(text).is_some())
    };
    context.sheet.kind(row.line.index) == Kind::Header
        || starts_alike && texts(header) == texts(row)
        || row.follows_a_gap && is_all_names()
}
