//! What stands between the cells of a line. One separator cuts the whole list.

use std::str::FromStr;

use super::cell::{Cell, quoted};
use super::marker::Series;
use super::{csv, run};
use crate::read::line::Line;
use crate::text;

/// Between a word and its clue. Of two that start at one place, the first wins.
const MARKS: [&str; 17] = [
    ":::",
    "::",
    ":",
    "：",
    "=>",
    "=",
    "->",
    "→",
    "---",
    "--",
    " - ",
    "- ",
    "– ",
    " –",
    "—",
    " ~ ",
    " found at ",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Separator {
    /// Each line is one cell.
    None,
    /// A run of words, with any sign between them: `cat, dog • hen`.
    Any,
    /// As in CSV, with quotes.
    Delimiter(char),
    /// The user's own, wherever it stands.
    Text(String),
    /// Only the first on a line, since a clue may hold it too: `noon: 12:00`.
    Mark(&'static str),
    /// Columns that are lined up with spaces.
    Gaps,
    Space,
    /// Single spaces, where a number shows the columns: `train 232 a train`.
    Number,
    /// A single space, where the script changes: `ice cream мороженое`.
    Script,
    /// A term, with its definition on the next line.
    NextLine,
}

impl Separator {
    /// Those that a list is tried with first. Of two that do equally well, the earlier is taken.
    pub fn signs() -> impl Iterator<Item = Self> {
        let delimiters = ['\t', '|', ';', ',', '，'].map(Self::Delimiter);
        let marks = MARKS.map(Self::Mark);
        delimiters
            .into_iter()
            .chain(marks)
            .chain([Self::Mark(" / "), Self::Gaps])
    }

    /// Whether what follows it can only be a clue, and never more words.
    pub fn introduces_a_clue(&self) -> bool {
        match self {
            Self::Mark(mark) => *mark != " / ",
            Self::NextLine | Self::Script | Self::Number | Self::Text(_) => true,
            _ => false,
        }
    }

    /// The cells of `line`, and how many of the lines `below` they take too.
    pub fn cut<'a>(
        &self,
        line: Line<'a>,
        below: &[Line<'a>],
        series: Option<Series>,
    ) -> (Vec<Cell<'a>>, usize) {
        let whole = || vec![Cell::of(line)];
        let cells = match self {
            Self::Delimiter('|') => return csv::record(without_outer_bars(line), below, '|'),
            Self::Delimiter(delimiter) => return csv::record(line, below, *delimiter),
            Self::NextLine => return with_next_line(line, below),
            Self::None => whole(),
            Self::Any => run::cells(line, series),
            Self::Text(text) => at_each(line, text),
            Self::Mark(mark) => at_mark(line, mark).map_or_else(whole, Vec::from),
            Self::Gaps => filled(line, line.text.split("  ")),
            Self::Space => filled(line, line.text.split_whitespace()),
            Self::Number => round_number(line).map_or_else(whole, Vec::from),
            Self::Script => at_change_of_script(line).map_or_else(whole, Vec::from),
        };
        (cells, 0)
    }
}

impl FromStr for Separator {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut chars = text.chars();
        Ok(
            match (text.to_lowercase().as_str(), chars.next(), chars.next()) {
                ("", ..) => {
                    return Err("give the text that stands between cells, or tab, space or none");
                }
                ("none", ..) => Self::None,
                ("tab" | "\\t", ..) => Self::Delimiter('\t'),
                ("space" | " ", ..) => Self::Space,
                (_, Some(sign), None) if !sign.is_alphanumeric() && sign != '"' => {
                    Self::Delimiter(sign)
                }
                _ => Self::Text(text.into()),
            },
        )
    }
}

fn filled<'a>(line: Line<'a>, parts: impl Iterator<Item = &'a str>) -> Vec<Cell<'a>> {
    parts
        .filter(|part| !part.trim().is_empty())
        .map(|part| Cell::of(line.of(part)))
        .collect()
}

/// `| cat | dog |`
fn without_outer_bars(line: Line<'_>) -> Line<'_> {
    let inside = line
        .text
        .trim()
        .strip_prefix('|')
        .and_then(|rest| rest.strip_suffix('|'));
    inside.map_or(line, |inside| line.of(inside))
}

/// A separator that is a word, such as `is`, does not cut `fish`.
fn at_each<'a>(line: Line<'a>, separator: &str) -> Vec<Cell<'a>> {
    let joins = |left: &str, right: &str| {
        left.ends_with(char::is_alphanumeric) && right.starts_with(char::is_alphanumeric)
    };
    let (text, mut cells, mut start) = (line.text, Vec::new(), 0);
    for (at, _) in text.match_indices(separator) {
        let end = at + separator.len();
        if !joins(&text[..at], separator) && !joins(separator, &text[end..]) {
            cells.push(Cell::of(line.of(&text[start..at])));
            start = end;
        }
    }
    cells.push(Cell::of(line.of(&text[start..])));
    cells
}

