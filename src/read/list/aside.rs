//! The lines of a list that are no entries. What the grid holds is always an entry.

use super::context::Context;
use super::table::Row;
use super::{run, word_count};
use crate::read::fate::{Fate, Why};
use crate::read::line::{self, Line};
use crate::read::sheet::Kind;
use crate::text;

/// A line that is no entry: its fate, and the piece that has it.
pub type Aside<'a> = (Fate, Line<'a>);

/// What a line shows itself to be, whatever stands round it.
pub fn by_its_form<'a>(context: Context, line: Line<'a>) -> Option<Aside<'a>> {
    let content = line.of(line.content());
    let kind = context.sheet.kind(line.index);
    if content.text.contains('\t') && context.has_own_cells(line) {
        return None;
    }
    if is_comment(line.text) && !context.has_own_cells(line) {
        return Some((Fate::LeftOut(Why::Comment), line));
    }
    if let Some(title) = in_square_brackets(content)
        && !(line.text.starts_with('"') && context.evidence.holds(title.text))
    {
        return Some((Fate::Title, title));
    }
    if is_fun_fact(content.text) && !content.text.contains('\t') {
        return Some((Fate::Note, content));
    }
    let fate = match kind {
        Kind::Title if may_be_a_title(context, line) => Fate::Title,
        Kind::Title | Kind::Heading => Fate::Heading,
        _ if is_ruled(content.text) => Fate::Heading,
        _ if is_form_to_fill_in(content.text) => Fate::LeftOut(Why::PageFurniture),
        _ => return None,
    };
    (!context.evidence.holds(content.text)).then_some((fate, content))
}

/// A puzzle has one title, at its top. In a file of lists, each top heading starts another.
fn may_be_a_title(context: Context, line: Line) -> bool {
    let is_at_the_top = || (0..line.index).all(|above| context.sheet.text(above).is_empty());
    !line.is_heading() && (!context.has_grid() || is_at_the_top())
}

/// A `#` that is a whole cell heads a column of numbers, and `#1` is a number.
fn is_comment(text: &str) -> bool {
    let is_a_cell =
        |rest: &str| rest.starts_with(|c: char| c.is_ascii_digit() || "\t,;".contains(c));
    text.strip_prefix('#').is_some_and(|rest| !is_a_cell(rest)) || text.starts_with("//")
}

/// `[Pond]`, but not a program's `['cat', 'dog']` or `[x] cat [ ]`.
pub fn in_square_brackets(line: Line<'_>) -> Option<Line<'_>> {
    let inside = line.text.strip_prefix('[')?.strip_suffix(']')?;
    let is_a_list =
        inside.contains(['[', ']']) || inside.contains("', '") || inside.contains("\", \"");
    (text::has_letter(inside) && !is_a_list).then(|| line.of(inside.trim()))
}

fn is_labelled(text: &str, label: &str) -> bool {
    text.split_once(':').is_some_and(|(own, rest)| {
        own.trim().eq_ignore_ascii_case(label) && rest.contains(char::is_alphanumeric)
    })
}

fn is_fun_fact(text: &str) -> bool {
    is_labelled(text, "fun fact")
}

/// Whether `text` is to be printed under its puzzle.
pub fn is_note(text: &str) -> bool {
    is_fun_fact(text) || is_labelled(text, "note")
}

/// `--- Words ---`
fn is_ruled(text: &str) -> bool {
    ["--", "==", "~~~", "──"]
        .iter()
        .any(|rule| text.starts_with(rule) && text.ends_with(rule))
}

/// `Name: ______  Date: ____`, but not `cat: a ____ purrs`.
fn is_form_to_fill_in(text: &str) -> bool {
    let Some((label, _)) = text.split_once("___").or(text.split_once("_ _ _")) else {
        return false;
    };
    let label = label.trim_end().trim_end_matches([':', '：']);
    let is_a_label = word_count(label) <= 2 && label.chars().all(|c| c.is_alphabetic() || c == ' ');
    is_a_label && !label.is_empty() && text.ends_with('_')
}

/// A row that is not cut like the rows of a table, among its neighbours.
pub struct Standing<'a, 'b> {
    pub context: Context<'a>,
    pub rows: &'b [Row<'a>],
    pub index: usize,
    /// Whether no entry has come yet.
    pub is_first: bool,
    /// These are about the list's other rows.
    pub are_others_cut: bool,
    pub are_others_marked: bool,
    pub are_others_numbers: bool,
}

