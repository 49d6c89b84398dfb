//! Finds the cells among the tokens of a line: those that stand apart, and those that are packed.

use super::row::{RowForm, RowReading, Spacing};
use super::token::{BOLD, Token, count};
use crate::puzzle::Coding;
use crate::read::line::{self, Line};
use crate::text;

const DELIMITERS: [u8; 4] = *b"\t,;|";
/// Up to this many cells may have run together where a scan lost its spaces.
const LONGEST_RUN_ON: usize = 6;
/// Fewer letters beside a row are more likely cells than a word.
pub const SHORTEST_WORD: usize = 3;

/// A line's tokens, less its label if it `is_labelled`.
pub struct Split<'a> {
    pub line: &'a str,
    pub tokens: &'a [Token],
    pub is_labelled: bool,
}

impl Split<'_> {
    pub fn readings(&self) -> Vec<RowReading> {
        let mut rows = self.separated_readings();
        rows.extend(self.packed_readings());
        rows
    }

    /// `C A T dog` has a word beside it. `C A TS` has a cell of two letters, or has lost a space.
    fn separated_readings(&self) -> Vec<RowReading> {
        let mut rows = Vec::new();
        let spacing = self.spacing();
        let cells = self.longest_run_of_cells(spacing);
        if cells.is_empty() {
            return rows;
        }
        if let Some(core) = singles_between_words(cells) {
            rows.push(self.row(spacing, core));
        }
        if is_mostly_single(cells) {
            let row = self.row(spacing, cells);
            rows.extend(self.with_pairs(&row, cells));
            rows.push(row);
        }
        rows
    }

    /// `row` with each token as one cell, if some are pairs: `A IJ S`.
    fn with_pairs(&self, row: &RowReading, cells: &[Token]) -> Option<RowReading> {
        let pairs = cells.iter().filter(|token| token.letters > 1).count();
        if pairs == 0 || !cells.iter().all(|token| text::is_cell(self.text(token))) {
            return None;
        }
        let form = RowForm {
            width: row.form.width - pairs,
            ..row.form
        };
        Some(RowReading {
            form,
            has_pairs: true,
            ..row.clone()
        })
    }

    /// The whole line, or the part at either end that is set off from a list: `CATS   dog`.
    fn packed_readings(&self) -> impl Iterator<Item = RowReading> {
        let is_spelt_out =
            self.tokens.len() != 1 && self.tokens.iter().all(|token| token.letters <= 1);
        let mut columns = self.tokens.chunk_by(|a, b| !is_wide(self.gap(a, b)));
        let parts = if is_spelt_out {
            [None; 4]
        } else {
            [
                Some(self.tokens),
                columns.clone().next(),
                columns.next_back(),
                self.capitals_before_a_word(),
            ]
        };
        let packed = parts
            .into_iter()
            .flatten()
            .filter(|part| self.may_be_packed(part));
        packed.map(|part| self.row(Spacing::Packed, part))
    }

    fn gaps_between_singles(&self) -> impl Iterator<Item = &str> + Clone {
        let pairs = self
            .tokens
            .windows(2)
            .filter(|pair| pair[0].is_single() && pair[1].is_single());
        pairs.map(|pair| self.gap(&pair[0], &pair[1]))
    }

    /// By the middle gap between single letters, since a label or a list may stand at either end.
    fn spacing(&self) -> Spacing {
        let mut gaps = self.gaps_between_singles();
        let middle = gaps.nth(gaps.clone().count() / 2);
        delimiter_in(middle.unwrap_or(self.line)).map_or(Spacing::Spaced, Spacing::Delimited)
    }

    /// Gaps wider than usual are holes if cells stand on both sides, `A B   C`, and else set off
    /// a list, `A B   cat`.
    fn longest_run_of_cells(&self, spacing: Spacing) -> &[Token] {
        let narrowest = self.gaps_between_singles().map(str::len).min().unwrap_or(1);
        let mut longest = 0..0;
        let mut run = 0..0;
        let mut at = 0;
        for part in self
            .tokens
            .chunk_by(|a, b| is_usual(self.gap(a, b), spacing, narrowest))
        {
            if run.end < at || self.spacing_changes_before(at, spacing) {
                run = at..at;
            }
            at += part.len();
            if self.are_cells(part) {
                run.end = at;
            }
            if run.len() > longest.len() {
                longest = run.clone();
            }
        }
        &self.tokens[longest]
    }

    /// Whether the gap before token `at` is of the other kind, as the tab is in `A B C<tab>D`.
    fn spacing_changes_before(&self, at: usize, spacing: Spacing) -> bool {
        if at == 0 {
            return false;
        }
        let gap = self.gap(&self.tokens[at - 1], &self.tokens[at]);
        delimiter_in(gap).is_some() != matches!(spacing, Spacing::Delimited(_))
    }

    /// `A`, `A B` or `A BC D`, but not `a cat` or `- vitamin C`.
    fn are_cells(&self, part: &[Token]) -> bool {
        let singles = part.iter().filter(|token| token.is_single()).count();
        if singles == part.len() {
            return true;
        }
        singles > 1 && !self.starts_as_a_list(part)
    }

    /// `CATS dog`: the change of case sets a word off as a wide gap would.
    fn capitals_before_a_word(&self) -> Option<&[Token]> {
        let [row, word, ..] = self.tokens else {
            return None;
        };
        if row.letters.min(word.letters) < SHORTEST_WORD {
            return None;
        }
        let is_in_capitals = self.text(row).chars().all(char::is_uppercase);
        (is_in_capitals && is_cased_like_a_word(self.text(word))).then_some(&self.tokens[..1])
    }

    /// `- cat` or `1. cat`.
    fn starts_as_a_list(&self, part: &[Token]) -> bool {
        matches!(part, [marker, word, ..] if word.letters > 1 && line::is_marker(self.text(marker)))
    }

    /// `CATS` or `CA TS`, but not `cat,dog`, `- cat` or `Words:`.
    fn may_be_packed(&self, part: &[Token]) -> bool {
        if part.is_empty() || self.starts_as_a_list(part) {
            return false;
        }
        if part.iter().any(|token| self.text(token).contains(':')) {
            return false;
        }
        part.windows(2).all(|pair| {
            self.gap(&pair[0], &pair[1])
                .bytes()
                .all(|byte| byte == b' ')
        })
    }

    fn row(&self, spacing: Spacing, cells: &[Token]) -> RowReading {
        let span = cells[0].span.start..cells[cells.len() - 1].span.end;
        let letters: usize = cells.iter().map(|token| token.letters).sum();
        let before = &self.line[..span.start];
        let (start, width) = match spacing {
            Spacing::Delimited(byte) => {
                let holes =
                    |pair: &[Token]| count(byte, self.gap(&pair[0], &pair[1])).saturating_sub(1);
                (
                    count(byte, before),
                    letters + cells.windows(2).map(holes).sum::<usize>(),
                )
            }
            _ => (
                text::width(before.trim_end_matches(BOLD).trim_end_matches('"')),
                letters,
            ),
        };
        let form = RowForm {
            spacing,
            is_labelled: self.is_labelled,
            width,
        };
        RowReading {
            form,
            span,
            start,
            is_whole: cells.len() == self.tokens.len(),
            coding: Coding::Other,
            has_pairs: false,
        }
    }

    fn text(&self, token: &Token) -> &str {
        &self.line[token.span.clone()]
    }

    fn gap(&self, before: &Token, after: &Token) -> &str {
        self.line[before.span.end..after.span.start].trim_matches('*')
    }
}

