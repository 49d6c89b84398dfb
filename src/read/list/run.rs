//! A run of words: a line on which any sign may stand between one entry and the next.

use super::cell::{Cell, quoted};
use super::marker::{self, Series};
use crate::read::line::Line;
use crate::text;

const SIGNS: [char; 10] = [',', ';', '|', '\t', '•', '·', '，', '、', '；', '،'];

/// The entries of `line`. Quotes and brackets keep one together, and so does a single space.
pub fn cells(line: Line<'_>, series: Option<Series>) -> Vec<Cell<'_>> {
    let gaps = Gaps::of(line.text);
    let (mut cells, mut rest) = (Vec::new(), line.text.trim_start());
    while !rest.is_empty() {
        if let Some((inside, after)) = quoted(marker::strip(rest, series).0) {
            cells.extend(marker::of(line.of(rest), series).map(Cell::bare));
            cells.push(Cell::quoted(line.of(inside)));
            rest = after.trim_start();
            continue;
        }
        let (entry, after) = gaps.split(rest);
        cells.extend(
            marker::split_before_each(line.of(entry), series)
                .into_iter()
                .map(Cell::bare),
        );
        rest = after.trim_start();
    }
    cells.retain(Cell::is_filled);
    cells
}

/// What parts the entries of one line, beside the signs that always do.
struct Gaps {
    /// `cat - dog - hen`, but one dash may be part of a phrase.
    has_dashes: bool,
    /// `🐱 cat 🐶 dog`, but emoji alone are words.
    has_emoji: bool,
    /// The length of what follows the last bracket that closes. None opens there.
    after_last_bracket: usize,
}

impl Gaps {
    fn of(text: &str) -> Self {
        Self {
            has_dashes: text.matches(" - ").nth(1).is_some(),
            has_emoji: text.contains(text::is_emoji) && text.contains(char::is_alphabetic),
            after_last_bracket: text.len() - text.rfind(')').unwrap_or(0),
        }
    }

    /// The first entry of `text`, and what follows its gap.
    fn split<'a>(&self, text: &'a str) -> (&'a str, &'a str) {
        let mut is_bracketed = false;
        for (at, c) in text.char_indices() {
            let (before, here) = text.split_at(at);
            match c {
                '(' => is_bracketed = here.len() > self.after_last_bracket,
                ')' => is_bracketed = false,
                _ if is_bracketed => {}
                _ if let Some(length) = self.length_at(before, here) => {
                    return (before, &here[length..]);
                }
                _ => {}
            }
        }
        (text, "")
    }

    fn length_at(&self, before: &str, here: &str) -> Option<usize> {
        let first = here.chars().next()?;
        if is_catalan_dot(before, here) {
            return None;
        }
        if SIGNS.contains(&first) {
            return Some(first.len_utf8());
        }
        if here.starts_with("  ") || here.starts_with(" / ") {
            return Some(2);
        }
        if self.has_dashes && here.starts_with(" - ") {
            return Some(2);
        }
        if self.has_emoji && text::is_emoji(first) {
            return text::letters(here).next().map(str::len);
        }
        None
    }
}

/// `col·legi`
fn is_catalan_dot(before: &str, here: &str) -> bool {
    before.ends_with(['l', 'L']) && (here.starts_with("·l") || here.starts_with("·L"))
}