impl<'a> Standing<'a, '_> {
    /// What the row is, unless it is entries.
    pub fn fate(&self) -> Option<Fate> {
        let fate = self
            .as_a_heading()
            .or_else(|| self.as_left_out().map(Fate::LeftOut))?;
        (!self.context.evidence.holds(self.text())).then_some(fate)
    }

    fn as_a_heading(&self) -> Option<Fate> {
        if self.starts_an_answer_key() {
            return Some(Fate::LeftOut(Why::AnswerKey));
        }
        if self.below().is_empty() && self.is_first && !self.context.has_grid() {
            return None;
        }
        let is_heading = self.text().ends_with([':', '：'])
            || self.names_the_list()
            || self.lacks_the_marker_of_the_others()
            || self.stands_over_a_table()
            || self.heads_a_group();
        (is_heading && !self.row().is_quoted()).then_some(Fate::Heading)
    }

    fn as_left_out(&self) -> Option<Why> {
        if self.row().is_quoted() && !self.line().is_sentence() {
            return None;
        }
        if self.is_a_count() {
            return Some(if self.context.has_grid() {
                Why::Count
            } else {
                Why::NotAWord
            });
        }
        if line::is_time(self.text()) && !self.are_others_numbers {
            return Some(Why::TimeStamp);
        }
        if self.is_a_ruler() {
            return Some(Why::Numbering);
        }
        // With no grid to ask, whatever stands between two entries is one more.
        if !self.context.has_grid() && !self.are_others_cut && self.is_inside_a_paragraph() {
            return None;
        }
        if self.is_prose() || self.opens_a_letter() {
            return Some(Why::Sentence);
        }
        if self.is_a_clue_with_a_blank() {
            return Some(Why::LoneClue);
        }
        self.is_a_footer().then_some(Why::Footer)
    }

    /// `3. It swims (5)  ________`
    fn is_a_clue_with_a_blank(&self) -> bool {
        self.context.has_grid() && self.text().trim_end().ends_with("___")
    }

    /// `Puzzle 1` and `made with love` may be entries, unless they stand apart or a grid says no.
    fn is_a_footer(&self) -> bool {
        let is_an_address = self.text().contains("://") || self.text().contains("www.");
        self.line().is_furniture()
            && (self.context.has_grid() || self.starts_a_paragraph() || is_an_address)
    }

    fn row(&self) -> &Row<'a> {
        &self.rows[self.index]
    }

    fn line(&self) -> Line<'a> {
        self.row().line
    }

    fn text(&self) -> &'a str {
        self.line().content()
    }

    fn below(&self) -> &[Row<'a>] {
        &self.rows[self.index + 1..]
    }

    fn starts_a_paragraph(&self) -> bool {
        self.is_first || self.row().follows_a_gap
    }

    fn is_inside_a_paragraph(&self) -> bool {
        !self.starts_a_paragraph() && self.below().first().is_some_and(|next| !next.follows_a_gap)
    }

    /// Other tools' keys are often wrong, so the puzzle is solved again.
    fn starts_an_answer_key(&self) -> bool {
        let label = self.text().split(':').next().unwrap_or_default();
        let label = label.trim_matches(['#', '*', ' ', '-', '=']).to_lowercase();
        let is_set_off = !self.is_first && (self.row().follows_a_gap || self.text().contains(':'));
        let is_key = label.starts_with("answer key")
            || is_set_off && ["solution", "solutions", "answers"].contains(&label.as_str());
        self.context.has_grid() && is_key
    }

    /// `Word list`, `Find these 12 words` or `Word search`, before any entry.
    fn names_the_list(&self) -> bool {
        let has_entries = self.text().contains(':');
        let is_stock_title = self.context.has_grid() && self.line().is_stock_title();
        self.is_first && line::names_the_list(self.text()) && !has_entries
            || self.starts_a_paragraph() && is_stock_title
    }

    /// `Short vowels` above `1. cat` and `2. hat`.
    fn lacks_the_marker_of_the_others(&self) -> bool {
        self.are_others_marked
            && self.row().marker.is_none()
            && self.starts_a_paragraph()
            && !self.line().is_sentence()
            && !self.context.evidence.holds_line(self.text())
    }

    /// `Pets` or `Week 2` above rows that have clues. A word that lacks its clue is seldom first.
    fn stands_over_a_table(&self) -> bool {
        let is_above_a_row = self
            .below()
            .first()
            .is_some_and(|next| next.filled_cells() > 1);
        let is_set_apart = self.row().follows_a_gap || self.text().ends_with(char::is_numeric);
        self.are_others_cut
            && (self.is_first || is_above_a_row && is_set_apart && word_count(self.text()) > 1)
            && !self.text().starts_with(char::is_lowercase)
            && !self.line().is_sentence()
    }

    /// `Farm animals` above words that have no capital, or are all capitals. A lone `Cat` may be
    /// a word that a phone has corrected, so with no grid to ask it must be more than that.
    fn heads_a_group(&self) -> bool {
        let is_in_the_group = |(index, row): &(usize, &Row)| *index == 0 || !row.follows_a_gap;
        let group = self
            .below()
            .iter()
            .enumerate()
            .take_while(is_in_the_group)
            .take(5);
        let group: Vec<&Row> = group.map(|(_, row)| row).collect();
        let entries: usize = group.iter().map(|row| row.cells.len()).sum();
        if !self.starts_a_paragraph() || entries < 3 || self.row().filled_cells() > 1 {
            return false;
        }
        let is_more_than_a_word = word_count(self.text()) > 1 || group[0].follows_a_gap;
        let is_in_one_case = |row: &&Row| {
            let word = row.cells.first().map_or(row.line, |cell| cell.piece);
            !word.is_mixed_case()
                && word
                    .text
                    .contains(|c: char| c.is_lowercase() || c.is_uppercase())
        };
        let is_a_plain_name = self
            .text()
            .chars()
            .all(|c| c.is_alphanumeric() || " &'".contains(c));
        self.line().is_capitalised()
            && is_a_plain_name
            && group.iter().all(is_in_one_case)
            && (self.context.has_grid() || is_more_than_a_word)
    }

    /// A number at the top, above words.
    fn is_a_count(&self) -> bool {
        const LARGEST: usize = 1000;
        let Ok(count) = self.text().parse::<usize>() else {
            return false;
        };
        self.is_first
            && (count == self.below().len() || count < LARGEST && !self.are_others_numbers)
    }

    /// `1 2 3 4`, the size of the next puzzle, or the `0 0` that ends a series of them.
    fn is_a_ruler(&self) -> bool {
        self.context.has_grid()
            && self.line().is_numeric()
            && self.text().contains([' ', '\t', ',', ';'])
            && !self.context.evidence.has_digits()
    }

    /// A sentence, unless it is mostly words between commas: `cat, dog, and hen.`
    fn is_prose(&self) -> bool {
        let is_a_run = || run::cells(self.line(), None).len() * 2 > word_count(self.text());
        let is_marked_like_the_others = self.are_others_marked && self.row().marker.is_some();
        let has_a_note = self
            .row()
            .cells
            .iter()
            .skip(1)
            .any(|cell| is_note(cell.piece.text));
        self.line().is_sentence() && !is_a_run() && !is_marked_like_the_others && !has_a_note
    }

    /// `Dear parents,` above a sentence.
    fn opens_a_letter(&self) -> bool {
        let is_above_prose = self
            .below()
            .first()
            .is_some_and(|next| next.line.is_sentence());
        self.line().text.ends_with(',') && self.row().filled_cells() == 1 && is_above_prose
    }
}
