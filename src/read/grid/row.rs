//! The one tokeniser: splits a line into fields, and lists the ways in which they could be a row.
//!
//! A line cannot tell by itself whether `1 C A T` has a row number, or whether `C A TS` ends in a
//! lost space or a word. It offers each reading, and its neighbours choose. A new way of writing a
//! row is one more reading here.

use std::ops::Range;

use crate::base::memory::{self, OutOfMemory};
use crate::puzzle::Coding;
use crate::read::line::{self, Line};
use crate::text;

/// How many rows are looked at to tell how a block is written.
pub const SAMPLE: usize = 50;
const DELIMITERS: [u8; 4] = *b"\t,;|";
/// Up to this many cells may have run together where a scan lost its spaces.
const LONGEST_RUN_ON: usize = 6;

/// The most telling first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Style {
    Delimited(u8),
    Spaced,
    Packed,
}

/// What the rows of one grid have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Form {
    pub style: Style,
    /// Whether each starts with its number.
    pub is_labelled: bool,
    /// From the first cell to the last.
    pub width: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub form: Form,
    /// The bytes that hold the cells.
    pub span: Range<usize>,
    /// The delimiters before the first cell, or else its column on a screen.
    pub start: usize,
    /// Whether nothing but a label or decoration lies outside the span.
    pub is_whole: bool,
    pub coding: Coding,
    /// Whether each field is one cell, even one of two letters.
    pub has_pairs: bool,
}

/// Text between separators.
pub struct Field {
    pub span: Range<usize>,
    letters: usize,
}

#[inline]
pub fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';' | b'|' | b'"' | b'\'' | b'[' | b']' | b'{' | b'}')
}

pub fn fields(line: &str) -> impl Iterator<Item = Field> + Clone {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + line.as_bytes()[end..].iter().position(|&byte| !is_separator(byte))?;
        end = start + line.as_bytes()[start..].iter().take_while(|&&b| !is_separator(b)).count();
        let bold = line[start..end].strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
        Some(match bold.filter(|inside| text::is_one_letter(inside) && end - start < line.len()) {
            Some(_) => Field { span: start + 2..end - 2, letters: 1 },
            None => Field { span: start..end, letters: text::letter_count(&line[start..end]) },
        })
    })
}

/// The rank of a label in its series: `1`, `1.` and `a` are 1.
pub fn label_value(label: &str) -> Option<usize> {
    match label.trim_end_matches(['.', ':', ')']) {
        label if label.len() == 1 && label.as_bytes()[0].is_ascii_alphabetic() => {
            Some(usize::from(label.as_bytes()[0] & 0x1F))
        }
        label => label.parse().ok().filter(|_| !label.starts_with('+')),
    }
}

/// Whether `line` counts up from 0, 1 or `a`. It may show last digits only.
pub fn is_ruler(line: &str) -> bool {
    let labels: Vec<&str> = match line.trim() {
        packed if line::is_unbroken(packed) => text::letters(packed).take(100).collect(),
        _ => fields(line).take(100).map(|field| &line[field.span]).collect(),
    };
    let counts_from = |first: usize| {
        let is_next = |(label, n)| label_value(label).is_some_and(|own| own == n || own == n % 10);
        labels.iter().copied().zip(first..).all(is_next)
    };
    labels.len() >= 2 && (counts_from(0) || counts_from(1))
}

#[inline]
pub fn unbroken(line: &str, coding: Coding) -> Row {
    let width = if coding == Coding::Other { text::letter_count(line) } else { line.len() };
    let form = Form { style: Style::Packed, is_labelled: false, width };
    Row { form, span: 0..line.len(), start: 0, is_whole: true, coding, has_pairs: false }
}

/// Every way to read `line` as a row, the plainest first.
pub fn readings(line: &str) -> Result<Vec<Row>, OutOfMemory> {
    // `"2": a pair` is a quoted word and its clue.
    let clue = line.strip_prefix('"').and_then(|rest| rest.split_once('"')?.1.strip_prefix(": "));
    if clue.is_some_and(|clue| !clue.starts_with('[')) {
        return Ok(Vec::new());
    }
    let mut all = Vec::new();
    fields(line).try_for_each(|field| memory::push(&mut all, field))?;
    let mut rows = Split { line, fields: &all, is_labelled: false }.readings();
    if let [label, rest @ ..] = &all[..]
        && label_value(&line[label.span.clone()]).is_some()
    {
        // A number may be repeated on the right.
        let label = &line[label.span.clone()];
        let is_twin =
            |last: &Field| line[last.span.clone()] == *label && label.parse::<u32>().is_ok();
        let inside = rest.split_last().filter(|(last, _)| is_twin(last)).map(|(_, inside)| inside);
        for fields in [rest].into_iter().chain(inside) {
            rows.extend(Split { line, fields, is_labelled: true }.readings());
        }
    }
    // A row's number is no list at its side.
    let labelled: Vec<Row> = rows.iter().filter(|row| row.form.is_labelled).cloned().collect();
    let is_numbered = line.trim_start().starts_with(|c: char| c.is_ascii_digit());
    rows.retain(|row| {
        row.form.is_labelled || !is_numbered || labelled.iter().all(|other| other.span != row.span)
    });
    rows.dedup();
    Ok(rows)
}