/// The word and what follows it, at the first of any mark.
pub fn at_any_mark(line: Line<'_>) -> Option<[Cell<'_>; 2]> {
    if line.text.chars().all(char::is_alphanumeric) {
        return None;
    }
    let halves = MARKS.iter().filter_map(|mark| at_mark(line, mark));
    halves.min_by_key(|[head, _]| head.piece.text.len())
}

/// In `Ποιος γαβγίζει;` the semicolon is the question mark.
fn greek_question<'a>(text: &'a str, unpadded: &str) -> Option<&'a str> {
    let is_greek = unpadded.ends_with(|c| ('\u{370}'..='\u{3FF}').contains(&c));
    (is_greek && &text[unpadded.len()..] == ";").then_some(text)
}

fn at_mark<'a>(line: Line<'a>, mark: &str) -> Option<[Cell<'a>; 2]> {
    // A spreadsheet saves a column of `dog: big, loud` in quotes, and may pad it.
    let unpadded = line.text.trim_end_matches([',', ';', '\t']);
    let whole = Cell::of(line.of(greek_question(line.text, unpadded).unwrap_or(unpadded)));
    let text = whole.piece.text;
    let word_in_quotes = quoted(text).map_or(0, |(inside, _)| inside.len() + 2);
    let mut places = text[word_in_quotes..]
        .match_indices(mark)
        .map(|(at, _)| word_in_quotes + at);
    let at = places
        .by_ref()
        .take(4)
        .find(|&at| is_a_break(text, at, mark))?;
    let (head, mut tail) = (&text[..at], &text[at + mark.len()..]);
    // `**dog:** perro`
    if head.starts_with('*') {
        tail = tail.trim_start_matches('*');
    }
    let clue = Cell {
        is_quoted: whole.is_quoted,
        ..Cell::bare(line.of(tail))
    };
    let is_spaced_list = mark.contains(' ') && is_run_of_words(tail, mark);
    let has_a_word = word_in_quotes > 0 || text::has_letter(head);
    (has_a_word && !is_spaced_list).then(|| [Cell::of(line.of(head)), clue])
}

/// `10:30`, `https://` and `(see: cat)` have no break, nor has `-->` one at its `->`.
fn is_a_break(text: &str, at: usize, mark: &str) -> bool {
    let (before, after) = (&text[..at], &text[at + mark.len()..]);
    let is_in_brackets = before.rfind('(') > before.rfind(')');
    let is_in_a_time = before.ends_with(char::is_numeric) && after.starts_with(char::is_numeric);
    let is_in_a_word = mark == ":" && (is_in_a_time || after.starts_with("//"));
    !is_in_brackets && !is_in_a_word
}

/// What follows the first dash of `cat - dog - hen`.
fn is_run_of_words(tail: &str, mark: &str) -> bool {
    tail.contains(mark)
        && tail
            .split(mark)
            .all(|part| part.split_whitespace().count() <= 2)
}

/// What is before the first number, the number, and the rest.
fn round_number(line: Line<'_>) -> Option<[Cell<'_>; 3]> {
    let mut tokens = line.text.split(' ').map(|token| line.of(token));
    let number = tokens.by_ref().skip(1).find(Line::is_numeric)?;
    let rest = &line.text[number.start - line.start + number.text.len()..];
    Some([line.before(number), number, line.of(rest)].map(Cell::bare))
}

fn at_change_of_script(line: Line<'_>) -> Option<[Cell<'_>; 2]> {
    let first = script_of(line.text)?;
    let is_in_another = |token: &&str| script_of(token).is_some_and(|script| script != first);
    let token = line.of(line.text.split(' ').find(is_in_another)?);
    // `dog (собака)` has a remark.
    if token.text.starts_with('(') {
        return None;
    }
    Some(
        [
            line.before(token),
            line.of(&line.text[token.start - line.start..]),
        ]
        .map(Cell::bare),
    )
}

/// A number that the letters of one script share, taken from the first letter.
pub fn script_of(text: &str) -> Option<u32> {
    Some(match text.chars().find(|c| c.is_alphabetic())? {
        ..'\u{370}' | '\u{1E00}'..='\u{1EFF}' => 0,
        '\u{1F00}'..='\u{1FFF}' => 3,
        '\u{3040}'..='\u{9FFF}' => 0x30,
        '\u{AC00}'..='\u{D7FF}' => 0xAC,
        letter => u32::from(letter) >> 8,
    })
}

fn with_next_line<'a>(line: Line<'a>, below: &[Line<'a>]) -> (Vec<Cell<'a>>, usize) {
    match below.iter().take(3).position(|next| !next.is_gap()) {
        Some(gaps) => (vec![Cell::of(line), Cell::bare(below[gaps])], gaps + 1),
        None => (vec![Cell::of(line)], 0),
    }
}
