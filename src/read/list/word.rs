//! The word in a cell, without its marker, its remark and its emphasis.

use std::ops::Range;

use super::cell::Cell;
use super::context::Context;
use super::marker::{self, Series};
use crate::read::fate::{Fate, Why};
use crate::read::ledger::{Doubt, Ledger};
use crate::read::line::Line;
use crate::text;

const EMPHASIS: [char; 14] = [
    '*', '_', '~', '`', '"', '“', '”', '„', '«', '»', '☐', '□', '[', ']',
];

/// Claims the word of `cell`, or both of `big/large`. `after_each` follows each claim.
pub fn claim(
    context: Context,
    cell: &Cell,
    series: Option<Series>,
    ledger: &mut Ledger,
    after_each: impl Fn(&mut Ledger),
) {
    if !cell.more.is_empty() || cell.piece.text.chars().all(char::is_alphabetic) {
        ledger.claim_cell(cell, Fate::Word);
        return after_each(ledger);
    }
    let entry = without_marker(context, cell, series, ledger);
    let parts = without_remarks(context, entry, ledger);
    let (Some(&first), Some(&last)) = (parts.first(), parts.last()) else {
        return;
    };
    let word = entry.stretch(first, last);
    if cell.is_quoted || parts.len() > 1 {
        let texts = parts.iter().map(|&piece| {
            Cell {
                piece,
                ..cell.clone()
            }
            .text()
        });
        ledger.claim_as(word, Fate::Word, &texts.collect::<Vec<_>>().join(" "));
        doubt_its_digits(context, word, ledger);
        return after_each(ledger);
    }
    let word = without_other_ending(context, undecorated(context, word), ledger);
    let sides = either_of(context, word);
    // `acteur/trice` and `el/la estudiante` are no two words.
    if sides.len() > 1 && !context.has_grid() {
        ledger.doubt(word, Doubt::SeparateWords);
    }
    for word in sides {
        ledger.claim_cell(&Cell::bare(word), Fate::Word);
        doubt_its_digits(context, word, ledger);
        after_each(ledger);
    }
}

fn without_marker<'a>(
    context: Context,
    cell: &Cell<'a>,
    series: Option<Series>,
    ledger: &mut Ledger,
) -> Line<'a> {
    let entry = cell.piece;
    let Some(marker) = marker::of(entry, series) else {
        return entry;
    };
    let rest = entry.of(marker::strip(entry.text, series).0);
    // With no series to count in, a number alone or in quotes is a word.
    let is_as_written = series.is_none() && (cell.is_quoted || rest.is_gap());
    if is_as_written || !marker.is_gap() && context.evidence.holds(entry.text) {
        return entry;
    }
    ledger.leave_out(marker, Why::Numbering);
    rest
}

/// What is left of `chien (m)` or `(to) run`.
fn without_remarks<'a>(context: Context, entry: Line<'a>, ledger: &mut Ledger) -> Vec<Line<'a>> {
    let remarks = remarks(entry.text);
    let starts = [0]
        .into_iter()
        .chain(remarks.iter().map(|remark| remark.end));
    let ends = remarks
        .iter()
        .map(|remark| remark.start)
        .chain([entry.text.len()]);
    let parts = starts
        .zip(ends)
        .map(|(start, end)| entry.of(&entry.text[start..end]).trimmed());
    let parts: Vec<Line> = parts.filter(|part| !part.is_gap()).collect();
    if remarks.is_empty() {
        return parts;
    }
    if parts.is_empty() || context.evidence.holds(entry.text) {
        return vec![entry];
    }
    let word: String = parts.iter().map(|part| part.text).collect();
    for remark in remarks
        .into_iter()
        .map(|remark| entry.of(&entry.text[remark]))
    {
        // In `perro (dog)`, the remark may be what is hidden.
        let may_be_the_word = !context.has_grid()
            || !context.evidence.holds(&word) && context.evidence.holds_line(remark.text);
        ledger.leave_out(
            remark,
            if may_be_the_word {
                Why::Brackets
            } else {
                Why::Remark
            },
        );
    }
    parts
}

