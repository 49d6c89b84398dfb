//! Chooses the one separator of a list, by how many lines it cuts and how steady their width is.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cell::Cell;
use super::context::Context;
use super::marker::{self, Series};
use super::separator::{Separator, at_any_mark, script_of};
use super::{SAMPLE, aside, is_mostly, word_count};
use crate::read::line::{self, Line};

/// A list of one line with so many words between single spaces is no phrase.
pub const TOO_LONG_FOR_A_PHRASE: usize = 6;

/// The separators that the list may have, the likeliest first. `Any` is always among them.
pub fn separators(context: Context, lines: &[Line], series: Option<Series>) -> Vec<Separator> {
    let may_be_a_row = |line: &Line| !line.is_gap() && aside::by_its_form(context, *line).is_none();
    let rows: Vec<Line> = lines
        .iter()
        .copied()
        .filter(may_be_a_row)
        .take(SAMPLE)
        .collect();
    let has_own_cells = |line: &Line| context.has_own_cells(*line) && has_several_cells(*line);
    if rows.iter().filter(|line| has_own_cells(line)).count() * 3 > rows.len() {
        return vec![Separator::Delimiter('\t'), Separator::Any];
    }
    if are_single_words(&rows) && !are_terms_over_definitions(&rows) {
        return vec![Separator::Any];
    }
    if has_signs_inside_its_words(context, &rows) {
        return vec![Separator::Any];
    }
    let rows: Vec<Line> = rows
        .iter()
        .map(|row| row.of(marker::strip(row.text, series).0))
        .collect();
    let is_of_cells = is_mostly(&rows, |line| context.has_own_cells(*line));
    // A spreadsheet's cell may hold `dog: perro`, but its commas are its own.
    let signs = Separator::signs().filter(|sign| !is_of_cells || sign.introduces_a_clue());
    let signs = signs.chain(sign_of_its_own(&rows));
    let trials: Vec<Trial> = signs.map(|sign| Trial::new(sign, &rows)).collect();
    let mut tables: Vec<&Trial> = trials
        .iter()
        .filter(|trial| trial.makes_a_table())
        .collect();
    tables.sort_by_cached_key(|trial| std::cmp::Reverse(trial.score(&trials)));
    let mut found: Vec<Separator> = tables.iter().map(|trial| trial.separator.clone()).collect();
    if found.is_empty() {
        found.extend(without_a_steady_sign(&rows, &trials));
    }
    found.truncate(3);
    found.push(Separator::Any);
    found
}

/// `tree#drzewo` or `a bad apple/////a trouble maker`: a flashcard program lets its user choose.
fn sign_of_its_own(rows: &[Line]) -> Option<Separator> {
    fn sign_in<'a>(row: &Line<'a>) -> Option<&'a str> {
        let is_a_sign = |c: char| "#@*^$%~/\\<>_".contains(c);
        let inside = row.text.trim_matches(is_a_sign);
        let sign = inside
            .split(|c| !is_a_sign(c))
            .find(|run| !run.is_empty())?;
        // One alone may be in a word: `he/she`, `ice_cream`.
        (sign.len() > 1 && !sign.starts_with(['*', '_']) || ["#", "^"].contains(&sign))
            .then_some(sign)
    }
    let sign = rows.iter().rev().find_map(sign_in)?;
    is_mostly(rows, |row| sign_in(row) == Some(sign)).then(|| Separator::Text(sign.into()))
}

fn has_several_cells(line: Line) -> bool {
    line.text
        .split('\t')
        .filter(|cell| !cell.trim().is_empty())
        .nth(1)
        .is_some()
}

/// `Apollo 11` and `"Paris, Texas"`, where the grid holds each line whole.
fn has_signs_inside_its_words(context: Context, rows: &[Line]) -> bool {
    let is_one_entry =
        |row: &Line| !row.text.contains([':', ',', '\t']) || Cell::of(*row).is_quoted;
    is_mostly(rows, |row| {
        is_one_entry(row) && context.evidence.holds(row.text)
    })
}

fn are_single_words(rows: &[Line]) -> bool {
    rows.iter()
        .all(|row| row.text.chars().all(char::is_alphanumeric))
}

/// What one separator makes of the sample.
struct Trial<'a> {
    separator: Separator,
    /// The rows that it cuts in two or more.
    cut: Vec<Vec<Cell<'a>>>,
    /// How many it leaves whole, less those that may be prose or the rest of a clue.
    uncut: usize,
}

