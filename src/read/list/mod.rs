//! Reads every word list as one table.
//!
//! 1. [`choose`] picks one [`separator`] for the whole list.
//! 2. That cuts it into a [`table`], beside the lines that are an [`aside`].
//! 3. [`guess`] judges the [`header`] and each [`column`] as a whole, and gives a [`layout`]. Each
//!    of the user's [`wishes`] replaces one field of it. Under a grid, the layout whose words the
//!    grid holds wins.
//! 4. [`apply`] writes each cell's fate by that layout, and [`summary`] says what was read.

mod apply;
mod aside;
mod book;
mod cell;
mod choose;
mod column;
mod context;
pub mod csv;
mod guess;
mod header;
mod layout;
mod loose;
mod marker;
mod phrases;
pub mod placed;
mod plain;
mod run;
mod separator;
mod summary;
mod table;
#[cfg(test)]
mod tests;
mod unfold;
pub mod vocabulary;
mod wishes;
mod word;

use std::cmp::Ordering;

pub use aside::in_square_brackets;
pub use book::by_tab;
pub use context::Context;
pub use plain::PlainTail;
pub use separator::{Separator, at_any_mark};
pub use wishes::{By, Columns, Wishes};

use super::error::ListFault;
use super::fate::{Fate, Why};
use super::ledger::{Doubt, Ledger};
use super::line::Line;
use crate::text;
use apply::apply;
use guess::Guess;
use layout::{Layout, Role};
use marker::Series;
use table::{Row, Table};

/// How many lines are looked at to tell how a list is written.
const SAMPLE: usize = 300;

pub fn read<'a>(context: Context<'a>, lines: &[Line<'a>]) -> Ledger {
    let lines = unfold::rows(context, lines);
    let series = series_of(context, &lines);
    let separators = match &context.wishes.separator {
        Some(separator) => vec![separator.clone()],
        None => choose::separators(context, &lines, series),
    };
    if context.wishes.by == Some(By::Column) {
        return book::by_column(
            context,
            &Table::new(context, &lines, separators[0].clone(), series),
        );
    }
    let sample = &lines[..lines.len().min(2 * SAMPLE)];
    let mut table = Table::new(context, sample, separators[0].clone(), series);
    let layout = match best_layout(context, &table, sample, &separators) {
        Ok(layout) => layout,
        Err(fault) => return refusal(&lines, fault),
    };
    if sample.len() < lines.len() || table.separator != layout.separator {
        table = Table::new(context, &lines, layout.separator.clone(), series);
    }
    let mut ledger = apply(context, &table, &layout);
    if context.has_grid() && layout.takes_every_cell() && context.wishes.separator.is_none() {
        phrases::split(context, &mut ledger);
    }
    ledger
        .summaries
        .extend(summary::note(context, &table, &layout, &ledger));
    ledger
}

/// Words typed as arguments or at the prompt: each line is entries, and none is an aside.
pub fn typed<'a>(context: Context<'a>, lines: &[Line<'a>]) -> Ledger {
    let mut ledger = Ledger::default();
    for &line in lines.iter().filter(|line| !line.is_gap()) {
        let row = Row {
            line,
            marker: None,
            cells: run::cells(line, None),
            follows_a_gap: false,
        };
        loose::claim(context, &row, None, &mut ledger);
    }
    ledger
        .doubts
        .retain(|(_, doubt)| *doubt != Doubt::WordAndClue);
    if context.has_grid() {
        phrases::split(context, &mut ledger);
    }
    ledger
}

fn series_of(context: Context, lines: &[Line]) -> Option<Series> {
    let lines = lines.iter().filter(|line| line.is_content()).take(SAMPLE);
    let texts: Vec<&str> = lines
        .map(|line| line.text.trim_start_matches('"'))
        .collect();
    // Only a grid can show that the numbers of `3 pigs` and `4 hens` are no part of them.
    Series::of(
        &texts,
        if context.has_grid() {
            column::LARGEST_FIRST_NUMBER
        } else {
            1
        },
    )
}

/// The guess, unless the grid holds more of another layout's words. `table` is the `sample`, cut by
/// the first of the `separators`.
fn best_layout<'a>(
    context: Context<'a>,
    table: &Table<'a>,
    sample: &[Line<'a>],
    separators: &[Separator],
) -> Result<Layout, ListFault> {
    let guessed = Guess::new(context, table).layout()?;
    if !context.has_grid() || !table.has_columns() || context.wishes.columns.is_some() {
        return Ok(guessed);
    }
    let mut best = (Support::of(context, table, &guessed), guessed);
    let is_headed = best.1.has_header && best.0.held > 0;
    for separator in separators
        .iter()
        .take(if is_headed { 1 } else { separators.len() })
    {
        let table = Table::new(context, sample, separator.clone(), table.series);
        let guess = Guess::new(context, &table);
        for layout in guess.layout().into_iter().chain(guess.others()) {
            let support = Support::of(context, &table, &layout);
            // Every word before its mark is there, so what its clue spells is chance.
            if support.is_whole && separator.introduces_a_clue() && layout.role(0) == Role::Word {
                return Ok(layout);
            }
            if support.beats(best.0) {
                best = (support, layout);
            }
        }
    }
    Ok(best.1)
}

/// How many of a layout's words the grid holds, and how many it does not.
#[derive(Clone, Copy)]
struct Support {
    held: usize,
    missing: usize,
    /// Whether it holds them all, the short ones too.
    is_whole: bool,
}

impl Support {
    fn of<'a>(context: Context<'a>, table: &Table<'a>, layout: &Layout) -> Self {
        let ledger = apply(context, table, layout);
        let evidence = context.evidence;
        let words: Vec<&str> = ledger.words(context.sheet).collect();
        // Shorter words are in most grids by chance.
        let telling = words
            .iter()
            .filter(|word| text::word_letters(word).nth(2).is_some());
        let held = telling
            .clone()
            .filter(|word| evidence.holds_line(word))
            .count();
        let dropped = ledger
            .claims
            .iter()
            .filter(|it| it.fate == Fate::LeftOut(Why::NotAWord));
        let absent = words.iter().filter(|word| !evidence.holds(word)).count();
        let is_whole = absent == 0 && !words.is_empty();
        Self {
            held,
            missing: telling.count() - held + dropped.count(),
            is_whole,
        }
    }

    /// A word that is there outweighs two that are not, since a list may well have some missing.
    fn beats(self, other: Self) -> bool {
        let score = |it: Self| 3 * it.held as isize - it.missing as isize;
        match self.held.cmp(&other.held) {
            Ordering::Less => false,
            Ordering::Equal => self.held > 1 && self.missing < other.missing,
            Ordering::Greater => score(self) > score(other) || other.held == 0,
        }
    }
}

fn refusal(lines: &[Line], fault: ListFault) -> Ledger {
    let mut ledger = Ledger::default();
    lines
        .iter()
        .for_each(|&line| ledger.leave_out(line, Why::AsAbove));
    ledger.refusal = lines
        .iter()
        .find(|line| !line.is_gap())
        .map(|line| (line.index, fault));
    ledger
}

/// Whether more than half pass.
fn is_mostly<T>(items: &[T], test: impl Fn(&T) -> bool) -> bool {
    items.iter().filter(|item| test(item)).count() * 2 > items.len()
}

fn word_count(text: &str) -> usize {
    text.split_whitespace()
        .filter(|word| text::has_letter(word))
        .count()
}
