//! The lines of a list that are no entries. With no grid to ask, that is only a comment, a heading,
//! or a count at the top.

use super::context::Context;
use super::entry::{self, Style};
use crate::puzzle::WordSearch;
use crate::read::fate::{Fate, Why};
use crate::read::line::{self, Line};
use crate::read::sheet::Kind;
use crate::text;

/// A count of words is under this.
const LARGEST_COUNT: usize = 1000;

/// Where a line stands in its list.
#[derive(Clone, Copy)]
pub struct Standing<'a> {
    pub is_before_any_word: bool,
    pub follows_a_gap: bool,
    pub below: &'a [Line<'a>],
    /// How many lines below are not gaps, and whether any other line is a number.
    pub filled_below: usize,
    pub has_other_numbers: bool,
}

/// The fate of `line`, unless it is entries.
pub fn fate(context: Context, style: &Style, line: Line, standing: Standing) -> Option<Fate> {
    let Standing { is_before_any_word: is_first, follows_a_gap, .. } = standing;
    let (text, evidence) = (line.content(), context.evidence);
    let is_count = || is_first && !line.text.starts_with('"') && is_count(context, text, standing);
    let is_labelled = text.ends_with([':', '：']);
    // `Words: cat dog hen`
    let has_entries = || evidence.holds_line(text.rsplit(':').next().unwrap_or(text));
    let is_heading = is_labelled
        || is_first && line::names_the_list(text) && !has_entries()
        || is_ruled(text)
        || matches!(context.sheet.kind(line.index), Kind::Title | Kind::Heading);
    let Some(grid) = evidence.grid else {
        return match () {
            () if standing.filled_below == 0 && is_first => None,
            () if is_heading => Some(Fate::Heading),
            () if is_count() => Some(Fate::LeftOut(Why::NotAWord)),
            () if line::is_time(text) && !standing.has_other_numbers => {
                Some(Fate::LeftOut(Why::TimeStamp))
            }
            () => None,
        };
    };
    let name = text
        .split(':')
        .next()
        .unwrap_or(text)
        .trim_matches(['#', '*', ' ', '-', '='])
        .to_lowercase();
    let is_set_off = !is_first && (follows_a_gap || text.contains(':'));
    let why = match () {
        // Other tools' keys are often wrong, so the puzzle is solved again.
        () if name.starts_with("answer key")
            || is_set_off && ["solution", "solutions", "answers"].contains(&&*name) =>
        {
            Why::AnswerKey
        }
        () if is_count() => return Some(Fate::LeftOut(Why::Count)),
        () if is_labelled && style.mark.is_none() && !line.text.starts_with('"') => {
            return Some(Fate::Heading);
        }
        () if repeats(grid, text) => return Some(Fate::LeftOut(Why::NotAWord)),
        () if is_heading => return (!evidence.holds(text)).then_some(Fate::Heading),
        () if line::is_time(text) => Why::TimeStamp,
        // A ruler, the size of the next puzzle, or the `0 0` that ends a series.
        () if line.is_numeric()
            && text.contains([' ', '\t', ',', ';'])
            && !evidence.has_digits() =>
        {
            Why::Numbering
        }
        () if is_prose(context, style, line) => Why::Sentence,
        () if line.is_furniture() => Why::Footer,
        () if (is_first || follows_a_gap)
            && (line.is_stock_title() || heads_a_group(line, standing)) =>
        {
            Why::NotAWord
        }
        () => return None,
    };
    (!evidence.holds(text)).then_some(Fate::LeftOut(why))
}

/// `--- Words ---`
fn is_ruled(text: &str) -> bool {
    ["--", "==", "~~~", "──"].iter().any(|rule| text.starts_with(rule) && text.ends_with(rule))
}

fn is_count(context: Context, text: &str, standing: Standing) -> bool {
    text.parse::<usize>().is_ok_and(|count| {
        count == standing.filled_below
            || count < LARGEST_COUNT && !standing.has_other_numbers && !context.evidence.holds(text)
    })
}

/// `Farm animals` above words that are all in one case.
fn heads_a_group(line: Line, standing: Standing) -> bool {
    let below =
        standing.below.iter().skip_while(|line| line.is_gap()).take_while(|line| !line.is_gap());
    let group: Vec<&Line> = below.take(5).collect();
    line.is_capitalised()
        && !line.content().contains(|c: char| !c.is_alphanumeric() && !" &'".contains(c))
        && !line.content().contains("  ")
        && group.iter().map(|line| line.text.split([',', '\t']).count()).sum::<usize>() >= 3
        && group.iter().all(|line| {
            !line.is_mixed_case()
                && line.text.contains(|c: char| c.is_lowercase() || c.is_uppercase())
        })
}

/// A sentence or a greeting, unless it is words between commas, or a word and its clue.
fn is_prose(Context { evidence, .. }: Context, style: &Style, line: Line) -> bool {
    let is_list = || {
        let fields = entry::fields(line, true);
        fields.len() * 2 > line.text.split_whitespace().count()
            && fields
                .iter()
                .any(|field| field.piece.text.len() > 3 && evidence.holds(field.piece.text))
    };
    let is_clued = || {
        style.halves(line).is_some_and(|(head, tail)| {
            evidence.holds_line(head.text) | evidence.holds_line(tail.text)
        })
    };
    let is_entry = || {
        let word = super::marker::strip(line.text, style.series).0;
        word.len() < line.text.len() && evidence.holds(word)
    };
    line.is_sentence() && !is_list() && !is_clued() && !is_entry()
}

/// Whether `text` is the grid over again, in some other notation.
fn repeats(grid: &WordSearch, text: &str) -> bool {
    let start = || grid.row(0).chain(grid.row(1)).flatten().collect::<String>();
    grid.rows > 4
        && text.len() >= grid.area()
        && text.to_lowercase().matches(text::is_letter).collect::<String>().contains(&start())
}

pub fn is_note_label(text: &str) -> bool {
    ["fun fact", "note"].iter().any(|label| text.trim().eq_ignore_ascii_case(label))
}

/// Whether `text` is to be printed under its puzzle.
pub fn is_note(text: &str) -> bool {
    text.split_once(':')
        .is_some_and(|(label, rest)| is_note_label(label) && rest.contains(char::is_alphanumeric))
}
