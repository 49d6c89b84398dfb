//! Gives each line of a word list its fate. What the grid holds is always an entry.
//!
//! A line is a title, a row of a [`table`], an [`aside`], or [`words`] in the grammar of [`entry`].

mod aside;
pub mod book;
mod cells;
mod context;
mod entry;
mod marker;
pub mod placed;
mod table;
#[cfg(test)]
mod tests;
mod words;

pub use context::Context;
pub use entry::needs_quotes;

use super::fate::{Fate, Why};
use super::ledger::{Doubt, Ledger};
use super::line::{self, Line};
use super::sheet::Kind;
use crate::puzzle::Coding;
use crate::text;
use aside::Standing;
use table::Table;
use words::Words;

/// A sheet may have this many lines above its table, from a title on.
const MOST_LINES_ABOVE: usize = 5;

/// Words typed as arguments or at the prompt: each line is entries.
pub fn typed<'a>(context: Context<'a>, lines: &[Line<'a>]) -> Ledger {
    let mut words = Words::new(context, lines.iter().copied());
    lines.iter().for_each(|&line| words.add(line));
    words.finish()
}

pub fn read<'a>(context: Context<'a>, lines: &'a [Line<'a>]) -> Ledger {
    let is_row = |line: &&Line| {
        !line.is_gap()
            && !is_comment(line.text)
            && title(context, **line).is_none()
            && note(context, **line).is_none()
    };
    let rows = || lines.iter().filter(is_row).copied();
    let mut words = Words::new(context, rows());
    let (start, mut table) =
        first_table(context, lines, &rows().take(1000).collect::<Vec<_>>(), &mut words);
    let is_number =
        |line: &Line| line.text.ends_with(|c: char| c.is_ascii_digit()) && line.is_numeric();
    let numbers = lines.iter().filter(|line| is_number(line)).count();
    let (mut filled_below, mut next) = (lines.iter().filter(|line| !line.is_gap()).count(), 0);
    for (at, &line) in lines.iter().enumerate().filter(|(_, line)| !line.is_gap()) {
        filled_below -= 1;
        let follows_a_gap = lines[..at].last().is_some_and(Line::is_gap);
        if at < next {
            continue;
        } else if table.is_none() && words.count > 0 && !follows_a_gap && is_plain(context, line) {
            words.add_plain(line.index);
            continue;
        } else if is_comment(line.text) && context.sheet.kind(line.index) != Kind::Table {
            words.ledger.leave_out(line, Why::Comment);
            continue;
        } else if let Some(title) = title(context, line) {
            words.ledger.claim(title, Fate::Title);
            continue;
        } else if let Some(note) = note(context, line) {
            words.ledger.claim_as(note, Fate::Note, &entry::unescaped(note.text));
            continue;
        } else if at < start {
            above_table(context, line, &mut words);
            continue;
        }
        let is_fresh = follows_a_gap
            || lines[..at].last().is_some_and(|&above| title(context, above).is_some());
        let may_head =
            is_fresh && (table.is_some() || context.sheet.kind(line.index) == Kind::Table);
        let headed = may_head.then(|| Table::headed(context, &lines[at..])).flatten();
        table = headed
            .or(table
                .filter(|table| at == start || table.takes(context, &lines[at..], follows_a_gap)));
        if let Some(table) = &table {
            let (count, listed) = table.claim_row(context, &lines[at..], &mut words.ledger);
            (next, words.count) = (at + count, words.count + listed);
            continue;
        }
        let standing = Standing {
            is_before_any_word: words.count == 0,
            follows_a_gap,
            below: &lines[at + 1..],
            filled_below,
            has_other_numbers: numbers > usize::from(is_number(&line)),
        };
        let aside = match () {
            () if words.count == 0 && filled_below > 0 && table::is_header(context, line) => {
                Some(Fate::Heading)
            }
            () if words.is_clued(line)
                || context.evidence.grid.is_none() && aside::is_note(line.content()) =>
            {
                None
            }
            () => aside::fate(context, &words.style, line, standing),
        };
        let Some(fate) = aside else {
            words.add(line);
            continue;
        };
        let content = line.of(line.content());
        words.ledger.claim(content, fate);
        match fate {
            Fate::Heading if context.evidence.grid.is_none() => {
                words.ledger.doubt(content, Doubt::Heading)
            }
            Fate::LeftOut(Why::AnswerKey) => {
                standing.below.iter().for_each(|&line| words.ledger.leave_out(line, Why::AsAbove));
                break;
            }
            _ => {}
        }
    }
    words.finish()
}