impl<'a> Trial<'a> {
    fn new(separator: Separator, mut rows: &[Line<'a>]) -> Self {
        let (mut cut, mut uncut) = (Vec::new(), 0);
        while let [row, below @ ..] = rows {
            let (cells, taken) = separator.cut(*row, below, None);
            let has_empty_cells = separator == Separator::Delimiter('\t') && cells.len() > 1;
            let is_an_entry = |cell: &&Cell| cell.is_filled() && !aside::is_note(cell.piece.text);
            if cells.iter().filter(is_an_entry).count() > 1 {
                cut.push(cells);
            } else if !has_empty_cells && !row.is_sentence() && !row.text.starts_with("  ") {
                uncut += 1;
            }
            rows = &below[taken..];
        }
        Self {
            separator,
            cut,
            uncut,
        }
    }

    fn cuts_most(&self) -> bool {
        self.cut.len() > self.uncut
    }

    /// How many rows have the commonest width.
    fn steady_rows(&self) -> usize {
        let mut counts = FxHashMap::<usize, usize>::default();
        for cells in &self.cut {
            *counts.entry(cells.len()).or_default() += 1;
        }
        counts.into_values().max().unwrap_or(0)
    }

    /// One line of `cat, dog` is no table, and nor are ragged lines of words.
    fn makes_a_table(&self) -> bool {
        if !self.cuts_most() || self.cuts_prose() {
            return false;
        }
        match self.separator {
            _ if self.separator.introduces_a_clue() => {
                !self.cuts_after_a_run() && !self.cuts_after_a_label()
            }
            Separator::Delimiter('\t') => self.cut.len() > 1,
            _ => self.cut.len() > 1 && self.steady_rows() * 5 >= self.cut.len() * 3,
        }
    }

    /// `Please learn all of these, and bring a pencil.`
    fn cuts_prose(&self) -> bool {
        let is_long = |cell: &Cell| word_count(cell.piece.text) >= 4;
        self.separator == Separator::Delimiter(',')
            && is_mostly(&self.cut, |cells| cells.iter().all(is_long))
    }

    /// `Words: cat, dog`
    fn cuts_after_a_label(&self) -> bool {
        matches!(&self.cut[..], [only] if line::names_the_list(only[0].piece.text))
    }

    /// `cat, dog, hen - learn these`
    fn cuts_after_a_run(&self) -> bool {
        is_mostly(&self.cut, |cells| {
            cells[0].piece.text.matches([',', ';']).count() > 2
        })
    }

    /// `dog: big, loud` is cut at the colon, and `dog,a pet: big` at the comma.
    fn score(&self, all: &[Trial]) -> usize {
        let first_cut = |trial: &Trial| -> FxHashMap<usize, usize> {
            let seconds = trial.cut.iter().map(|cells| cells[1].piece);
            let ends = trial.cut.iter().map(|cells| cells[0].piece.text.len());
            seconds.map(|piece| piece.index).zip(ends).collect()
        };
        let others: Vec<_> = all.iter().map(first_cut).collect();
        let comes_first = |(line, end): &(usize, usize)| {
            others
                .iter()
                .all(|other| other.get(line).is_none_or(|other| other >= end))
        };
        self.cut.len()
            + self.steady_rows()
            + first_cut(self).into_iter().filter(comes_first).count()
    }
}

fn without_a_steady_sign(rows: &[Line], trials: &[Trial]) -> Option<Separator> {
    if are_terms_over_definitions(rows) {
        return Some(Separator::NextLine);
    }
    // A table of one mark takes any other where a line lacks it.
    let marked = rows
        .iter()
        .filter(|row| at_any_mark(**row).is_some_and(|[_, it]| it.is_filled()));
    if marked.count() * 2 >= rows.len().max(3) {
        return Some(Separator::Mark(":"));
    }
    if trials.iter().any(has_commas_in_its_clues) {
        return Some(Separator::Mark(","));
    }
    if trials.iter().any(Trial::cuts_most) {
        return None;
    }
    if let [only] = rows {
        let is_long = word_count(only.text) >= TOO_LONG_FOR_A_PHRASE && !only.is_sentence();
        return is_long.then_some(Separator::Space);
    }
    [Separator::Script, Separator::Number]
        .into_iter()
        .find(|separator| {
            let trial = Trial::new(separator.clone(), rows);
            trial.cut.len() > 4 * trial.uncut && starts_with_distinct_words(&trial)
        })
}

/// Each term is short, and the next line is longer or in another script.
fn are_terms_over_definitions(rows: &[Line]) -> bool {
    let pairs: Vec<&[Line]> = rows.chunks_exact(2).collect();
    let is_defined = |pair: &&&[Line]| {
        let (term, definition) = (word_count(pair[0].text), word_count(pair[1].text));
        term <= 3 && definition > term || script_of(pair[0].text) != script_of(pair[1].text)
    };
    pairs.len() >= 3 && pairs.iter().filter(is_defined).count() * 10 >= pairs.len() * 9
}

/// `fox,red, sly and quick` has no space after its first comma, or else a long clue.
fn has_commas_in_its_clues(trial: &Trial) -> bool {
    let has_a_clue = |cells: &Vec<Cell>| {
        let words: usize = cells[1..]
            .iter()
            .map(|cell| word_count(cell.piece.text))
            .sum();
        let is_spaced = |pair: &[Cell]| {
            pair[1].piece.start > pair[0].piece.start + pair[0].piece.text.len() + 1
        };
        let is_spaced_later = !is_spaced(cells) && cells[1..].windows(2).all(is_spaced);
        is_spaced_later || word_count(cells[0].piece.text) <= 3 && words >= 2 * cells.len() - 1
    };
    trial.separator == Separator::Delimiter(',')
        && trial.cut.len() > 1
        && trial.cuts_most()
        && is_mostly(&trial.cut, has_a_clue)
}

/// `Apollo 11` and `Apollo 12` are not one word with two numbers.
fn starts_with_distinct_words(trial: &Trial) -> bool {
    let words: FxHashSet<&str> = trial.cut.iter().map(|cells| cells[0].piece.text).collect();
    words.len() * 5 > trial.cut.len() * 4
}