/// The single letters of `dog C A T bird`, where words stand beside cells behind the same
/// separator.
fn singles_between_words(tokens: &[Token]) -> Option<&[Token]> {
    let first = tokens.iter().position(Token::is_single)?;
    let last = tokens.iter().rposition(Token::is_single)?;
    let core = &tokens[first..=last];
    let mut beside = tokens[..first].iter().chain(&tokens[last + 1..]);
    (core.iter().all(Token::is_single) && beside.all(|word| word.letters >= SHORTEST_WORD))
        .then_some(core)
}

/// `C A TS D`: cells, of which a few have run together.
fn is_mostly_single(cells: &[Token]) -> bool {
    let singles = cells.iter().filter(|token| token.is_single()).count();
    singles * 2 >= cells.len() && cells.iter().all(|token| token.letters <= LONGEST_RUN_ON)
}

/// `dog` or `Dog`.
fn is_cased_like_a_word(text: &str) -> bool {
    if text.contains(char::is_uppercase) {
        return Line::alone(text).is_capitalised();
    }
    text.contains(char::is_lowercase)
}

fn delimiter_in(gap: &str) -> Option<u8> {
    DELIMITERS
        .into_iter()
        .rfind(|byte| gap.as_bytes().contains(byte))
}

/// Whether `gap` is what stands between neighbouring cells: one delimiter, or the fewest spaces.
fn is_usual(gap: &str, spacing: Spacing, narrowest: usize) -> bool {
    match spacing {
        Spacing::Delimited(byte) => count(byte, gap) == 1,
        _ => gap.len() <= narrowest && delimiter_in(gap).is_none(),
    }
}

/// Whether `gap` parts two columns of a page.
fn is_wide(gap: &str) -> bool {
    gap.contains("  ") || gap.contains(['\t', '|'])
}