struct Split<'a> {
    line: &'a str,
    fields: &'a [Field],
    is_labelled: bool,
}

impl Split<'_> {
    fn readings(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        if let Some((style, cells)) = self.separated_cells() {
            let is_single = |field: &Field| field.letters == 1;
            let first = cells.iter().position(is_single).unwrap_or(0);
            let core = &cells[first..=cells.iter().rposition(is_single).unwrap_or(0)];
            // Words may stand beside the cells, behind the same separator.
            let mut beside = cells[..first].iter().chain(&cells[first + core.len()..]);
            if core.iter().all(is_single) && beside.all(|word| word.letters > 2) {
                rows.push(self.row(style, core));
            }
            if is_mostly_single(cells) {
                let row = self.row(style, cells);
                let pairs = cells.iter().filter(|field| field.letters > 1).count();
                if pairs > 0 && cells.iter().all(|field| text::is_cell(self.text(field))) {
                    rows.push(Row {
                        form: Form { width: row.form.width - pairs, ..row.form },
                        has_pairs: true,
                        ..row.clone()
                    });
                }
                rows.push(row);
            }
        }
        if self.fields.len() == 1 || self.fields.iter().any(|field| field.letters > 1) {
            let parts = self.fields.chunk_by(|a, b| {
                !["  ", "\t", "|"].iter().any(|wide| self.gap(a, b).contains(wide))
            });
            let parts = [
                Some(self.fields),
                parts.clone().next(),
                parts.clone().next_back(),
                self.capitals_before_a_word(),
            ];
            let packed = parts.into_iter().flatten().filter(|part| self.may_be_packed(part));
            rows.extend(packed.map(|part| self.row(Style::Packed, part)));
        }
        rows
    }

    /// The style, by the gap between two single letters, and the longest stretch of such fields.
    fn separated_cells(&self) -> Option<(Style, &[Field])> {
        let pairs =
            self.fields.windows(2).filter(|pair| pair[0].letters == 1 && pair[1].letters == 1);
        let mut gaps = pairs.map(|pair| self.gap(&pair[0], &pair[1]));
        let usual = gaps.clone().nth(gaps.clone().count() / 2);
        let delimiter =
            |gap: &str| DELIMITERS.into_iter().rfind(|byte| gap.as_bytes().contains(byte));
        let style = delimiter(usual.unwrap_or(self.line)).map_or(Style::Spaced, Style::Delimited);
        let narrowest = gaps.by_ref().map(str::len).min().unwrap_or(1);
        let is_usual = |a: &Field, b: &Field| match style {
            Style::Delimited(byte) => count(byte, self.gap(a, b)) == 1,
            _ => self.gap(a, b).len() <= narrowest && delimiter(self.gap(a, b)).is_none(),
        };
        // Wider gaps are holes if cells stand on both sides, and else set off a list.
        let (mut best, mut current, mut at) = (0..0, 0..0, 0);
        for part in self.fields.chunk_by(is_usual) {
            let singles = part.iter().filter(|field| field.letters == 1).count();
            let is_apart = at > 0
                && delimiter(self.gap(&self.fields[at - 1], &part[0])).is_some()
                    != matches!(style, Style::Delimited(_));
            let is_cells = singles == part.len() || singles > 1 && !self.starts_as_a_list(part);
            current = if is_apart || current.end < at { at..at } else { current };
            at += part.len();
            current.end = if is_cells { at } else { current.end };
            best = if current.len() > best.len() { current.clone() } else { best };
        }
        (!best.is_empty()).then(|| (style, &self.fields[best]))
    }

    /// `CATS dog`: the change of case sets a word off as a wide gap would.
    fn capitals_before_a_word(&self) -> Option<&[Field]> {
        let [row, word, ..] = self.fields else { return None };
        let is_word = |word: Line| {
            word.is_capitalised()
                || !word.text.contains(char::is_uppercase) && word.text.contains(char::is_lowercase)
        };
        (row.letters.min(word.letters) > 2
            && self.text(row).chars().all(char::is_uppercase)
            && is_word(Line::alone(self.text(word))))
        .then_some(&self.fields[..1])
    }

    fn starts_as_a_list(&self, part: &[Field]) -> bool {
        matches!(part, [marker, word, ..] if word.letters > 1 && line::is_marker(self.text(marker)))
    }

    fn may_be_packed(&self, part: &[Field]) -> bool {
        let is_spaces = |pair: &[Field]| self.gap(&pair[0], &pair[1]).bytes().all(|b| b == b' ');
        !part.is_empty()
            && part.windows(2).all(is_spaces)
            && !self.starts_as_a_list(part)
            && !part.iter().any(|field| self.text(field).contains(':'))
    }

    fn row(&self, style: Style, cells: &[Field]) -> Row {
        let span = cells[0].span.start..cells[cells.len() - 1].span.end;
        let letters: usize = cells.iter().map(|field| field.letters).sum();
        let before = &self.line[..span.start];
        let (start, width) = match style {
            Style::Delimited(byte) => {
                let empty =
                    |pair: &[Field]| count(byte, self.gap(&pair[0], &pair[1])).saturating_sub(1);
                (count(byte, before), letters + cells.windows(2).map(empty).sum::<usize>())
            }
            _ => (text::width(before.trim_end_matches("**").trim_end_matches('"')), letters),
        };
        let form = Form { style, is_labelled: self.is_labelled, width };
        Row {
            form,
            span,
            start,
            is_whole: cells.len() == self.fields.len(),
            coding: Coding::Other,
            has_pairs: false,
        }
    }

    fn text(&self, field: &Field) -> &str {
        &self.line[field.span.clone()]
    }

    fn gap(&self, before: &Field, after: &Field) -> &str {
        self.line[before.span.end..after.span.start].trim_matches('*')
    }
}