/// The table that the list starts with, and the index of its first line.
fn first_table(
    context: Context,
    lines: &[Line],
    rows: &[Line],
    words: &mut Words,
) -> (usize, Option<Table>) {
    let at = |row: &Line| lines.iter().position(|line| line == row).unwrap_or(0);
    let has_title = rows.first().is_some_and(|&first| cells::lone_cell(context, first).is_some());
    let mut tops = rows.iter().take(if has_title { MOST_LINES_ABOVE + 1 } else { 1 });
    if let Some((start, table)) =
        tops.find_map(|row| Some((at(row), Table::headed(context, &lines[at(row)..])?)))
    {
        return (start, Some(table));
    }
    let rows = &rows[usize::from(has_title && rows.len() > 2)..];
    let is_open = words.style.mark.is_none()
        && !words.style.has_places
        && (rows.len() > 1 || context.wants_clues);
    match is_open.then(|| Table::of_pairs(context, rows)).flatten() {
        Some((table, _)) if context.wants_clues || context.evidence.grid.is_some() => {
            return (at(&rows[0]), Some(table));
        }
        // In `1. cat<tab>6. cow`, no column is clues.
        Some(_) if words.style.series.is_some() && entry::fields(rows[0], false).len() == 2 => {}
        Some((_, 2)) => words.ledger.doubt(rows[0], Doubt::BothColumnsAreWords),
        Some(_)
            if context.evidence.grid.is_none()
                && rows.iter().any(|row| !row.text.contains(", ")) =>
        {
            words.ledger.doubt(rows[0], Doubt::Table)
        }
        _ => {}
    }
    (0, None)
}

/// The first line above a table is its title, and the others are left out.
fn above_table<'a>(context: Context, line: Line<'a>, words: &mut Words<'a>) {
    let is_first =
        words.ledger.claims.iter().all(|claim| claim.fate == Fate::LeftOut(Why::Comment));
    match cells::lone_cell(context, line) {
        _ if line.is_heading() => words.ledger.claim(line, Fate::Heading),
        _ if context.evidence.holds_line(line.text) => words.add(line),
        Some(title) if is_first && context.evidence.grid.is_none() => {
            words.ledger.claim(title, Fate::Title);
            words.ledger.doubt(title, Doubt::Title);
        }
        _ => words.ledger.leave_out(line.of(line.content()), Why::NotAWord),
    }
}

fn is_plain(context: Context, line: Line) -> bool {
    let is_letters = || line.text.chars().all(text::is_letter) && !line.is_numeric();
    let is_whole = || line.text.len() == context.sheet.text(line.index).len();
    (context.sheet.codings[line.index] != Coding::Other || is_letters() && is_whole())
        && matches!(context.sheet.kind(line.index), Kind::Text | Kind::Table)
}

/// A `#` that is a whole cell heads a column of numbers, and `#1` is a number.
fn is_comment(text: &str) -> bool {
    let is_cell = |rest: &str| rest.starts_with(|c: char| c.is_ascii_digit() || "\t,;".contains(c));
    text.strip_prefix('#').is_some_and(|rest| !is_cell(rest)) || text.starts_with("//")
}

/// In a file of lists to hide, `[Title]` or a document's top heading starts another.
fn title<'a>(context: Context, line: Line<'a>) -> Option<Line<'a>> {
    if context.evidence.grid.is_some() {
        return None;
    }
    let text = line.content();
    let title = match context.sheet.kind(line.index) {
        Kind::Title if !text.ends_with(':') && !line::is_bare_heading(text) => text,
        _ => text
            .strip_prefix('[')?
            .strip_suffix(']')
            .filter(|title| !title.contains([']', '[']) && !title.contains("', '"))?
            .trim(),
    };
    text::has_letter(title).then(|| line.of(title))
}

/// In a file of lists to hide, a line that is printed under its puzzle.
fn note<'a>(context: Context, line: Line<'a>) -> Option<Line<'a>> {
    let text = line.text.trim_matches([' ', ',', ';', '\t', '*']);
    let is_one_cell = !text.contains('\t');
    (context.evidence.grid.is_none() && is_one_cell && aside::is_note(text)).then(|| line.of(text))
}