/// What is in brackets beside a word. Those of `colo(u)r` are inside it.
fn remarks(text: &str) -> Vec<Range<usize>> {
    let (mut remarks, mut from) = (Vec::new(), 0);
    while let Some(open) = text[from..].find(['(', '[', '（']).map(|at| from + at)
        && let Some((length, bracket)) = text[open..].match_indices([')', ']', '）']).next()
    {
        from = open + length + bracket.len();
        let is_inside = text[..open].ends_with(char::is_alphabetic)
            && text[from..].starts_with(char::is_alphabetic);
        if !is_inside {
            remarks.push(open..from);
        }
    }
    remarks
}

/// `**cat**`, `'cat'`, `-cat` and `🐱 cat` are `cat`.
fn undecorated<'a>(context: Context, word: Line<'a>) -> Line<'a> {
    let mut text = word.text.trim_matches(EMPHASIS);
    if text.contains(char::is_alphabetic) {
        text = text.trim_start_matches('-');
        if text.contains(text::is_emoji) && !context.evidence.holds(text) {
            text = text.trim_matches(|c: char| !c.is_ascii() && !c.is_alphanumeric() || c == ' ');
            text = text.trim_matches(EMPHASIS);
        }
    }
    let in_quotes = text
        .strip_prefix(['\'', '‘'])
        .and_then(|rest| rest.strip_suffix(['\'', '’']));
    word.of(in_quotes.unwrap_or(text).trim())
}

/// `alto/a` is `alto`, and `trabajador/ora` is `trabajador`: but for its last letter, the ending is
/// the word's own.
fn without_other_ending<'a>(context: Context, entry: Line<'a>, ledger: &mut Ledger) -> Line<'a> {
    const LONGEST_ENDING: usize = 3;
    let Some((word, ending)) = entry.text.split_once('/') else {
        return entry;
    };
    let (letters, length) = (text::letter_count(word), text::letter_count(ending));
    let shared = ending
        .strip_suffix(char::is_alphabetic)
        .map(text::key_without_accents);
    let is_an_ending = length <= LONGEST_ENDING
        && letters > length + 1
        && shared.is_some_and(|shared| text::key_without_accents(word).ends_with(&shared));
    if !is_an_ending || context.evidence.holds(entry.text) {
        return entry;
    }
    ledger.leave_out(entry.of(ending), Why::Ending);
    entry.of(word)
}

/// `big/large` is two words, but `km/h` and `3/4` are one.
fn either_of<'a>(context: Context, word: Line<'a>) -> Vec<Line<'a>> {
    let sides: Vec<Line> = word
        .text
        .split('/')
        .map(|side| word.of(side.trim()))
        .collect();
    let is_a_word = |side: &Line| side.text.matches(char::is_alphabetic).nth(1).is_some();
    let is_split = sides.len() > 1 && sides.iter().all(is_a_word);
    if is_split && !context.evidence.holds(word.text) {
        sides
    } else {
        vec![word]
    }
}

/// `3/4` would be hidden as `34`, and `-15` as `15`.
fn doubt_its_digits(context: Context, word: Line, ledger: &mut Ledger) {
    let has_a_sign_inside = word
        .text
        .trim_matches(|c: char| !c.is_ascii_digit())
        .contains(['/', '.', ':', '-']);
    let is_negative = word.text.starts_with(['-', '−']);
    if !context.has_grid() && word.is_numeric() && (has_a_sign_inside || is_negative) {
        ledger.doubt(word, Doubt::Digits);
    }
}

impl Ledger {
    /// The lines that a cell runs on into are read with its first.
    pub(super) fn claim_cell(&mut self, cell: &Cell, fate: Fate) {
        self.claim_as(cell.piece, fate, &cell.text());
        for &piece in &cell.more {
            self.claim_as(piece, Fate::LeftOut(Why::AsAbove), "");
        }
    }
}