fn is_mostly_single(cells: &[Field]) -> bool {
    let singles = cells.iter().filter(|field| field.letters == 1).count();
    singles * 2 >= cells.len() && cells.iter().all(|field| field.letters <= LONGEST_RUN_ON)
}

pub fn count(delimiter: u8, text: &str) -> usize {
    text.bytes().filter(|&byte| byte == delimiter).count()
}

/// Each cell, after its offset: the delimiters before it, or else its column on a screen.
pub fn cells<'a>(
    line: &'a str,
    row: &Row,
    style: Style,
) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
    let (span, mut offset) = (row.span.clone(), row.start);
    let mut measured = span.start;
    let fields = fields(line).filter(move |field| span.contains(&field.span.start));
    let has_pairs = row.has_pairs;
    let letters = fields.flat_map(move |field| {
        let text = &line[field.span.clone()];
        text::letters(if has_pairs { "" } else { text }).chain(has_pairs.then_some(text)).scan(
            field.span.start,
            |at, letter| {
                *at += letter.len();
                Some((*at - letter.len(), letter))
            },
        )
    });
    letters.map(move |(at, letter)| {
        let passed = &line[measured..at];
        offset += match style {
            Style::Delimited(byte) => count(byte, passed).max(usize::from(!passed.is_empty())),
            _ => text::width(passed),
        };
        measured = at;
        (offset, letter)
    })
}

/// How far it is from one column of a shape to the next.
pub fn pitch<'a>(rows: impl Iterator<Item = (&'a str, &'a Row)>, style: Style) -> usize {
    let steps = rows.take(SAMPLE).flat_map(|(line, row)| {
        let offsets = || cells(line, row, style).map(|(offset, _)| offset);
        offsets().zip(offsets().skip(1)).take(SAMPLE).map(|(left, right)| right - left)
    });
    steps.min().unwrap_or(1).max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spans(line: &str) -> Vec<(Style, &str, usize)> {
        let rows = readings(line).unwrap().into_iter().filter(|row| !row.form.is_labelled);
        rows.map(|row| (row.form.style, &line[row.span], row.form.width)).collect()
    }

    #[test]
    fn each_separator_has_its_style() {
        assert_eq!(spans("ab cd"), [(Style::Packed, "ab cd", 4)]);
        assert_eq!(spans("| a b c |"), [(Style::Spaced, "a b c", 3)]);
        assert_eq!(spans(";;a;;b;;cat"), [(Style::Delimited(b';'), "a;;b", 3)]);
    }

    #[test]
    fn lines_of_a_list_are_no_rows() {
        for line in ["cat,dog", "- cat", "1. cat", "Words:", ";;;", "\"2\": a b"] {
            assert_eq!(spans(line), [], "{line}");
        }
    }
}
