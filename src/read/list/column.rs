//! What a column holds, judged as a whole.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::marker::{self, Series};
use super::separator::script_of;
use super::table::Row;
use super::{SAMPLE, is_mostly, vocabulary, word_count};
use crate::text;

/// A larger number is a word, such as a year, even if the list counts on from it.
pub const LARGEST_FIRST_NUMBER: u32 = 999;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nature {
    /// Few of its cells are filled.
    Sparse,
    Numbering,
    /// Ids, counts or years.
    Numbers,
    /// Parts of speech, ticks, weeks, web addresses, pronunciations.
    Tags,
    /// Where each word is in its grid.
    Places,
    /// Sentences or sums.
    Clues,
    Words,
}

/// The first cells of a column.
pub struct Column<'a> {
    pub filled: Vec<Cow<'a, str>>,
    pub nature: Nature,
}

impl<'a> Column<'a> {
    /// Of the rows that are cut in two or more.
    pub fn all(rows: &[Row<'a>], width: usize) -> Vec<Self> {
        let mut rows: Vec<&Row> = rows.iter().take(SAMPLE).collect();
        if rows.iter().any(|row| row.filled_cells() > 1) {
            rows.retain(|row| row.filled_cells() > 1);
        }
        let mut columns: Vec<Self> = (0..width.min(SAMPLE))
            .map(|index| Self::new(&rows, index))
            .collect();
        if let [_, after_the_word @ ..] = &mut columns[..]
            && are_places(after_the_word)
        {
            after_the_word
                .iter_mut()
                .for_each(|column| column.nature = Nature::Places);
        }
        columns
    }

    fn new(rows: &[&Row<'a>], index: usize) -> Self {
        let filled = rows
            .iter()
            .filter_map(|row| Some(row.filled(index)?.text()))
            .collect();
        let mut column = Self {
            filled,
            nature: Nature::Sparse,
        };
        if column.filled.len() * 3 > rows.len() {
            column.nature = column.nature_when_filled();
        }
        column
    }

    fn nature_when_filled(&self) -> Nature {
        if self.counts_up() {
            return Nature::Numbering;
        }
        if self.is_nearly_all(|cell| cell.parse::<f64>().is_ok() && !has_a_letter(cell)) {
            return Nature::Numbers;
        }
        if self.is_nearly_all(is_address) || self.is_nearly_all(is_pronunciation) {
            return Nature::Tags;
        }
        if self.is_nearly_all(is_sum) || is_mostly(&self.filled, |cell| is_sentence(cell)) {
            return Nature::Clues;
        }
        if self.repeats_itself() || self.is_nearly_all(vocabulary::is_tag) {
            return Nature::Tags;
        }
        Nature::Words
    }

    pub fn is_nearly_all(&self, test: impl Fn(&str) -> bool) -> bool {
        let passing = self.filled.iter().filter(|cell| test(cell)).count();
        passing > 0 && passing * 10 >= self.filled.len() * 9
    }

    fn counts_up(&self) -> bool {
        [Series::Numbers, Series::Letters, Series::Roman]
            .into_iter()
            .any(|series| {
                let ranks = self
                    .filled
                    .iter()
                    .map(|cell| marker::rank_alone(cell, series));
                let ranks: Option<Vec<u32>> = ranks.collect();
                ranks.is_some_and(|ranks| {
                    ranks == [1] || marker::counts_up(&ranks, LARGEST_FIRST_NUMBER)
                })
            })
    }

    /// `noun, noun, verb, noun`
    fn repeats_itself(&self) -> bool {
        let distinct: FxHashSet<&str> = self.filled.iter().map(AsRef::as_ref).collect();
        self.filled.len() >= 4 && distinct.len() * 5 <= self.filled.len() * 2 + 2
    }

    pub fn holds_text(&self) -> bool {
        matches!(self.nature, Nature::Words | Nature::Clues)
    }

    pub fn is_of_years(&self) -> bool {
        self.is_nearly_all(|cell| {
            cell.parse()
                .is_ok_and(|year: u32| (1000..2100).contains(&year))
        })
    }

    /// `cat, dog` in most cells: the least number of parts that they have.
    pub fn is_of_lists(&self, fewest_parts: usize) -> bool {
        is_mostly(&self.filled, |cell| cell.split(',').count() >= fewest_parts)
    }

    /// The script of nearly all its cells.
    pub fn script(&self) -> Option<u32> {
        let first = script_of(self.filled.first()?)?;
        self.is_nearly_all(|cell| script_of(cell) == Some(first))
            .then_some(first)
    }
}

/// `LION 1 2 e`. `up` and `1/2` may be clues, so there must be both numbers and directions.
fn are_places(columns: &[Column]) -> bool {
    let Some(rows) = columns.first().map(|column| column.filled.len()) else {
        return false;
    };
    let cells = columns.iter().flat_map(|column| &column.filled);
    let is_a_way = |c: char| c.is_alphabetic() || ('←'..='↙').contains(&c);
    columns
        .iter()
        .all(|column| column.is_nearly_all(vocabulary::is_place))
        && cells
            .clone()
            .filter(|cell| cell.contains(char::is_numeric))
            .count()
            >= rows
        && cells.filter(|cell| cell.contains(is_a_way)).count() >= rows
}

fn has_a_letter(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

fn is_address(text: &str) -> bool {
    let is_a_file = [".mp3", ".wav", ".jpg", ".png"]
        .iter()
        .any(|end| text.ends_with(end));
    is_a_file || text.contains("://") || text.starts_with("[sound:")
}

/// `[kæt]`, `/kæt/`
fn is_pronunciation(text: &str) -> bool {
    text.starts_with(['[', '/']) && text.ends_with([']', '/'])
}

/// `30 x 4`
fn is_sum(text: &str) -> bool {
    let is_part = |c: char| c.is_numeric() || " .,()?=x×*+-−/÷:".contains(c);
    let has_sign = text.contains(['x', '×', '*', '+', '−', '÷'])
        || text.contains(" - ")
        || text.contains(" / ");
    text.chars().all(is_part) && has_sign
}

/// `It purrs.`, `a tall grey bird`, but not `to make a mistake` among shorter ones.
fn is_sentence(text: &str) -> bool {
    let words = word_count(text);
    words >= 4 || words >= 2 && text.ends_with(['.', '!', '?']) || text::letter_count(text) > 30
}
